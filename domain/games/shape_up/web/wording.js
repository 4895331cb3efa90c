// What Shape Up's spaces, tokens and questions mean, in the few words that a phone has room for.
import { capitalise, count, seatName } from "turnlog/board";

export const TOKEN_NAMES = { defense: "Defense", attack: "Attack", "2x": "2x", skip: "Skip" };
export const TOKEN_USES = {
  defense: "resists a bop",
  attack: "swaps places",
  "2x": "rolls twice",
  skip: "costs a turn",
};

/** @type {Record<string, { does: string, own: string }>} What each Special does, and does better for its own shape. */
export const SPECIALS = {
  cylinder: { does: "gives a Defense or Attack token, and you walk 3.", own: "walk up to 8" },
  triangle: { does: "gives 2 coins, and the others move back 3.", own: "take 6 coins" },
  cube: { does: "rolls a die: 1 to 3 in coins, or 4 to 6 in steps.", own: "coins and steps" },
  trapezoid: { does: "gives a 2x token, and you walk 2.", own: "4 coins, walk 6" },
  rhombus: { does: "sends the last player to the lead, and each other back a place.", own: "may stay put" },
  rectangle: { does: "rolls a die to send you to another Special. A 1 costs a turn.", own: "may roll again" },
};

export const KINDS = {
  shortcut: "lets you pay 2 coins to follow the dotted path.",
  bridge: "takes 9 steps to get past.",
  danger: "costs these coins to land on, or sends you far back.",
  goal: "wins, but only with the exact roll.",
};

/** @param {ShapeUp.Space[]} spaces @param {number} number */
export const tollOn = (spaces, number) => (number === spaces.length - 2 ? 15 : 10);

/** @param {ShapeUp.Space[]} spaces @param {number} number @param {string} [special] */
export function spaceText(spaces, number, special) {
  const { kind = "plain", coins, card, to } = spaces[number];
  const kinds = {
    plain: "",
    start: "The start.",
    special: special ? `The ${capitalise(special)} ${SPECIALS[special].does}` : "A place for a Special.",
    shortcut: `Pay 2 coins to take the shortcut to space ${to}.`,
    bridge: `The bridge ${KINDS.bridge}`,
    danger: `A toll: pay ${tollOn(spaces, number)} coins, or go far back.`,
    goal: `The goal ${KINDS.goal}`,
  };
  const parts = [kinds[kind], coins && `Take ${count(coins, "coin")}.`, card && `Draw a ${card} card.`];
  return `Space ${number}. ${parts.filter(Boolean).join(" ") || "Nothing happens here."}`;
}

/**
 * The open question, what each of its answers brings, and the space that one of them leads to.
 * @param {Match<ShapeUp.Game>} match
 * @param {ShapeUp.Question} question
 * @param {ShapeUp.Space[]} spaces
 * @returns {{ text: string, yes?: string, no?: string, space?: number }}
 */
export function questionWording(match, { seat, text, matter }, spaces) {
  const { players } = match.position;
  const [here, there] = [players[seat].space ?? 0, players[matter.rival ?? seat].space ?? 0];
  const rival = seatName(match, matter.rival ?? seat);
  const back = spaces.findIndex(({ zone }) => zone === Math.max(0, spaces[here].zone - 1));
  const bopped = { no: `Bopped back to space ${back}`, space: back };
  switch (matter.kind) {
    case "defend-space":
      return {
        text: `${rival} lands on your space. Spend your Defense token?`,
        yes: "Stay, unless they duel and win",
        ...bopped,
      };
    case "contest-space":
      return {
        text: `${rival} defends the space. Spend your Defense token?`,
        yes: "Duel: the higher die stays",
        ...bopped,
      };
    case "defend-attack":
      return {
        text: `${rival} attacks you. Spend your Defense token?`,
        yes: "Duel: swap only if you lose",
        no: `Swapped from space ${here} to ${there}`,
        space: there,
      };
    case "defend-harm":
      return { text, yes: "Spend it, and be spared", no: "Keep it, and take the harm" };
    case "toll":
      return {
        text: `A toll. Pay ${matter.coins} coins to stay here?`,
        yes: `Pay ${matter.coins} coins`,
        no: `Back to space ${matter.back_to}`,
        space: matter.back_to,
      };
    case "shortcut-in-passing":
    case "shortcut-on-landing":
      return { text, yes: "Take the shortcut", no: "Keep the coins", space: matter.to };
    case "rhombus-stay":
      return { text, yes: `Stay on space ${here}`, no: "Shift with the others" };
    case "which-shape":
      return { text: "Pick a shape. Its Special does more for you:" };
    default:
      return { text };
  }
}

/** @type {NonNullable<Board<ShapeUp.Game>["recap"]>} */
export function recap({ type, data }, seat, match) {
  if (type === "pieces-shifted") {
    const own = data.moves.find((move) => move.seat === seat);
    return own ? `The Rhombus shifted you from space ${own.from} to ${own.to}.` : null;
  }
  if (type === "pieces-swapped" && data.target === seat)
    return `${seatName(match, data.seat)} swapped you from space ${data.to} to ${data.from}.`;
  if (type === "super-defense-taken" && data.holder === seat)
    return `${seatName(match, data.seat)} took your Super Defense.`;
  if (!("seat" in data) || data.seat !== seat) return null;
  switch (type) {
    case "piece-bopped":
      return `${seatName(match, data.by)} bopped you from space ${data.from} to ${data.to}.`;
    case "piece-walked":
    case "piece-jumped":
      return `You were sent ${data.to < data.from ? "back" : "on"} from space ${data.from} to ${data.to}.`;
    case "coins-gained":
    case "coins-paid":
      return `You ${type === "coins-paid" ? "lost" : "gained"} ${count(data.coins, "coin")}.`;
    case "token-gained":
    case "token-spent":
      return `You ${type === "token-spent" ? "spent" : "gained"} one ${TOKEN_NAMES[data.token]} token.`;
    case "turn-skipped":
      return "A Skip token cost you a turn.";
    default:
      return null;
  }
}
