// Goofspiel: the prize, those to come, and for each seat its cards and its bid.
import { count, fill, h, motionIsOff, seatColour, shortName, sleep, svg } from "turnlog/board";

/**
 * @typedef {{ prize: number, bids: (number | null)[], winner: number | null }} Played
 * @typedef {object} Goofspiel
 * @property {{ prize: number | null, prizes: number[], hands: number[][], bids: (number | true | null)[],
 *   scores: number[], out: number[], previous?: Played | null }} position
 * @property {{ type: "bid", card: number }} action
 * @property {EventsOf<{ "bids-shown": Played, "bid-made": { seat: number } }>} event
 * @property {Fields} options
 */

const [WIDTH, TOP, ROW, SHOWN_MS] = [360, 96, 54, 1400];

/** Centred on a point. @param {Child} label @param {number[]} box @param {string} [kind] */
function card(label, [x, y, width], kind = "") {
  const height = 1.3 * width;
  const text = svg("text", {}, label);
  text.style.fontSize = `${0.62 * width}px`;
  return svg(
    "g",
    { class: `playing-card ${kind}`, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: width / 6 }),
    text,
  );
}

/** @param {Child} label @param {string} kind */
const legendCard = (label, kind) =>
  svg("svg", { viewBox: "-16 -21 32 42", class: "legend-card board" }, card(label, [0, 0, 30], kind));

/** @param {HTMLElement} element @param {BoardSettings<Goofspiel>} settings @returns {GameBoard<Goofspiel>} */
export function createBoard(element, { seat: viewer, play }) {
  const picture = svg("svg", { role: "img" });
  /** @type {Match<Goofspiel>} */
  let match;
  fill(element, picture);

  /** @param {number} seat */
  const called = (seat) => (seat === viewer ? "You" : shortName(match, seat, 16));

  /** @param {number} seat @param {Played | null | undefined} shown */
  function row(seat, shown) {
    const { hands, scores, out, previous } = match.position;
    const bid = (shown ?? match.position).bids[seat];
    const kind = bid === true ? "secret" : bid === null ? "empty" : shown?.winner === seat ? "won" : "";
    const last = !shown && previous?.bids[seat];
    return svg(
      "g",
      { transform: `translate(0 ${TOP + seat * ROW})`, class: out.includes(seat) ? "gone" : null },
      svg("rect", { class: "seat-row", width: WIDTH, height: ROW - 4, rx: 9 }),
      svg("rect", { x: 6, y: 6, width: 5, height: 38, rx: 2, fill: seatColour(seat) }),
      svg(
        "text",
        { class: "name", x: 17, y: 12 },
        `${called(seat)}: ${scores[seat]}`,
        last && svg("tspan", { class: "note" }, ` · last bid ${last}`),
      ),
      hands[seat].map((each) => card(each, [4 + 22.4 * each, 35, 19.5])),
      card(bid === true ? "?" : bid, [WIDTH - 25, 25, 33], kind),
    );
  }

  /** @param {Played} played */
  const outcome = ({ prize, winner }) => `${winner === null ? "A tie, so nobody" : called(winner)} took the ${prize}.`;

  /** @param {Played | null} [revealed] Draws these bids in place of the position's. */
  function draw(revealed) {
    const { prizes, hands, previous, scores } = match.position;
    const shown = revealed ?? (match.position.prize === null ? previous : null);
    const [prize, played] = [shown?.prize ?? match.position.prize, shown ?? previous];
    const height = TOP + ROW * hands.length;
    element.style.setProperty("--aspect", String(WIDTH / height));
    picture.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
    picture.setAttribute(
      "aria-label",
      `The prize is ${prize ?? "not yet turned"}. The scores are ${scores.join(", ")}.`,
    );
    fill(
      picture,
      svg("text", { class: "note", x: 34, y: 9 }, "Prize"),
      card(prize, [34, 54, 52], prize ? "prize" : "empty"),
      svg("text", { class: "name note", x: 76, y: 9 }, prizes.length ? "Still to come" : "No more to come"),
      prizes.map((each, index) => card(each, [86 + 21.6 * index, 34, 19.5], "prize")),
      played && svg("text", { class: "name", x: 76, y: 72 }, outcome(played)),
      hands.map((_, seat) => row(seat, shown)),
    );
  }

  /** @param {Goofspiel["action"]} action */
  const offer = (action) =>
    h(
      "button",
      { type: "button", "aria-label": `Bid the ${action.card}`, onclick: () => play?.onAction(action) },
      action.card,
    );

  let offered = "";
  /** Another seat's bid must not redraw a button under the player's finger. @param {Goofspiel["action"][]} legal */
  function offerAll(legal) {
    if (!play || (offered === JSON.stringify(legal) && play.controls.childElementCount)) return;
    offered = JSON.stringify(legal);
    fill(play.controls, legal.length > 0 && h("div", { class: "hand" }, legal.map(offer)));
  }

  return {
    show(shown, { playing }) {
      match = shown;
      draw();
      offerAll(playing ? match.legal : []);
    },
    async animate(event, pace = 1) {
      if (event.type !== "bids-shown" || motionIsOff()) return;
      offerAll([]);
      draw(event.data);
      await sleep(SHOWN_MS * pace);
    },
    holdings: (seat) => count(match.position.scores[seat], "point"),
    task: () => `bid a card for the ${match.position.prize}`,
    legend: () => [
      [legendCard(7, "prize"), "Prize", "It scores its number."],
      [legendCard("?", "secret"), "Secret bid", "Shown when all have bid."],
      [legendCard(null, "empty"), "No bid yet"],
    ],
    recap(event, seat) {
      if (event.type !== "bids-shown" || event.data.bids[seat] === null) return null;
      return `You bid ${event.data.bids[seat]}. ${outcome(event.data)}`;
    },
  };
}
