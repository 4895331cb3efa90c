// A button for each of Shape Up's legal actions, under the question that they answer.
import { capitalise, count, h, seatName } from "turnlog/board";
import { ICONS, inline, shape } from "./art.js";

export const TOKEN_NAMES = { defense: "Defense", attack: "Attack", "2x": "2x", skip: "Skip" };

/** @param {ShapeUp.Choice} choice @param {Match} match @param {Mark} mark */
function answer({ prompt, option }, match, mark) {
  if (prompt === "shape" || prompt === "special") return [inline(shape(option)), capitalise(option)];
  if (prompt === "target") return [mark(Number(option)), seatName(match, Number(option))];
  if (prompt === "token") {
    const token = /** @type {ShapeUp.Token} */ (option);
    return [inline(ICONS[token]()), TOKEN_NAMES[token]];
  }
  return prompt === "space" ? `Space ${option}` : capitalise(option);
}

/** @param {ShapeUp.Action} action @param {Match} match @param {Mark} mark */
function label(action, match, mark) {
  if (action.type === "choose") return answer(action, match, mark);
  if (action.type === "roll") return action.use_2x ? [inline(ICONS["2x"]()), "Spend a 2x, and roll twice"] : "Roll";
  if (action.type === "attack") return [inline(ICONS.attack()), `Attack ${seatName(match, action.target)}`];
  if (action.type === "end_turn") return "End turn";
  return `${capitalise(action.type)} ${TOKEN_NAMES[action.token]}`;
}

/** @param {Match<ShapeUp.Game>} match @param {Mark} mark @param {PlaySettings<ShapeUp.Game>} play */
export function drawChoices(match, mark, { onAction, previews }) {
  const { question, phase, players } = match.position;
  const buttons = match.legal.map((action, index) => {
    const main = !question && index === 0;
    const button = h(
      "button",
      { type: "button", class: main && "primary", onclick: () => onAction(action) },
      label(action, match, mark),
    );
    if (action.type === "buy" || action.type === "sell") {
      const price = h("small");
      button.append(price);
      previews(action).then((events) => {
        const trade = events?.[0];
        if (trade?.type === "token-bought") price.append(`−${count(trade.data.coins, "coin")}`);
        if (trade?.type === "token-sold") price.append(`+${count(trade.data.coins, "coin")}`);
      });
    }
    return button;
  });
  const named = question ? { "aria-labelledby": "question" } : { "aria-label": "Your moves" };
  return h(
    "div",
    { class: `offer ${question ? "question" : phase}`, role: "group", ...named },
    question && h("p", { id: "question" }, question.text),
    h("div", { class: "row" }, buttons),
    phase !== "setup" &&
      phase !== "roll" &&
      h("span", { class: "hint" }, `You have ${count(players[match.to_act[0]].coins, "coin")}.`),
  );
}

/** @param {Match<ShapeUp.Game>} match */
export function drawWaiting(match) {
  const { question } = match.position;
  return (
    question &&
    match.status === "running" &&
    h("p", { class: "hint" }, `${seatName(match, question.seat)} is asked: ${question.text}`)
  );
}
