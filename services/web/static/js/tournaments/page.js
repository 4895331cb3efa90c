// What every page of a tournament does: stays live over one connection, ticks its clock, and searches.
import { $$, find } from "../dom.js";
import { isEmbedded } from "../embedded.js";
import { follow } from "../feed.js";
import { onEachRefresh, refreshSoon, serverNow } from "../live/refresh.js";
import { pageData } from "../page-data.js";
import { withQuery } from "../query.js";
import { showAnnouncements } from "../talk/announcements.js";
import { toast } from "../ui.js";
import { clockTime } from "../words.js";
import "../live/forms.js";
import "../live/lists.js";

const data = pageData("tournament");
const DISPUTE_EVENTS = new Set(["dispute-raised", "ruling-made"]);

/** @param {{ type: string, match_id?: string, match?: Match }} event */
function onEvent(event) {
  if (!event.match_id || (data.tables && DISPUTE_EVENTS.has(event.type))) refreshSoon();
  if (event.match) document.dispatchEvent(new CustomEvent("table", { detail: event.match }));
}

const named = {
  /** @param {Announcements} told */
  announcements(told) {
    showAnnouncements(told);
    const desk = find("#announcing");
    if (desk && desk.dataset.state !== `${told.current?.id ?? ""} ${Number(told.talk_on)}`) refreshSoon();
  },
  /** @param {{ round: number, table: number }} told In a large hall this comes seconds before the page. */
  "own-table"({ round, table }) {
    const shown = new Promise((resolve) => document.addEventListener("refreshed", resolve, { once: true }));
    toast(`Round ${round}: you are at table ${table}`, "good", shown);
  },
};

if (!data.past) {
  const boards = Boolean(find("[data-boards]"));
  const tables = Boolean(data.tables) || boards;
  const query = {
    after: tables ? "now" : data.version,
    tables,
    include: boards ? "match" : null,
    announcements: !isEmbedded(),
    own_table: Boolean(find("#tab-me")),
  };
  let connections = 0;
  // The page is fetched again on reconnecting, so the events that were missed need no replay.
  const onOpen = () => {
    if (query.tables || connections++) refreshSoon();
    document.dispatchEvent(new Event("connected"));
  };
  follow(withQuery(`/v1/tournaments/${data.id}/feed`, query), {
    onEvent,
    named,
    onOpen,
    onRefused: () => location.reload(),
  });
}

function tick() {
  for (const clock of $$("[data-seconds-left]")) {
    const { endsAt } = clock.dataset;
    const leftWhenRendered = Number(clock.dataset.secondsLeft);
    const left = endsAt && !data.past ? (Number(endsAt) - serverNow()) / 1000 : leftWhenRendered;
    clock.textContent = left < 0 ? `${clockTime(-left)} over` : clockTime(left);
    if (left < -0.5 && leftWhenRendered >= 0) refreshSoon(); // The server says which tables are now late.
  }
}
onEachRefresh(tick);
setInterval(tick, 500);
