// Asks a scorer for a die's face, or for the card that was drawn.
import { dieFace } from "../boards/dice.js";
import { fill, find, h, svg } from "../dom.js";
import { seatName } from "../words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const SENTENCES = 2;

/** @param {number} face */
const picture = (face) => svg("svg", { viewBox: "-35 -35 70 70", role: "img", "aria-label": face }, dieFace(face));

/** @param {Need} need @param {number | null} first */
function wanted({ needs, count }, first) {
  if (needs === "card") return "draws. Which card?";
  return first ? "rolls. And the other die?" : count > 1 ? "rolls two dice. One shows:" : "rolls a die. It shows:";
}

/**
 * Returns a function that shows what is needed, or hides the pad. The keys 1 to 6 enter a die too.
 * @param {HTMLElement} pad
 * @param {(outcome: number | string) => void} enter
 * @returns {(match: Match, need: Need | null, first: number | null) => void}
 */
export function createPad(pad, enter) {
  const [story, choices] = [h("div", { role: "status" }), h("div")];
  const faces = h(
    "div",
    { class: "faces" },
    FACES.map((face) => h("button", { type: "button", onclick: () => enter(face) }, picture(face))),
  );
  let drawn = "";
  fill(pad, story, choices);
  addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
    const plain = !(repeat || ctrlKey || metaKey || altKey || find("dialog[open]"));
    if (plain && !pad.hidden && faces.isConnected && FACES.includes(Number(key))) enter(Number(key));
  });

  return (match, need, first) => {
    pad.hidden = !need;
    const shown = JSON.stringify([need, first]);
    if (!need || shown === drawn) return;
    drawn = shown;
    const who = h("bdi", {}, need.seat === null ? "The table" : seatName(match, need.seat));
    fill(
      story,
      h("p", { class: "so-far" }, need.so_far.slice(-SENTENCES).join(" ")),
      h("p", { class: "prompt" }, h("span", {}, who, ` ${wanted(need, first)}`), first && picture(first)),
    );
    // A pile may hold several of one card, and any of them will do.
    const cards = [...new Map(need.cards.map(({ id, text }) => [text, id]))].sort(([a], [b]) => a.localeCompare(b));
    const pile = cards.map(([text, id]) => h("button", { type: "button", onclick: () => enter(id) }, text));
    if (need.needs === "card") fill(choices, h("div", { class: "card-list" }, pile));
    else if (!faces.isConnected) fill(choices, faces);
  };
}
