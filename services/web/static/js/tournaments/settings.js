// The form that creates a tournament, and that changes its settings.
import { call, ensurePlayer, post } from "../api.js";
import { $, $$, dataOf, find, targetOf } from "../dom.js";
import { gameOptions, optionFiles } from "../game-options.js";
import { handle } from "../live/forms.js";
import { refresh } from "../live/refresh.js";
import { pageData } from "../page-data.js";
import { toast } from "../ui.js";
import { parsePoints } from "./parsing.js";
import { applyPreset } from "./presets.js";

const data = pageData("tournamentSettings");
const form = $("form#choices");

/** @param {string} name @param {HTMLElement} [within] */
const field = (name, within = form) =>
  /** @type {HTMLInputElement | null} */ (find(`[name="${name}"]:enabled:is(:not([type=radio]), :checked)`, within));
/** @param {string} name @param {HTMLElement} [within] */
const text = (name, within) => field(name, within)?.value ?? "";
/** @param {string} name */
const ticked = (name) => field(name)?.checked ?? false;
/** @param {string} name @param {HTMLElement} [within] @param {number} [scale] */
const number = (name, within, scale = 1) => (text(name, within) === "" ? null : Number(text(name, within)) * scale);
/** @param {string} name */
const minutes = (name) => number(name, form, 60);

/** The fewest and most seats of the chosen online game, or null for a game that is played at tables. */
function seatLimits() {
  if (text("play") !== "online") return null;
  const { least, most } = $("[name=installed] :checked", form).dataset;
  return { least: Number(least), most: Number(most) };
}

/** Shows the parts that the choices so far call for. A hidden part is disabled, so it is neither checked nor read. */
function arrange() {
  const seats = seatLimits();
  for (const pairs of $$("option[value=double-elimination]", form)) {
    pairs.disabled = seats !== null && seats.least > 2;
    const format = pairs.closest("select");
    if (format && pairs.disabled && pairs.selected) format.value = "elimination";
  }
  for (const part of $$("fieldset[data-when]", form)) {
    const [name, ...values] = dataOf(part, "when").split(" ");
    part.hidden = part.disabled = !values.includes(text(name, part.closest(".phase") ?? form));
  }
  for (const size of $$("select[name=table_size]", form)) {
    for (const option of size.options)
      option.disabled = seats !== null && (+option.value < seats.least || +option.value > seats.most);
    if (seats && size.selectedOptions[0].disabled) size.value = String(seats.most);
  }
  const largest = Math.max(...$$("select[name=table_size]:enabled", form).map((size) => Number(size.value)), 2);
  for (const row of $$("[data-size]", form)) {
    const size = Number(row.dataset.size);
    row.hidden = size > largest;
    // The usual points at a table of two depend on whether the other tables are larger.
    const box = $("input", row);
    const full = Math.max(stageIn($(".phase", form)).table_size, size);
    box.placeholder = JSON.parse(dataOf(box, "usual"))[full].join(" ");
  }
}

/** @param {HTMLElement} within */
function stageIn(within) {
  const format = text("format", within);
  return {
    format,
    table_size: number("table_size", within) ?? 2,
    rounds: number("rounds", within),
    advance: number("advance", within) ?? 1,
    groups: number("groups", within),
    third_place: field("third_place", within)?.checked ?? false,
  };
}

function pointsByPlace() {
  const points = $$("[data-size]:not([hidden])", form)
    .map((row) => [dataOf(row, "size"), $("input", row).value])
    .filter(([, typed]) => typed.trim())
    .map(([size, typed]) => [size, parsePoints(typed, size)]);
  return points.length ? Object.fromEntries(points) : null;
}

/** @param {Fields} [files] */
function onlineChoices(files) {
  const sameGame = text("installed") === form.dataset.game;
  const own = gameOptions(form, (sameGame && data.options) || {});
  const options = { ...own, ...files, max_rounds: number("max_rounds") };
  return {
    options,
    clock: {
      move_seconds: number("move_seconds") ?? 0,
      bank_seconds: minutes("bank_minutes") ?? 0,
      increment_seconds: number("increment_seconds") ?? 0,
      max_timeouts: number("max_timeouts"),
    },
    join_seconds: minutes("join_minutes"),
    rated: ticked("rated"),
    signed: ticked("signed"),
    spectator_delay_seconds: number("spectator_delay_seconds") ?? 0,
    dispute_pause_seconds: minutes("dispute_pause_minutes") ?? 0,
  };
}

/** @param {Fields} [files] @returns {Fields} */
function choices(files) {
  const online = text("play") === "online";
  return {
    name: text("name"),
    play: text("play"),
    game: text(online ? "installed" : "game"),
    ...stageIn($(".phase", form)),
    later_stages: $$("#later-stages .phase", form).map((stage) => ({ cut: number("cut", stage), ...stageIn(stage) })),
    min_table_size: number("min_table_size"),
    points: pointsByPlace(),
    bye_points: number("bye_points"),
    missed_points: number("missed_points") ?? 0,
    forfeit_points: number("forfeit_points") ?? 0,
    tiebreaks: [
      ...new Set(
        $$("select[name=tiebreak]", form)
          .map(({ value }) => value)
          .filter(Boolean),
      ),
    ],
    check_in: ticked("check_in"),
    max_entrants: number("max_entrants"),
    signups_open: ticked("signups_open"),
    shuffle: ticked("shuffle"),
    round_seconds: minutes("round_minutes"),
    auto: ticked("auto"),
    break_seconds: minutes("break_minutes") ?? 0,
    preset: text("preset") || null,
    draw_points: number("draw_points"),
    best_of: number("best_of"),
    low_score_wins: ticked("low_score_wins"),
    description: text("description").trim() || null,
    listed: field("listed")?.checked ?? true,
    starts_at: text("starts_at") ? new Date(text("starts_at")).toISOString() : null,
    ...(online && onlineChoices(files)),
  };
}

const chosenFiles = () => optionFiles(form, text("installed"));

async function create() {
  await ensurePlayer(text("director"));
  const chosen = choices(await chosenFiles());
  const { id } = data.season
    ? /** @type {{ id: string }} */ (await post(`/v1/seasons/${data.season}/tournaments`, chosen))
    : await post("/v1/tournaments", { ...chosen, seed: text("seed") || null });
  location.assign(`/tournaments/${id}/desk`);
  return new Promise(() => {}); // The form stays busy until the page has gone, so a second press creates no second one.
}

/** @type {Fields} */
let saved;

/**
 * Only what was changed here is sent, so another director's changes stand.
 * @param {string} id
 */
async function change(id) {
  const wanted = choices(await chosenFiles());
  const differing = Object.entries(wanted).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(saved[name]),
  );
  const now = await call("PATCH", `/v1/tournaments/${id}`, Object.fromEntries(differing));
  data.options = now.options;
  // Taking out the stage that a cut led to gives the first its rounds back.
  $("input[name=rounds]", form).value = String(now.rounds ?? "");
  for (const input of $$("input[type=file]", form)) input.value = "";
  saved = choices();
  toast("Saved.");
  await refresh();
}

handle("choices", async () => {
  await (data.id ? change(data.id) : create());
  return false;
});

/** The free round of an odd round robin is worth nothing, unless the director has said otherwise. */
function followFormat() {
  const [bye, roundRobin] = [$("input[name=bye_points]", form), text("format") === "round-robin"];
  if (bye.value === (roundRobin ? "" : "0")) bye.value = roundRobin ? "0" : "";
}

function showStart() {
  const start = find("input[name=starts_at]", form);
  if (!start?.dataset.at) return;
  const at = new Date(start.dataset.at);
  start.value = new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

let wasRoundRobin = text("format") === "round-robin";
form.addEventListener("change", ({ target }) => {
  if (target === field("preset")) applyPreset(form);
  if (wasRoundRobin !== (text("format") === "round-robin")) followFormat();
  wasRoundRobin = text("format") === "round-robin";
  arrange();
});
form.addEventListener("invalid", (event) => targetOf(event).closest("details")?.setAttribute("open", ""), true);
form.addEventListener("click", (event) => {
  const target = targetOf(event);
  if (target.id === "add-stage") {
    $("#later-stages").append($("template#stage").content.cloneNode(true));
    const [first, added] = [stageIn($(".phase", form)), $("#later-stages .phase:last-child")];
    $("select[name=table_size]", added).value = String(first.table_size);
    $("input[name=cut]", added).value = String(2 * Math.max(first.groups ?? 0, 2));
    $("input[name=cut]", added).focus();
  } else if (target.matches("[data-removes]")) {
    target.closest(".phase")?.remove();
    $("#add-stage").focus();
  }
  arrange();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
showStart();
arrange();
saved = choices();
