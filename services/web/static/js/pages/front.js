import { $, $$, dataOf, fill, h } from "../dom.js";
import { poll } from "../feed.js";
import { leaderboardTable, loadLeaders } from "../leaderboard-table.js";
import { showLiveMatches, showOpenSeats, showOwnMatches, whenChanged } from "../lobby.js";
import { startMatch } from "../match/joining.js";
import { pageData } from "../page-data.js";
import { busy } from "../ui.js";

for (const button of $$("[data-quick]")) {
  const [game, seats] = [dataOf(button, "quick"), dataOf(button, "seats")];
  button.addEventListener("click", () =>
    busy($(".hero"), () =>
      startMatch(
        { game, seats: Number(seats), listed: false, options: JSON.parse(dataOf(button, "options")) },
        "greedy",
      ),
    ),
  );
}

for (const box of $$("[data-leaders]")) {
  /** @param {boolean} bots */
  const leaders = async (bots) => (await loadLeaders(dataOf(box, "leaders"), bots, 5, { retry: false })).entries;
  /** @type {(entries: LeaderboardEntry[]) => void} */
  const draw = whenChanged((entries) =>
    fill(
      box,
      entries.length ? leaderboardTable(entries, true) : h("p", { class: "muted" }, "No rated match has ended yet."),
      entries[0]?.bot && h("p", { class: "hint" }, "These are the bots, until a person is rated."),
    ),
  );
  poll(async () => {
    // Ratings may be unavailable while play goes on, which is no reason for a banner over the whole page.
    const entries = await leaders(false)
      .then((people) => (people.length ? people : leaders(true)))
      .catch(() => null);
    if (entries) draw(entries);
    else if (!box.firstChild) fill(box, h("p", { class: "muted" }, "The ratings will be back shortly."));
  }, 3000);
}

showOwnMatches($("#own"), pageData("lobby").own);
showLiveMatches($("#live"), innerWidth < 520 ? 4 : 6);
showOpenSeats($("#open"));
