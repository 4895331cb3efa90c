// Lays out a table of Shape Up: the shapes, the Specials and who starts; and for a game under way, the rest.
import { capitalise, fill, find, h } from "turnlog/board";
import { SPECIALS, TOKEN_NAMES } from "./wording.js";

const SHAPES = Object.keys(SPECIALS);
const SEATS_FOR_SUPER_DEFENSE = 5;
const AMOUNTS = { space: "Space", coins: "Coins", ...TOKEN_NAMES };

/** @param {HTMLElement} element @param {EditorSettings<ShapeUp.Game>} settings */
export function createEditor(element, { position, options, names, blank, onChange }) {
  const { players, specials } = position;
  const { spaces } = options.board;
  const specialSpaces = Object.values(specials).sort((a, b) => a - b);
  const underWay = h("details", { open: players.some(({ space }) => space) });
  let lists = 0;

  /** @param {string} label @param {string[]} choices @param {number} chosen @param {(index: number) => unknown} choose */
  function list(label, choices, chosen, choose) {
    const id = `shape-up-list-${lists++}`;
    const select = h(
      "select",
      { id },
      choices.map((text, index) => h("option", { selected: index === chosen }, text)),
    );
    select.addEventListener("change", () => {
      choose(select.selectedIndex);
      draw();
      find(`#${id}`, element)?.focus({ preventScroll: true });
    });
    return h("label", { class: "field" }, label, select);
  }

  /** Whoever had the shape gets this seat's. @param {number} seat */
  const shapeOf = (seat) =>
    list(names[seat], SHAPES.map(capitalise), SHAPES.indexOf(players[seat].shape ?? ""), (index) => {
      for (const other of players) if (other.shape === SHAPES[index]) other.shape = players[seat].shape;
      players[seat].shape = SHAPES[index];
    });

  /** @param {number} space */
  function specialOn(space) {
    const here = SHAPES.findIndex((shape) => specials[shape] === space);
    return list(`Space ${space}`, SHAPES.map(capitalise), here, (index) =>
      Object.assign(specials, { [SHAPES[here]]: specials[SHAPES[index]], [SHAPES[index]]: space }),
    );
  }

  /** It starts on the last space of the zone that a die gives. */
  function superDefense() {
    const now = position.super_defense;
    const ends = [1, 2, 3, 4, 5, 6].map((zone) => spaces.findLastIndex((space) => space.zone === zone));
    const lying = [...new Set([...ends, now?.space ?? ends[0]])];
    const places = [...lying.map((space) => ({ space })), ...names.map((_, seat) => ({ seat }))];
    const labels = [...lying.map((space) => `On space ${space}`), ...names.map((name) => `With ${name}`)];
    const chosen = places.findIndex((place) => JSON.stringify(place) === JSON.stringify(now));
    return list("Super Defense", [...labels, "Not in play"], chosen < 0 ? labels.length : chosen, (index) =>
      Object.assign(position, { super_defense: places[index] ?? null }),
    );
  }

  /** @param {number} seat */
  function holdings(seat) {
    const fields = Object.entries(AMOUNTS).map(([name, label]) => {
      const value = players[seat][/** @type {keyof typeof AMOUNTS} */ (name)];
      const input = h("input", { type: "number", min: 0, inputmode: "numeric", value });
      input.addEventListener("input", () => {
        Object.assign(players[seat], { [name]: Number(input.value) });
        onChange(position);
      });
      return h("label", { class: "field" }, label, input);
    });
    return h("fieldset", {}, h("legend", {}, names[seat]), h("div", { class: "pair thirds" }, fields));
  }

  /** @param {string} legend @param {Child} fields */
  const group = (legend, fields) => h("fieldset", {}, h("legend", {}, legend), h("div", { class: "pair" }, fields));

  function draw() {
    const seats = names.map((_, seat) => seat);
    lists = 0;
    fill(
      underWay,
      h("summary", {}, "The game is under way"),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "pair" },
          list("Whose turn", names, position.turn, (turn) => Object.assign(position, { turn })),
          list("They are to", ["Roll", "Shop"], Number(position.phase === "shop"), (index) =>
            Object.assign(position, { phase: index ? "shop" : "roll" }),
          ),
        ),
        seats.map((seat) => players[seat].space !== null && holdings(seat)),
      ),
    );
    fill(
      element,
      group("Each player's shape", seats.map(shapeOf)),
      group("Where the Specials lie", specialSpaces.map(specialOn)),
      h(
        "div",
        { class: "pair" },
        list("Who plays first", names, position.first, (first) => Object.assign(position, { first, turn: first })),
        (names.length >= SEATS_FOR_SUPER_DEFENSE || position.super_defense) && superDefense(),
      ),
      underWay,
    );
    onChange(position);
  }

  if (blank) Object.assign(position, { first: 0, turn: 0 });
  draw();
}
