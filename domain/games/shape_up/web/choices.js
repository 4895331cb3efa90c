// A button for each of Shape Up's legal actions, saying what it does, under the question that they answer.
import { capitalise, count, fill, find, h, seatName } from "turnlog/board";
import { ICONS, inline, shape } from "./art.js";
import { questionWording, SPECIALS, TOKEN_NAMES, TOKEN_USES } from "./wording.js";

/** @type {ShapeUp.Token[]} */
const FOR_SALE = ["defense", "2x", "attack"];

/** @param {Child} label @param {Child} effect @param {() => void} onclick @param {string} [kind] */
const choice = (label, effect, onclick, kind) =>
  h("button", { type: "button", class: kind, onclick }, h("span", {}, label), effect && h("small", {}, effect));

/** @param {ShapeUp.Token} token */
const tokenLabel = (token) => [inline(ICONS[token]()), TOKEN_NAMES[token]];

/**
 * @param {Match<ShapeUp.Game>} match
 * @param {ShapeUp.Space[]} spaces
 * @param {Mark} mark
 * @param {PlaySettings<ShapeUp.Game>} play
 */
export function drawChoices(match, spaces, mark, { onAction, previews, anyMove }) {
  const { question, phase, players, turn } = match.position;
  const row = h("div", { class: "row" });

  /** @param {number} seat @param {ShapeUp.Action} action */
  const rival = (seat, action) =>
    choice([mark(seat), seatName(match, seat)], `on space ${players[seat].space}`, () => onAction(action));

  /** @param {ShapeUp.Choice} action @param {ReturnType<typeof questionWording>} wording */
  function answer(action, wording) {
    const { prompt, option } = action;
    const send = () => onAction(action);
    if (prompt === "target") return rival(Number(option), action);
    if (prompt === "shape" || prompt === "special")
      return choice([inline(shape(option)), capitalise(option)], prompt === "shape" && SPECIALS[option].own, send);
    if (prompt === "token") {
      const token = /** @type {ShapeUp.Token} */ (option);
      return choice(tokenLabel(token), TOKEN_USES[token], send);
    }
    if (option === "yes" || option === "no") return choice(capitalise(option), wording[option], send);
    return choice(prompt === "space" ? `Space ${option}` : option, null, send, prompt);
  }

  /** @param {ShapeUp.Trade} action */
  function trade(action) {
    const [price, buying] = [h("span"), action.type === "buy"];
    previews(action).then((events) => {
      const made = events?.[0];
      if (made?.type === "token-bought" || made?.type === "token-sold")
        fill(price, buying ? "−" : "+", made.data.coins, inline(ICONS.coins(), "coins"), " ");
    });
    const label = `${capitalise(action.type)} ${TOKEN_NAMES[action.token]}`;
    return choice(label, [price, buying && TOKEN_USES[action.token]], () => onAction(action));
  }

  /** For a scorer, whom the rules then tell why it cannot be bought. @param {ShapeUp.Token} token */
  const refusedPurchase = (token) =>
    !match.legal.some((action) => action.type === "buy" && action.token === token) &&
    choice(`Buy ${TOKEN_NAMES[token]}`, null, () => onAction({ type: "buy", token }), "muted");

  /** Selling and attacking take a second press, so that the shop fits two rows. @param {Child} [buttons] */
  function showShop(buttons) {
    const hadFocus = row.contains(document.activeElement);
    const sales = match.legal.flatMap((action) => (action.type === "sell" ? [trade(action)] : []));
    const attacks = match.legal.flatMap((action) => (action.type === "attack" ? [rival(action.target, action)] : []));
    fill(
      row,
      buttons
        ? [buttons, choice("Back", null, () => showShop())]
        : [
            choice("End turn", null, () => onAction({ type: "end_turn" }), "primary"),
            attacks.length > 0 && choice("Attack…", TOKEN_USES.attack, () => showShop(attacks)),
            sales.length > 0 && choice("Sell…", "a token, for coins", () => showShop(sales)),
            match.legal.map((action) => action.type === "buy" && trade(action)),
            anyMove && FOR_SALE.map(refusedPurchase),
          ],
    );
    if (hadFocus) find("button", row)?.focus({ preventScroll: true });
  }

  /** @param {ShapeUp.Action} action */
  const roll = (action) =>
    action.type === "roll" && action.use_2x
      ? choice("Spend a 2x", "roll twice, and walk both", () => onAction(action))
      : choice("Roll", "and walk that far", () => onAction(action), "primary");

  if (question) {
    const wording = questionWording(match, question, spaces);
    fill(
      row,
      match.legal.map((action) => action.type === "choose" && answer(action, wording)),
    );
    const text = h("p", { id: "question" }, wording.text);
    return h("div", { class: "offer question", role: "group", "aria-labelledby": "question" }, text, row);
  }
  if (phase === "shop") showShop();
  else fill(row, match.legal.map(roll));
  const { space, coins } = players[turn];
  const hint =
    phase === "shop"
      ? `You have ${count(coins, "coin")}. ${coins < 4 ? "Tokens cost 4 to 6." : "Buy tokens, or save for the tolls."}`
      : `${count(spaces.length - 1 - (space ?? 0), "space")} to the goal. Press any space to see what it does.`;
  return h("div", { class: "offer", role: "group", "aria-label": "Your moves" }, h("p", { class: "hint" }, hint), row);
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
