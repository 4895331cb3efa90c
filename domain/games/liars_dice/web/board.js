// Liar's Dice: the bid to beat, and a row of dice for each seat.
import { dieFace, fill, motionIsOff, seatColour, shortName, sleep, svg } from "turnlog/board";
import { claim, createBidding, smallDie } from "./bidding.js";

const [WIDTH, TOP, SHOWDOWN_MS] = [360, 74, 2600];

/** @param {number} number */
const countDice = (number) => (number === 1 ? "1 die" : `${number} dice`);

/** @param {number} seat */
const secretDie = (seat) =>
  svg(
    "g",
    { class: "secret" },
    svg("rect", { x: -32, y: -32, width: 64, height: 64, rx: 13, fill: seatColour(seat) }),
    svg("text", {}, "?"),
  );

/** @param {HTMLElement} element @param {BoardSettings<LiarsDice>} settings @returns {GameBoard<LiarsDice>} */
export function createBoard(element, { seat: viewer, play }) {
  const picture = svg("svg", { role: "img" });
  const bidding = play && createBidding(play);
  /** @type {Match<LiarsDice>} */
  let match;
  fill(element, picture);

  /** @param {number} seat */
  const called = (seat) => (seat === viewer ? "You" : shortName(match, seat, 13));

  /** @param {number} seat @param {number[] | null} hand @param {number | undefined} face @param {number} height */
  function row(seat, hand, face, height) {
    const { counts, turn, wild_ones: wild, bid, earlier_bids: earlier = [] } = match.position;
    const said = [...earlier, bid].findLast((each) => each?.seat === seat);
    const size = Math.min(36, height - 10);
    const dice = (hand ?? Array(counts[seat]).fill(0)).map((die, index, all) =>
      svg(
        "g",
        {
          transform: `translate(${WIDTH - 8 - (all.length - index - 0.5) * (size + 3)} 0) scale(${size / 66})`,
          class: face && (die === face || (wild && die === 1)) ? "matching" : null,
        },
        die ? dieFace(die) : secretDie(seat),
      ),
    );
    const note = dice.length ? said && `bid ${claim(said)}` : "out";
    return svg(
      "g",
      { transform: `translate(0 ${TOP + (seat + 0.5) * height})`, class: dice.length ? null : "gone" },
      svg("rect", {
        class: `seat-row${seat === turn ? " acting" : ""}`,
        x: 2,
        y: 2 - height / 2,
        width: WIDTH - 4,
        height: height - 4,
        rx: 9,
      }),
      svg("rect", { x: 8, y: -12, width: 5, height: 24, rx: 2, fill: seatColour(seat) }),
      svg("text", { class: "name", x: 19, y: note ? -8 : 0 }, called(seat)),
      note && svg("text", { class: "name note", x: 19, y: 9 }, note),
      dice,
    );
  }

  /** @param {LiarsShowdown} showdown */
  const outcome = ({ found, loser }) =>
    `there ${found === 1 ? "was" : "were"} ${found || "none"}. ${called(loser)} lost a die.`;

  /** @param {LiarsShowdown | null} [shown] Draws this challenge's hands in place of the position's. */
  function draw(shown) {
    const { counts, hands, showdown, turn, wild_ones: wild } = match.position;
    const open = shown ?? (turn === null ? showdown : null);
    const bid = open?.bid ?? match.position.bid;
    const height = counts.length > 4 ? 40 : counts.length > 2 ? 48 : 62;
    const total = countDice(counts.reduce((sum, each) => sum + each, 0));
    const note = open
      ? `Challenged: ${outcome(open)}`
      : bid || !showdown
        ? `${total} in play${wild ? ". Ones are wild." : ""}`
        : `Last bid ${claim(showdown.bid)}: ${outcome(showdown)}`;
    element.style.setProperty("--aspect", String(WIDTH / (TOP + height * counts.length)));
    picture.setAttribute("viewBox", `0 0 ${WIDTH} ${TOP + height * counts.length}`);
    const own = typeof viewer === "number" && hands[viewer]?.length ? ` Your dice: ${hands[viewer].join(", ")}.` : "";
    picture.setAttribute("aria-label", `${bid ? `The bid is ${claim(bid)}.` : "No bid yet."} ${note}${own}`);
    fill(
      picture,
      bid
        ? [
            svg("text", { class: "claim", x: 214, y: 24 }, `At least ${bid.quantity} ×`),
            svg("g", { transform: "translate(244 24) scale(0.6)", class: "matching" }, dieFace(bid.face)),
          ]
        : svg("text", { x: WIDTH / 2, y: 24 }, "No bid yet"),
      svg("text", { class: "note", x: WIDTH / 2, y: 59 }, note),
      counts.map((_, seat) => row(seat, (open?.hands ?? hands)[seat], bid?.face, height)),
    );
  }

  return {
    show(shown, { playing }) {
      match = shown;
      draw();
      bidding?.show(playing ? match.legal : null);
    },
    async animate(event, pace = 1) {
      if (event.type !== "bid-challenged" || motionIsOff()) return;
      const { seat, bidder, quantity, face, hands, found, loser } = event.data;
      bidding?.show(null);
      draw({ hands, bid: { seat: bidder, quantity, face }, challenger: seat, found, loser });
      await sleep(SHOWDOWN_MS * pace);
    },
    holdings: (seat) => countDice(match.position.counts[seat]),
    task: () => (match.position.bid ? "raise the bid, or challenge it" : "open the bidding"),
    legend: () => [
      [smallDie(4, "legend-die matching"), "Yellow", "Counts towards the bid."],
      [
        svg("svg", { viewBox: "-34 -34 68 68", class: "legend-die board" }, secretDie(1)),
        "Hidden",
        "Only its owner sees it.",
      ],
    ],
    recap(event, seat) {
      if (event.type !== "bid-challenged" || event.data.loser !== seat) return null;
      return `You lost a die: the bid was ${claim(event.data)}, and the hands had ${event.data.found || "none"}.`;
    },
  };
}
