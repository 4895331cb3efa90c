// Lays the legal actions over the board as buttons. A spawn takes one press; a die or a card is picked first.
import { $$, fill, find, h, required, targetOf } from "turnlog/board";
import { arrowIcon, badge, plusIcon, previewMarker, spinIcon, squareName } from "./art.js";

/** @typedef {Exclude<Bump.Action, { type: "spawn" }>} Directed An action that needs a direction. */

const STEPS = { north: [-1, 0], east: [0, 1], south: [1, 0], west: [0, -1] };
/** @type {Record<string, Bump.Direction>} */
const KEYS = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" };

/**
 * Names the square, die or card that an action is about. Actions with the same subject share a button.
 * @param {Bump.Action} action
 */
const subjectOf = (action) =>
  action.type === "rotate"
    ? `card ${action.card_row} ${action.card_col}`
    : `${action.type} ${action.row} ${action.col}`;

/**
 * The nearest of the places that lie in a direction from `here`. Being off to the side counts double.
 * @template {{ row: number, col: number }} Place
 * @param {Place[]} places
 * @param {{ row: number, col: number }} here
 * @param {Bump.Direction} direction
 * @returns {Place | undefined}
 */
export function nearest(places, here, direction) {
  const [down, across] = STEPS[direction];
  /** @param {Place} place */
  const distance = ({ row, col }) => {
    const [rows, cols] = [row - here.row, col - here.col];
    const ahead = rows * down + cols * across;
    return ahead > 0 ? ahead + 2 * Math.abs(rows * across + cols * down) : Infinity;
  };
  return places.filter((place) => distance(place) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * How each kind of action that is on offer is made, and what it does.
 * @param {Match<Bump.Game>} match
 * @param {number} seat
 */
function hints({ legal, position }, seat) {
  const colour = position.colours[seat];
  /** @param {Bump.Action["type"]} kind @param {Child} icon @param {string} text */
  const hint = (kind, icon, text) => legal.some(({ type }) => type === kind) && h("li", {}, icon, text);
  return h(
    "ul",
    { class: "outcomes" },
    h(
      "li",
      {},
      badge(colour),
      h("strong", {}, `You are ${colour}. Your dice go up by one each time they move onto ${colour}.`),
    ),
    hint("spawn", plusIcon(), "Press a plus to bring in a die."),
    hint("move", arrowIcon("east"), "Press a die to move it. It pushes dice that are no larger."),
    hint("rotate", spinIcon("clockwise"), "Press a card's middle to turn it."),
  );
}

/** @param {HTMLElement} button */
const placeOf = (button) => ({ button, row: Number(button.dataset.row), col: Number(button.dataset.col) });

/** @param {HTMLElement} frame @param {SVGElement} previewLayer @param {PlaySettings<Bump.Game>} play @param {number} seat */
export function createMoves(frame, previewLayer, { controls, onAction, previews, anyMove }, seat) {
  const layer = h("div", { class: "moves", role: "group", "aria-label": "Your moves" });
  layer.addEventListener("keydown", onkeydown);
  layer.addEventListener("click", (event) => event.target === layer && pressedElsewhere(event));
  /** @type {Match<Bump.Game> | null} */
  let match = null;
  /** @type {string | null} */
  let picked = null;
  const position = () => required(match, "the match on offer").position;
  frame.append(layer);

  /**
   * `row` and `col` are those of the button's centre, in squares.
   * @param {string} kind
   * @param {Point} centre
   * @param {Attributes} attributes
   * @param {Child} [content]
   */
  function placeButton(kind, [row, col], attributes, content) {
    const { squares } = position();
    const button = h(
      "button",
      { type: "button", class: kind, title: attributes["aria-label"], ...attributes },
      content,
    );
    Object.assign(button.dataset, { row, col });
    Object.assign(button.style, {
      top: `${(100 * (row + 0.5)) / squares.length}%`,
      left: `${(100 * (col + 0.5)) / squares[0].length}%`,
    });
    layer.style.setProperty("--square", `${100 / squares[0].length}%`);
    return button;
  }

  /** @param {Bump.Action} action */
  function subjectButton(action) {
    const subject = subjectOf(action);
    if (action.type === "spawn") {
      const square = [action.row, action.col];
      return placeButton(
        "spawn",
        square,
        { "aria-label": `Spawn on ${squareName(square)}`, onclick: () => onAction(action) },
        plusIcon(),
      );
    }
    const toggle = {
      "data-subject": subject,
      "aria-pressed": String(picked === subject),
      onclick: () => pick(picked === subject ? null : subject),
    };
    if (action.type === "rotate") {
      const corner = [2 * action.card_row, 2 * action.card_col];
      return placeButton(
        "pick-card",
        corner.map((n) => n + 0.5),
        { "aria-label": `Rotate the card at ${squareName(corner)}`, ...toggle },
        spinIcon("clockwise"),
      );
    }
    const { dice, colours } = position();
    const square = [action.row, action.col];
    const { seat: owner, level } = required(
      dice.find(({ row, col }) => row === action.row && col === action.col),
      `a die on ${squareName(square)}`,
    );
    return placeButton("pick-die", square, {
      "aria-label": `Move the ${colours[owner]} ${level} on ${squareName(square)}`,
      ...toggle,
    });
  }

  /** @param {Directed} action */
  function directionButton(action) {
    const attributes = { "data-direction": action.direction, onclick: () => onAction(action) };
    if (action.type === "move") {
      const [down, across] = STEPS[action.direction];
      const square = [action.row + down, action.col + across];
      return placeButton(
        "target",
        square,
        { "aria-label": `Go ${action.direction} to ${squareName(square)}`, ...attributes },
        arrowIcon(action.direction),
      );
    }
    const place = [2 * action.card_row + 0.5, 2 * action.card_col + (action.direction === "clockwise" ? 1.12 : -0.12)];
    return placeButton(
      "spin",
      place,
      { "aria-label": `Turn it ${action.direction}`, ...attributes },
      spinIcon(action.direction),
    );
  }

  /**
   * Shows every direction's outcome at once, since a touch screen has no hover. They do not overlap.
   * @param {Directed[]} actions
   */
  async function preview(actions) {
    const [asked, subject] = [match, picked];
    const answers = await Promise.all(actions.map(previews));
    const outcomes = answers.flatMap((events) => events?.[0] ?? []);
    if (match !== asked || picked !== subject || outcomes.length < actions.length) return;
    const shifts = outcomes.flatMap(({ type, data }) => (type === "die-moved" ? [data.die, ...data.pushed] : []));
    fill(
      previewLayer,
      shifts.map((shift) => previewMarker(shift, position().colours[shift.seat])),
    );
    fill(
      controls,
      h(
        "ul",
        { class: "outcomes", role: "status" },
        actions.map((action, index) =>
          h(
            "li",
            {},
            action.type === "move" ? arrowIcon(action.direction) : spinIcon(action.direction),
            outcomes[index].text,
          ),
        ),
      ),
    );
  }

  function draw() {
    fill(previewLayer);
    if (!match) {
      fill(layer);
      fill(controls);
      return;
    }
    const subjects = new Map(match.legal.map((action) => [subjectOf(action), action]));
    const chosen = match.legal
      .filter((action) => action.type !== "spawn")
      .filter((action) => subjectOf(action) === picked);
    const directions = chosen.map(directionButton);
    /** @param {HTMLElement} button */
    const covered = ({ dataset }) =>
      directions.some((button) => button.dataset.row === dataset.row && button.dataset.col === dataset.col);
    const others = [...subjects].filter(([subject, { type }]) => !picked || subject === picked || type === "move");
    const buttons = others.map(([, action]) => subjectButton(action)).filter((button) => !covered(button));
    fill(
      layer,
      buttons.flatMap((button) => (picked && button.dataset.subject === picked ? [button, directions] : [button])),
    );
    fill(controls, picked ? h("p", { class: "hint" }, "Choose a direction.") : hints(match, seat));
    if (chosen.length) preview(chosen);
  }

  /** @param {string | null} subject */
  function pick(subject) {
    const focus = subject ? "[data-direction]" : `[data-subject="${picked}"]`;
    picked = subject;
    draw();
    find(focus, layer)?.focus({ preventScroll: true });
  }

  /**
   * A press where no legal action lies. For a scorer it is an action all the same, which the rules then explain.
   * @param {MouseEvent} event
   */
  function pressedElsewhere({ offsetX, offsetY }) {
    if (!anyMove || !match) return pick(null);
    const { squares, dice } = position();
    const [row, col] = [offsetY, offsetX].map((at) => Math.floor((at * squares[0].length) / layer.offsetWidth));
    if (!picked && dice.some((die) => die.row === row && die.col === col)) return pick(`move ${row} ${col}`);
    if (!picked) return onAction({ type: "spawn", row, col });
    const directions = /** @type {Bump.Direction[]} */ (Object.keys(STEPS));
    const direction = directions.find((way) => picked === `move ${row - STEPS[way][0]} ${col - STEPS[way][1]}`);
    pick(null);
    if (direction)
      onAction({ type: "move", row: row - STEPS[direction][0], col: col - STEPS[direction][1], direction });
  }

  /**
   * Arrow keys move a die that is picked, and otherwise go to the nearest button that way.
   * @param {KeyboardEvent} event
   */
  function onkeydown(event) {
    if (event.key === "Escape") return pick(null);
    const direction = KEYS[event.key];
    if (!direction) return;
    event.preventDefault();
    if (picked?.startsWith("move")) return event.repeat || find(`[data-direction="${direction}"]`, layer)?.click();
    nearest($$("button", layer).map(placeOf), placeOf(targetOf(event)), direction)?.button.focus();
  }

  return {
    /**
     * Offers a match's legal actions, or none. A die stays picked through events that change no play, such as a dispute.
     * @param {Match<Bump.Game> | null} next
     */
    offer(next) {
      if (next?.play_version !== match?.play_version) picked = null;
      match = next;
      draw();
    },
  };
}
