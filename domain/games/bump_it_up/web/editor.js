// Lays out a table of Bump it Up!: three presses a card, since the fourth colour follows. Dice go on afterwards.
import { capitalise, fill, find, h, svg } from "turnlog/board";
import { badge, COLOURS, card, centre, die, squareName } from "./art.js";

export const drawsBoard = true;

const ALL = /** @type {Bump.Colour[]} */ (Object.keys(COLOURS));
const CLOCKWISE = [0, 1, 3, 2];

/** @param {string} label @param {string[]} choices @param {number} chosen @param {(index: number) => void} choose */
function list(label, choices, chosen, choose) {
  const options = choices.map((text, index) => h("option", { selected: index === chosen }, text));
  const select = h("select", {}, options);
  select.addEventListener("change", () => choose(select.selectedIndex));
  return h("label", { class: "field" }, label, select);
}

/** @param {HTMLElement} element @param {EditorSettings<Bump.Game>} settings */
export function createEditor(element, { position, names, blank, onChange }) {
  const squares = /** @type {(Bump.Colour | null)[][]} */ (position.squares);
  const [rows, cols] = [squares.length, squares[0].length];
  /** Each card's squares, in the order of reading. */
  const cards = Array.from({ length: (rows * cols) / 4 }, (_, n) => {
    const [top, left] = [2 * Math.floor(n / (cols / 2)), 2 * (n % (cols / 2))];
    return [0, 1, 2, 3].map((corner) => [top + Math.floor(corner / 2), left + (corner % 2)]);
  });
  /** @param {Point} square */
  const colourAt = ([row, col]) => squares[row][col];
  /** @param {Point[]} corners */
  const cardOf = (corners) => corners.map(colourAt);
  /** @param {Point[]} corners */
  function clear(corners) {
    for (const [row, col] of corners) squares[row][col] = null;
  }
  /** @type {Point[] | undefined} The card that is being laid. */
  let current;
  const brush = { seat: 0, level: 1 };
  const [frame, palette] = [h("div", { class: "bump" }), h("div", { class: "stack tight", role: "group" })];
  const underWay = h("details", { open: position.dice.length > 0, ontoggle: draw });
  const colourLists = h("div", { class: "pair" });

  /** @param {Bump.Colour} colour */
  function paint(colour) {
    const [next, ...rest] = current?.filter((square) => !colourAt(square)) ?? [];
    if (!current || !next) return;
    squares[next[0]][next[1]] = colour;
    const laid = cardOf(current);
    if (rest.length === 1) squares[rest[0][0]][rest[0][1]] = ALL.find((each) => !laid.includes(each)) ?? null;
    draw();
  }

  /** @param {Point} square @param {Point[]} corners */
  function press([row, col], corners) {
    if (underWay.open && !current) {
      const others = position.dice.filter((each) => each.row !== row || each.col !== col);
      position.dice = others.length < position.dice.length ? others : [...others, { ...brush, row, col }];
    } else {
      current = corners;
      clear(corners);
    }
    draw();
  }

  /** @param {Point | undefined} next */
  function drawBoard(next) {
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${100 * cols} ${100 * rows}`, "aria-hidden": "true" },
      cards.map((corners) =>
        svg(
          "g",
          { transform: `translate(${100 * corners[3][1]} ${100 * corners[3][0]})` },
          card(CLOCKWISE.map((corner) => /** @type {Bump.Colour} */ (colourAt(corners[corner]) ?? "blank"))),
        ),
      ),
      position.dice.map(({ seat, level, row, col }) =>
        svg("g", { transform: `translate(${centre([row, col])})` }, die(position.colours[seat], level)),
      ),
    );
    const buttons = cards.flatMap((corners) =>
      corners.map((square) => {
        const button = h("button", {
          type: "button",
          id: `square-${squareName(square)}`,
          class: square === next && "next",
          "aria-label": `${squareName(square)}: ${colourAt(square) ?? "blank"}`,
          onclick: () => press(square, corners),
        });
        button.style.top = `${(100 * (square[0] + 0.5)) / rows}%`;
        button.style.left = `${(100 * (square[1] + 0.5)) / cols}%`;
        return button;
      }),
    );
    frame.style.setProperty("--square", `${100 / cols}%`);
    frame.style.setProperty("--aspect", String(cols / rows));
    fill(frame, picture, h("div", { class: "moves" }, buttons));
  }

  function draw() {
    const focused = element.contains(document.activeElement) && document.activeElement?.id;
    if (!current || !cardOf(current).includes(null)) current = cards.find((each) => cardOf(each).includes(null));
    const [next, laid] = [current?.find((square) => !colourAt(square)), current ? cardOf(current) : ALL];
    /** @param {Bump.Colour} colour */
    const swatch = (colour) =>
      h(
        "button",
        {
          type: "button",
          id: `paint-${colour}`,
          "aria-disabled": String(laid.includes(colour)),
          onclick: () => laid.includes(colour) || paint(colour),
        },
        badge(colour),
      );
    const done = underWay.open
      ? "Press a square to put a die on it, or to take one off."
      : "Press a card to lay it again.";
    drawBoard(next);
    fill(
      palette,
      h("p", { role: "status" }, next ? `What colour is the marked square, ${squareName(next)}?` : done),
      h("div", { class: "palette" }, ALL.map(swatch)),
    );
    if (focused) find(`#${focused}`, element)?.focus({ preventScroll: true });
    onChange(position, next && "Lay out every card first.");
  }

  /** @param {number} seat */
  const colourList = (seat) =>
    list(names[seat], ALL.map(capitalise), ALL.indexOf(position.colours[seat]), (index) => {
      const { colours } = position;
      position.colours = colours.map((had, at) =>
        at === seat ? ALL[index] : had === ALL[index] ? colours[seat] : had,
      );
      for (const [at, select] of [...colourLists.querySelectorAll("select")].entries())
        select.selectedIndex = ALL.indexOf(position.colours[at]);
      draw();
    });

  /** @param {Partial<Bump.Position>} changes */
  const change = (changes) => Object.assign(position, changes) && draw();

  if (blank) {
    cards.forEach(clear);
    position.turn = 0;
  }
  fill(
    colourLists,
    names.map((_, seat) => colourList(seat)),
  );
  fill(
    underWay,
    h("summary", {}, "There are dice on the board"),
    h(
      "div",
      { class: "pair thirds" },
      list("Put on a die of", names, 0, (seat) => Object.assign(brush, { seat })),
      list("At level", [..."123456"], 0, (index) => Object.assign(brush, { level: index + 1 })),
      list("Actions left", ["1", "2"], position.actions_left - 1, (index) => change({ actions_left: index + 1 })),
    ),
  );
  fill(
    element,
    h("div", { class: "board laying" }, frame),
    palette,
    underWay,
    colourLists,
    list("Who plays first", names, position.turn, (turn) => change({ turn })),
  );
  draw();
}
