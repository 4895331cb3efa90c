// The drawer with the goal, the legend, the match's terms and the rules.
import { drawLegend } from "../boards/legend.js";
import { $, fill, h } from "../dom.js";
import { recall, remember } from "../remembered.js";

/**
 * Its button stands out until this browser has opened it for the game. Returns a function that says whether the
 * player must act, since the drawer may cover the match.
 * @param {string} game
 * @param {Board} board
 * @param {() => string[]} terms
 * @returns {(mustAct: boolean) => void}
 */
export function createGuide(game, board, terms) {
  const [drawer, opener] = [$("dialog#guide"), $("#open-guide")];
  opener.classList.toggle("unread", !recall(`read-rules:${game}`));
  opener.addEventListener("click", () => {
    fill($("#legend"), drawLegend(board));
    fill(
      $("#terms"),
      terms().map((sentence) => h("li", {}, sentence)),
    );
    remember(`read-rules:${game}`, true);
    opener.classList.remove("unread");
    drawer.showModal();
  });
  drawer.addEventListener("click", (event) => event.target === drawer && drawer.close());
  return (mustAct) => {
    drawer.classList.toggle("mine", mustAct);
    fill($("button", drawer), mustAct ? "Back to your turn" : "Back to the match");
  };
}
