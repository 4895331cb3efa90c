// Setting up a table: for a scoresheet, for pass and play, or to play a position against others.
import { ensurePlayer, post } from "../api.js";
import { $, $$, dataOf, fill, find, h, targetOf } from "../dom.js";
import { gameOptions, optionFiles } from "../game-options.js";
import { showOwnMatches } from "../lobby.js";
import { startMatch } from "../match/joining.js";
import { pageData } from "../page-data.js";
import { Problem } from "../problem.js";
import { recall, remember } from "../remembered.js";
import { createPosition, readPasted, withNames } from "../set-up/position.js";
import { busy, leaveFor, onSubmit } from "../ui.js";

/** @typedef {{ play?: string, game?: string, seats?: number, names?: string[], order?: number[], position?: Fields | null }} Saved */

/** @type {Record<string, string>} */
const ABOUT = {
  typed:
    "Follow a game at a real table: lay it out here, then enter each move, die and card. Others can watch it live.",
  fair: "Everybody plays on this device, and the server rolls the dice.",
  bots: "Set up or paste a position, and play it out. It is not rated.",
  people: "Set up or paste a position, then send your friend the link. It is not rated.",
};
const { table, carryOn, own } = pageData("setUp");
const form = $("form#set-up");
const [games, counts, ownSeat] = [$("select[name=game]"), $("select[name=seats]"), $("select[name=seat]")];
const ways = /** @type {RadioNodeList} */ (form.elements.namedItem("play"));
const storedAs = table ? "table-set-up" : "set-up";
const query = new URLSearchParams(location.search);
const earlier = /** @type {(Saved & { path?: string }) | null} */ (recall(storedAs));
const saved = (earlier?.path === location.pathname && earlier) || {};
const typedNames = saved.names ?? [];
/** At a tournament's table, its seats in the order of play. */
const order = table
  ? (saved.order?.length === table.names.length && saved.order) || table.names.map((_, seat) => seat)
  : [];
/** @type {Fields} Those that came with a pasted position. */
let pastedOptions = {};
/** @type {Promise<void> | undefined} */
let editorOpened;
const position = createPosition(save);

const isScoresheet = () => ways.value === "typed" || ways.value === "fair";
const hasPosition = () => ways.value !== "fair" || $("input[name=given]").checked;
const seats = () => Array.from({ length: Number(counts.value) }, (_, seat) => seat);
const names = () =>
  seats().map(
    (seat) => table?.names[order[seat]] ?? ((isScoresheet() && typedNames[seat]?.trim()) || `Player ${seat + 1}`),
  );

function save() {
  const kept = { play: ways.value, game: games.value, seats: Number(counts.value), position: position.current() };
  remember(storedAs, { ...kept, path: location.pathname, names: typedNames, order });
}

/** @returns {Promise<Fields>} */
async function options() {
  const rounds = Number($("input[name=max_rounds]").value);
  const files = await optionFiles(form, games.value);
  return { ...gameOptions(form), ...pastedOptions, ...files, ...(rounds ? { max_rounds: rounds } : {}) };
}

/** @param {number} seat */
function nameField(seat) {
  const label = `Player ${seat + 1}`;
  if (!table) {
    const input = h("input", { maxlength: 80, placeholder: label, "aria-label": label, value: typedNames[seat] ?? "" });
    input.addEventListener("input", () => {
      typedNames[seat] = input.value;
      save();
    });
    return input;
  }
  const entrants = table.names.map((name, at) => h("option", { value: at, selected: at === order[seat] }, name));
  const list = h("select", { "aria-label": label }, entrants);
  list.addEventListener("change", () => {
    const [chosen, other] = [Number(list.value), order.indexOf(Number(list.value))];
    [order[other], order[seat]] = [order[seat], chosen];
    for (const [at, each] of $$("select", $("#names")).entries()) each.value = String(order[at]);
  });
  return list;
}

/** @param {number} [wanted] How many are to play. */
function fitForm(wanted = Number(counts.value)) {
  for (const game of $$("option", games)) game.hidden = game.disabled = isScoresheet() && "hides" in game.dataset;
  if (games.selectedOptions[0]?.disabled !== false) games.value = $("option:enabled", games).value;
  const [least, most] = ["least", "most"].map((name) => Number(dataOf(games.selectedOptions[0], name)));
  const sizes = table ? [table.names.length] : Array.from({ length: most - least + 1 }, (_, more) => least + more);
  fill(
    counts,
    sizes.map((size) => h("option", { selected: size === wanted }, size)),
  );
  const before = Number(ownSeat.value);
  fill(
    ownSeat,
    seats().map((value) => h("option", { value, selected: value === before }, `Player ${value + 1}`)),
  );
  fill($("#names .pair"), seats().map(nameField));
  fill($("#about"), ABOUT[ways.value]);
  for (const part of $$("fieldset[data-options-of]", form))
    part.hidden = part.disabled = part.dataset.optionsOf !== games.value;
  $("#names").hidden = !isScoresheet();
  $("#opponents").hidden = isScoresheet();
  $("#level").hidden = ways.value !== "bots";
  $("#given").hidden = ways.value !== "fair";
  $("#position").hidden = !hasPosition();
}

/** @param {Fields | null} given */
function openEditor(given) {
  editorOpened = loadEditor(given);
  return editorOpened;
}

/** @param {Fields | null} given */
async function loadEditor(given) {
  if (!hasPosition()) return save();
  const about = { game: games.value, seats: seats().length, names: names(), blank: ways.value === "typed" };
  try {
    await position.open({ ...about, options: await options() }, given);
  } catch (error) {
    position.refuse(error);
  }
  save();
}

async function paste() {
  const text = $("textarea#pasted").value;
  await editorOpened; // Or its arrival would clear the refusal.
  try {
    const pasted = readPasted(text);
    const game = pasted.game ?? games.value;
    if (!$$("option:enabled", games).some(({ value }) => value === game))
      throw new Problem(400, { detail: "That position is of a game that cannot be played this way." });
    const asked = { game, options: pasted.options ?? (game === games.value ? await options() : {}) };
    const { match } = await post("/play/position", { ...asked, position: pasted.position, seats: table?.names.length });
    if (text !== $("textarea#pasted").value) return;
    [games.value, pastedOptions] = [game, pasted.options ?? {}];
    fitForm(match.seats);
    await openEditor(match.position);
  } catch (error) {
    if (text === $("textarea#pasted").value) position.refuse(error);
  }
}

/** @param {string} path @param {Fields} body */
async function openScoresheet(path, body) {
  await ensurePlayer();
  const { id } = await post(/** @type {"/v1/matches"} */ (path), body);
  remember(storedAs, table ? null : { .../** @type {Saved} */ (recall(storedAs)), position: null });
  await leaveFor(`/matches/${id}`);
}

/** @param {Record<string, string>} fields */
async function start(fields) {
  await editorOpened;
  const terms = {
    game: games.value,
    seats: seats().length,
    options: await options(),
    position: hasPosition() ? position.finished() : null,
  };
  if (table) return openScoresheet(table.path, { ...terms, entrants: order.map((at) => table.entrants[at]) });
  const shown = { ...terms, private: Boolean(fields.private), listed: false };
  if (!isScoresheet()) return startMatch(shown, ways.value === "bots" && fields.level, { seat: Number(fields.seat) });
  return openScoresheet("/v1/matches", { ...shown, scoresheet: { names: names(), chance: ways.value } });
}

onSubmit(form, (fields) =>
  start(fields).catch((error) => {
    if (error instanceof Problem) error.message = withNames(error.message, names());
    throw error;
  }),
);
form.addEventListener("change", (event) => {
  const changed = targetOf(event);
  if (changed.closest("#position, #opponents, [name=private]")) return;
  const before = [games.value, counts.value].join();
  if (!changed.closest("#names, #options")) fitForm();
  const anew =
    changed.matches("[name=game], [name=seats], [type=file]") || before !== [games.value, counts.value].join();
  if (anew) pastedOptions = {};
  // A table that was to be laid out from blank is filled in for play against others, and the other way round.
  openEditor(anew || changed.matches("[name=play]") ? null : position.current());
});
$("#pasted").addEventListener("input", paste);
find("#carry-on")?.addEventListener("click", (event) =>
  busy(targetOf(event), () => table && openScoresheet(table.path, { ...carryOn })),
);

if (!table) {
  ways.value = query.get("play") ?? saved.play ?? "typed";
  games.value = query.get("game") ?? saved.game ?? games.value;
  // From here on, a reload keeps what was chosen on the page.
  history.replaceState(null, "", location.pathname);
}
fitForm(saved.seats);
const resumed = saved.game === games.value && saved.seats === seats().length && saved.play === ways.value;
openEditor((resumed && saved.position) || null);
if ($("textarea#pasted").matches(":focus") && $("textarea#pasted").value) paste(); // Before this module came
if (own.length) showOwnMatches($("#own"), own);
