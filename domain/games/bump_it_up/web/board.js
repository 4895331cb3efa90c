// Draws Bump it Up! from positions and events. It holds no rules.
import { count, fill, h, listed, pop, required, seatName, svg, translate, travel, tween } from "turnlog/board";
import { badge, COLOURS, card, centre, die, plusIcon, sampleSquare, smallDie, spinIcon, squareName } from "./art.js";
import { createMoves } from "./moves.js";

const DICE_EACH = 3;
const CLOCKWISE = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];
/** @param {number} rows @param {number} cols */
const pairs = (rows, cols) => Array.from({ length: rows * cols }, (_, n) => [Math.floor(n / cols), n % cols]);
/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/**
 * The squares to highlight for an event, or null if it changes none.
 * @param {Bump.Event} event
 */
export function changedSquares({ type, data }) {
  if (type === "die-spawned") return [data.square];
  if (type === "die-moved") return [data.die.from, ...[data.die, ...data.pushed].map((shift) => shift.to)];
  if (type === "card-rotated")
    return CLOCKWISE.map(([down, across]) => [2 * data.card_row + down, 2 * data.card_col + across]);
  return null;
}

/** @type {NonNullable<Board<Bump.Game>["recap"]>} */
export function recap({ type, data }, seat, match) {
  if (type !== "die-moved" && type !== "card-rotated") return null;
  const shifts = type === "die-moved" ? [data.die, ...data.pushed] : data.carried;
  const own = shifts
    .filter((shift) => shift.seat === seat)
    .map(
      ({ level, levelled_up: rose, to }) =>
        `your ${level - Number(rose)} to ${squareName(to)}${rose ? ` (up to ${level})` : ""}`,
    );
  const verb = type === "card-rotated" ? "turned a card, and with it" : data.die.seat === seat ? "moved" : "pushed";
  return own.length ? `${seatName(match, data.seat)} ${verb} ${listed(own)}.` : null;
}

/** @param {HTMLElement} element @param {BoardSettings<Bump.Game>} settings @returns {Board<Bump.Game>} */
export function createBoard(element, settings) {
  const [cardLayer, marks, diceLayer, previewLayer] = ["cards", "marks", "dice", "previews"].map((name) =>
    svg("g", { class: name }),
  );
  const picture = svg("svg", { role: "img" }, cardLayer, marks, diceLayer, previewLayer);
  const frame = h("div", { class: "bump" }, picture);
  const moves = settings.play && createMoves(frame, previewLayer, settings.play, settings.seat ?? 0);
  /** @type {Bump.Position} */
  let position;
  /** @type {Map<string, SVGElement>} */
  let cards = new Map();
  /** @type {{ seat: number, square: Point, node: SVGElement }[]} */
  let dice = [];
  fill(element, frame);

  /** @param {Bump.Colour[][]} squares */
  function drawCards(squares) {
    const [rows, cols] = squares.length ? [squares.length, squares[0].length] : [4, 4];
    picture.setAttribute("viewBox", `0 0 ${100 * cols} ${100 * rows}`);
    element.style.setProperty("--aspect", String(cols / rows));
    cards = new Map();
    fill(
      cardLayer,
      pairs(rows / 2, cols / 2).map(([row, col]) => {
        const face = svg(
          "g",
          {},
          card(CLOCKWISE.map(([down, across]) => squares[2 * row + down]?.[2 * col + across] ?? "grey")),
        );
        cards.set(String([row, col]), face);
        return svg("g", { transform: `translate(${200 * col + 100} ${200 * row + 100})` }, face);
      }),
    );
    if (settings.small) return;
    /** @param {string | number} text @param {number} x @param {number} y */
    const label = (text, x, y) => cardLayer.append(svg("text", { class: "coordinate", x, y }, text));
    for (let col = 0; col < cols; col++) label(squareName([0, col])[0], 100 * col + 86, 100 * rows - 9);
    for (let row = 0; row < rows; row++) label(row + 1, 13, 100 * row + 22);
  }

  /** @param {number} seat @param {number} level @param {Point} square */
  function addDie(seat, level, square) {
    const node = svg("g", {}, die(position.colours[seat], level));
    node.style.transform = translate(centre(square));
    diceLayer.append(node);
    dice.push({ seat, square, node });
    return node;
  }

  /** A die that has changed its square slides there, so that a thumbnail, which gets no events, moves too. */
  function drawDice() {
    /** @param {{ seat: number, square: Point }} old */
    const stays = (old) =>
      position.dice.some(({ seat, row, col }) => seat === old.seat && !distance([row, col], old.square));
    const [before, gone] = [dice, dice.filter((old) => !stays(old))];
    dice = [];
    fill(diceLayer);
    for (const { seat, level, row, col } of position.dice) {
      const node = addDie(seat, level, [row, col]);
      if (before.some((old) => old.seat === seat && !distance(old.square, [row, col]))) continue;
      const [from] = gone
        .filter((old) => old.seat === seat)
        .sort((a, b) => distance(a.square, [row, col]) - distance(b.square, [row, col]));
      if (from) travel(node, [centre(gone.splice(gone.indexOf(from), 1)[0].square), centre([row, col])], 250);
    }
  }

  /** @param {Point[] | null} [squares] */
  function highlight(squares) {
    fill(
      marks,
      squares?.map(([row, col]) => svg("rect", { x: 100 * col + 6, y: 100 * row + 6, width: 88, height: 88, rx: 9 })),
    );
  }

  /**
   * All are found before any is moved, since one die often takes another's square.
   * @param {Bump.Shift[]} shifts
   * @param {number} ms
   * @param {(from: Point, to: Point) => Point[]} path
   */
  function shift(shifts, ms, path) {
    const moved = shifts.map(({ from }) => dice.find(({ square }) => !distance(square, from)));
    return Promise.all(
      shifts.map(async ({ seat, from, to, level, levelled_up: rose }, index) => {
        const moving = moved[index];
        if (!moving) return;
        moving.square = to;
        const { node } = moving;
        await travel(node, path(centre(from), centre(to)), ms);
        fill(node, die(position.colours[seat], level));
        if (rose) await pop(node.firstElementChild, ms);
      }),
    );
  }

  /** @param {Bump.Rotation} rotation @param {number} ms */
  async function turnCard({ card_row: row, card_col: col, direction, colours, carried }, ms) {
    const face = required(cards.get(String([row, col])), `the card at ${row}, ${col}`);
    const quarter = direction === "clockwise" ? 90 : -90;
    const [cx, cy] = [200 * col + 100, 200 * row + 100];
    /** @param {Point} start */
    const arc = ([x, y]) =>
      Array.from({ length: 9 }, (_, step) => {
        const angle = Math.atan2(y - cy, x - cx) + (quarter * Math.PI * step) / (180 * 8);
        return [cx + Math.SQRT2 * 50 * Math.cos(angle), cy + Math.SQRT2 * 50 * Math.sin(angle)];
      });
    fill(face, card(colours));
    if (face.parentNode) cardLayer.append(face.parentNode); // The last child is drawn on top.
    await Promise.all([
      tween(face, { rotate: [`${-quarter}deg`, "0deg"], scale: [1, 0.92, 1] }, ms),
      shift(carried, ms, arc),
    ]);
  }

  return {
    show(match, { playing, events } = {}) {
      position = match.position;
      const described = position.dice.map(
        ({ seat, level, row, col }) => `${position.colours[seat]} ${level} on ${squareName([row, col])}`,
      );
      picture.setAttribute("aria-label", `The board: ${described.join(", ") || "no dice yet"}.`);
      drawCards(position.squares);
      drawDice();
      highlight(
        events
          ?.filter((event) => !event.voided)
          .map(changedSquares)
          .findLast(Boolean),
      );
      moves?.offer(playing ? match : null);
    },

    async animate(event, pace = 1) {
      const { type, data } = event;
      moves?.offer(null);
      if (changedSquares(event)) highlight(changedSquares(event));
      if (type === "cards-laid") drawCards(data.squares);
      if (type === "die-spawned") await pop(addDie(data.seat, data.level, data.square).firstElementChild, 320 * pace);
      if (type === "die-moved") await shift([data.die, ...data.pushed], 260 * pace, (from, to) => [from, to]);
      if (type === "card-rotated") await turnCard(data, 480 * pace);
    },

    mark: (seat) => badge(position.colours[seat]),
    colour: (seat) => COLOURS[position.colours[seat]],
    task: () => `${count(position.actions_left, "action")} left`,
    recap,

    legend() {
      const colour = position.colours[settings.seat ?? 0];
      return [
        [smallDie(colour, 3, `a ${colour} die`), "A die", "shows its level, in its owner's colour."],
        [sampleSquare(colour), "A square", "raises dice of its colour. Its two arrows are the ways out."],
        ...(moves
          ? /** @type {LegendEntry[]} */ ([
              [plusIcon(), "A plus", "brings in one of your dice, at level 1."],
              [spinIcon("clockwise"), "A card's middle", "turns its four squares, dice and all."],
            ])
          : []),
      ];
    },

    holdings(seat) {
      const colour = position.colours[seat];
      const levels = position.dice
        .filter((each) => each.seat === seat)
        .map((each) => each.level)
        .sort()
        .reverse();
      const waiting = () => h("span", { class: "waiting" }, smallDie(colour, 1, "a die that is waiting"));
      return [
        levels.map((level) => smallDie(colour, level, `a ${level}`)),
        Array.from({ length: DICE_EACH - levels.length }, waiting),
      ];
    },
  };
}
