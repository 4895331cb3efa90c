// Draws Shape Up, on whichever board the match's options hold.
import {
  $,
  capitalise,
  fill,
  find,
  h,
  motionIsOff,
  required,
  seatColour,
  seatName,
  sleep,
  svg,
  targetOf,
  translate,
  travel,
  tween,
} from "turnlog/board";
import { ICONS, inline, piece, shape, youFlag } from "./art.js";
import { drawChoices, drawWaiting } from "./choices.js";
import { drawTrack, layOut } from "./track.js";
import { createTray } from "./tray.js";
import { KINDS, questionWording, recap, SPECIALS, TOKEN_NAMES } from "./wording.js";

export const needsOptions = true;

const NO_PAUSE_AFTER = ["question-asked", "shop-opened", "turn-ended", "turn-started", "piece-walked"];
const TOKENS = /** @type {ShapeUp.Token[]} */ (Object.keys(TOKEN_NAMES));
/** @type {Record<string, string>} */
const TASKS = { setup: "set up", roll: "roll the dice", shop: "shop, or end the turn", question: "a question for you" };

/** @param {ShapeUp.Event} event @returns {ShapeUp.Move[]} */
export function movesIn({ type, data }) {
  if (type === "pieces-shifted") return data.moves;
  if (type === "pieces-swapped") return [data, { seat: data.target, from: data.to, to: data.from }];
  return type === "piece-walked" || type === "piece-jumped" || type === "piece-bopped" ? [data] : [];
}

/** @param {HTMLElement} element @param {BoardSettings<ShapeUp.Game>} settings @returns {Board<ShapeUp.Game>} */
export function createBoard(element, settings) {
  const { play } = settings;
  const { spaces } = required(settings.options, "the match's options").board;
  const layout = layOut(spaces, !settings.small && innerWidth < 520);
  const [track, extras, pieceLayer] = ["track", "extras", "pieces"].map((name) => svg("g", { class: name }));
  const picture = svg(
    "svg",
    { class: "shape-art", viewBox: `0 0 ${layout.width} ${layout.height}`, role: "img" },
    track,
    extras,
    pieceLayer,
  );
  /** @type {Mark} */
  const mark = (seat) => inline(piece(seat, position.players[seat].shape), position.players[seat].shape, 43);
  const tray = settings.small || settings.tray === false ? null : createTray(mark);
  /** @type {ShapeUp.Position} */
  let position;
  let specialsDrawn = "";
  /** @type {{ space: number | null, point?: Point, node: SVGElement }[]} */
  let pieces = [];
  element.style.setProperty("--aspect", String(layout.width / layout.height));
  fill(element, picture, tray?.element);
  track.addEventListener("click", (event) => {
    const space = targetOf(event).closest(".space");
    if (space) tray?.explain(find("title", space)?.textContent ?? "");
  });

  /**
   * Pieces that share a space stand in a ring on it.
   * @param {number} seat
   * @param {number} space
   */
  function placeOf(seat, space) {
    const [x, y] = layout.centre(space);
    const sharing = pieces.filter((other) => other.space === space);
    const angle = (2 * Math.PI * sharing.indexOf(pieces[seat])) / sharing.length - (3 * Math.PI) / 4;
    const radius = sharing.length > 1 ? 24 : 0;
    return { point: [x + radius * Math.cos(angle), y + radius * Math.sin(angle)], scale: radius ? 0.66 : 1 };
  }

  function placePieces() {
    pieces.forEach((each, seat) => {
      each.node.style.display = each.space === null ? "none" : "";
      if (each.space === null) return;
      const { point, scale } = placeOf(seat, each.space);
      $(".piece", each.node).style.scale = String(scale);
      find(".you-flag", each.node)?.classList.toggle("below", point[1] < 100);
      if (each.point && String(each.point) !== String(point)) travel(each.node, [each.point, point], 350);
      else each.node.style.transform = translate(point);
      each.point = point;
    });
  }

  /** @param {ShapeUp.Action[]} offered @param {number} [atStake] The space that an answer would lead to. */
  function drawExtras(offered, atStake) {
    const superDefenseSpace = position.super_defense?.space;
    const choices = offered.filter((action) => action.type === "choose").filter((action) => action.prompt === "space");
    fill(
      extras,
      superDefenseSpace != null &&
        svg(
          "g",
          { transform: `translate(${layout.centre(superDefenseSpace)}) translate(22 -20)` },
          ICONS.super_defense(),
        ),
      atStake !== undefined &&
        svg("circle", { class: "at-stake", r: 56, transform: `translate(${layout.centre(atStake)})` }),
      choices.map((action) =>
        svg("circle", {
          class: "choosable",
          r: 56,
          transform: `translate(${layout.centre(Number(action.option))})`,
          onclick: () => play?.onAction(action),
        }),
      ),
    );
  }

  /** @param {ShapeUp.Move} move @param {boolean} walking @param {number} pace */
  function move({ seat, from, to }, walking, pace) {
    const moving = pieces[seat];
    const start = moving.point ?? layout.centre(from);
    const end = layout.centre(to);
    const steps = Array.from({ length: Math.abs(to - from) }, (_, n) =>
      layout.centre(from + Math.sign(to - from) * (n + 1)),
    );
    Object.assign(moving, { space: to, point: end });
    pieceLayer.append(moving.node);
    const leap = [start, [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2 - 60], end];
    return walking
      ? travel(moving.node, [start, ...steps], Math.min(1100, 150 + 85 * steps.length) * pace, "linear")
      : travel(moving.node, leap, 650 * pace);
  }

  /** @param {number} seat @param {string} words @param {number} pace */
  function floatText(seat, words, pace) {
    const [x, y] = pieces[seat].point ?? [0, 0];
    const note = svg("text", { class: "floating", x, y: Math.max(y, 90) - 30 }, words);
    pieceLayer.append(note);
    tween(note, { translate: ["0 0", "0 -30px"], opacity: [1, 1, 0] }, 700 * pace).then(() => note.remove());
  }

  return {
    show(match, { playing, events } = {}) {
      position = match.position;
      const specials = JSON.stringify(position.specials);
      if (specials !== specialsDrawn) fill(track, drawTrack(spaces, position.specials, layout));
      specialsDrawn = specials;
      pieces = position.players.map(({ shape, space }, seat) => ({
        space,
        point: pieces[seat]?.point,
        node: svg(
          "g",
          { class: match.to_act.includes(seat) && "acting" },
          piece(seat, shape),
          seat === settings.seat && youFlag(),
        ),
      }));
      fill(
        pieceLayer,
        pieces.map(({ node }) => node),
      );
      if (settings.seat != null) pieceLayer.append(pieces[settings.seat].node);
      placePieces();
      const described = pieces.flatMap(({ space }, seat) =>
        space === null ? [] : [`${seatName(match, seat)} on ${space}`],
      );
      picture.setAttribute(
        "aria-label",
        `The track, with its goal on space ${spaces.length - 1}: ${described.join(", ")}.`,
      );
      const asked = playing && position.question ? questionWording(match, position.question, spaces) : null;
      drawExtras(playing ? match.legal : [], asked?.space);
      tray?.show(events);
      if (play) fill(play.controls, playing ? drawChoices(match, spaces, mark, play) : drawWaiting(match));
    },

    /** Each event stays long enough for its sentence to be read. */
    async animate(event, pace = 1) {
      const { type, data } = event;
      if (play) fill(play.controls);
      drawExtras([]);
      if (type === "coins-gained" || type === "coins-paid")
        floatText(data.seat, `${type === "coins-paid" ? "−" : "+"}${data.coins}`, pace);
      await Promise.all([
        tray?.animate(event, pace),
        ...movesIn(event).map((each) => move(each, type === "piece-walked", pace)),
      ]);
      placePieces();
      if (!motionIsOff() && !NO_PAUSE_AFTER.includes(type))
        await sleep((type === "card-drawn" ? 1500 : type === "dice-rolled" ? 250 : 500) * pace);
    },

    mark,
    colour: seatColour,
    recap,
    task: (seat) =>
      position.phase === "question" && position.turn !== seat ? "a question, out of turn" : TASKS[position.phase],

    holdings(seat) {
      const player = position.players[seat];
      /** @param {Child} icon @param {string} name @param {Child} [amount] */
      const held = (icon, name, amount) => h("span", { class: "held", title: name }, inline(icon, name), amount);
      return [
        player.space !== null &&
          h(
            "span",
            { class: "held" },
            h("span", { class: "desktop-only" }, "Space"),
            h("span", { class: "phone-only" }, "On"),
            `\u00a0${player.space}`,
          ),
        held(ICONS.coins(), "Coins", player.coins),
        TOKENS.map(
          (token) => player[token] > 0 && held(ICONS[token](), TOKEN_NAMES[token], player[token] > 1 && player[token]),
        ),
        position.super_defense?.seat === seat && held(ICONS.super_defense(), "Super Defense"),
      ];
    },

    legend() {
      /** @param {Child} icon @param {string} name @param {string} meaning @returns {LegendEntry} */
      const entry = (icon, name, meaning) => [inline(icon, null, 42), name, meaning];
      return [
        entry(ICONS.coins(2), "Coins", "are yours when you land there."),
        entry(ICONS.card("white"), "A white card", "is drawn when you land there."),
        entry(ICONS.card("black"), "A black card", "comes from the other pile."),
        entry(ICONS.shortcut(), "The shortcut", KINDS.shortcut),
        entry(ICONS.bridge(), "The bridge", KINDS.bridge),
        entry(ICONS.toll(10), "A toll", KINDS.danger),
        entry(ICONS.goal(), "The goal", KINDS.goal),
        entry(ICONS.defense(), "Defense", "costs 4, and resists one bop, attack or harmful card."),
        entry(ICONS["2x"](), "2x", "costs 5, and lets you roll twice."),
        entry(ICONS.attack(), "Attack", "costs 6, and swaps your place with another player's."),
        entry(ICONS.skip(), "Skip", "costs you your next turn."),
        entry(ICONS.super_defense(), "Super Defense", "keeps its holder from all harm. Double ones take it."),
        ...Object.entries(SPECIALS).map(([name, { does }]) => entry(shape(name), `The ${capitalise(name)}`, does)),
      ];
    },
  };
}
