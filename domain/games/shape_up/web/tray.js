// The dice tray under the board, which shows the latest rolls and the latest card.
import { dieFace, fill, find, h, svg, tween } from "turnlog/board";

const MAX_DICE = 4;

/** @param {Mark} mark */
export function createTray(mark) {
  const [dice, card] = [h("div", { class: "rolled" }), h("div", { class: "drawn" })];
  let newTurn = true;

  /**
   * Adds an event's dice or card to the tray, and returns the new elements. A turn's first roll clears the tray.
   * @param {ShapeUp.Event} event
   * @returns {Element[]}
   */
  function put({ type, data }) {
    if (type === "turn-started" || type === "order-rolled") newTurn = true;
    if (type === "match-rewound") clear();
    if (type === "card-drawn")
      return [
        ...fill(card, h("p", { class: `playing-card ${data.pile === "white" ? "white" : ""}` }, data.text)).children,
      ];
    if (type !== "dice-rolled" && type !== "die-rolled" && type !== "order-rolled") return [];
    const faces = (type === "die-rolled" ? [data.face] : data.dice).map((face) =>
      svg("svg", { viewBox: "-35 -35 70 70", role: "img", "aria-label": `a roll of ${face}` }, dieFace(face)),
    );
    if (newTurn) clear();
    if (dice.querySelectorAll("svg:not(.mark)").length + faces.length > MAX_DICE) fill(dice);
    newTurn = false;
    dice.append(h("span", {}, mark(data.seat), faces));
    return faces;
  }

  function clear() {
    fill(dice);
    fill(card);
  }

  return {
    element: h("div", { class: "tray" }, dice, card),
    /** Shows a note in the card's place, until it is pressed or play goes on. @param {string} text */
    explain(text) {
      find(".note", card)?.remove();
      const note = h("p", { class: "playing-card white note", role: "status" }, text);
      note.onclick = () => note.remove();
      card.prepend(note);
    },
    /** @param {ShapeUp.Event[]} [events] */
    show(events = []) {
      clear();
      events.slice(-60).forEach(put);
    },
    /** @param {ShapeUp.Event} event @param {number} pace */
    animate(event, pace) {
      const frames =
        event.type === "card-drawn" ? { scale: ["0 1", "1 1"] } : { rotate: ["-260deg", "0deg"], scale: [0.3, 1] };
      return Promise.all(put(event).map((element) => tween(element, frames, 380 * pace, "ease-out")));
    },
  };
}
