import { $, $$, fill, h } from "../dom.js";
import { poll } from "../feed.js";
import { leaderboardTable, loadLeaders } from "../leaderboard-table.js";
import { whenChanged } from "../lobby.js";
import { pageData } from "../page-data.js";
import { busy } from "../ui.js";

const { game } = pageData("leaderboard");
const bots = Object.assign($("input#bots"), { checked: new URLSearchParams(location.search).has("bots") });
let pages = 1;
let latestRequest = 0;

/** @type {(board: { entries: LeaderboardEntry[], recomputing: boolean, withBots: boolean }) => void} */
const draw = whenChanged(({ entries, recomputing, withBots }) =>
  fill(
    $("#leaders"),
    recomputing && h("p", { class: "notice warn" }, "A corrected result is being worked in."),
    entries.length
      ? leaderboardTable(entries)
      : h(
          "p",
          { class: "muted" },
          withBots
            ? "No rated match has ended yet."
            : "No person is rated yet. Finish a match to be the first, or show the bots.",
        ),
  ),
);

async function refresh() {
  const thisRequest = ++latestRequest;
  const withBots = bots.checked;
  const { entries, more, recomputing } = await loadLeaders(game, withBots, 50 * pages);
  if (thisRequest !== latestRequest) return;
  draw({ entries, recomputing, withBots });
  $("#more").hidden = !more;
}

function putSwitchInAddress() {
  const search = bots.checked ? "?bots" : "";
  history.replaceState(null, "", location.pathname + search);
  for (const tab of $$(".tabs a")) tab.search = search;
}

bots.addEventListener("change", () => {
  putSwitchInAddress();
  refresh();
});
$("#more").addEventListener("click", () =>
  busy($("#more"), () => {
    pages++;
    return refresh();
  }),
);
putSwitchInAddress();
poll(refresh, 5000);
