// The verdict on a match's record in which nothing was found wrong: what holds, and what could not be checked.
import { after, weakenings } from "../signing/wording.js";
import { count, listed } from "../words.js";

/** @typedef {import("../signing/history.js").History} History */
/** @typedef {(seat: number) => string} NameOf */

const MAX_LISTED = 8;
/** @type {Record<string, string | undefined>} */
const RULINGS = { "set-result": "set the result", void: "voided the match", forfeit: "took a player out" };

/**
 * "212 rolls and 9 draws". In a game that this checker does not know, a draw of one in six counts as a roll only if
 * the match has no other kind.
 * @param {History} history
 * @param {HistoryStep[]} steps
 */
function chanceIn(history, steps) {
  const draws = steps.flatMap((step) => step.draws);
  const onlyDice = history.steps.every((step) => step.draws.every(([bound]) => bound === 6));
  const rolls = onlyDice ? draws.length : steps.reduce((sum, step) => sum + step.rolls, 0);
  const parts = [rolls && count(rolls, "roll"), draws.length > rolls && count(draws.length - rolls, "draw")];
  return { draws: draws.length, rolls, text: parts.filter(Boolean).join(" and ") };
}

/**
 * The actions that the reader's keys signed, or keys that those vouched for; and the first move for such a seat
 * that came later from some other key, or else the step that gave the seat that key.
 * @param {History} history
 * @param {import("./check.js").Evidence["holds"]} holds
 */
export function ownSteps({ steps }, holds) {
  const [vouchedFor, seats] = [new Set(), new Set()];
  /** @type {HistoryStep[]} */
  const own = [];
  /** @type {HistoryStep | undefined} */
  let foreign;
  /** @type {HistoryStep | undefined} */
  let takeover;
  for (const step of steps.filter(({ key, command }) => key && ["act", "seat-act"].includes(command.type))) {
    const { action, signature } = step.command;
    if (holds?.(step.key) || vouchedFor.has(step.key)) {
      seats.add(step.seat);
      if (signature) own.push(step);
      if (action?.type !== "seat-key") continue;
      if (signature) vouchedFor.add(action.key);
      else if (!holds?.(action.key ?? null)) takeover ??= step;
    } else if (seats.has(step.seat) && step.isMove) foreign ??= step;
  }
  return { own, foreign: foreign ?? takeover };
}

/** @param {HistoryStep[]} moves */
const numbered = (moves) =>
  moves.length > MAX_LISTED
    ? `${moves.length} moves, from move ${moves[0].move} on`
    : `move${moves.length > 1 ? "s" : ""} ${listed(moves.map(({ move }) => String(move)))}`;

/** @param {History} history @param {NameOf} nameOf @param {import("./check.js").Evidence["holds"]} holds */
function aboutMoves(history, nameOf, holds) {
  const mine = new Set(ownSteps(history, holds).own);
  const sent = history.steps.filter(({ isMove, command }) => isMove && command.type !== "judge-deadline");
  const theirs = sent.filter((step) => step.command.signature && !mine.has(step));
  const [own, others] = [sent.filter((step) => mine.has(step)).length, theirs.filter(({ vouched }) => vouched).length];
  const whose =
    own + others < sent.length ? `${others}${own ? " other" : ""}` : `${own ? "The other" : "All"} ${others}`;
  const sure = [
    own > 0 && (own === 1 ? "Your move is as you sent it." : `Your ${own} moves are as you sent them.`),
    others === 1 && `One${own ? " other" : ""} move is as its player's device signed it.`,
    others > 1 && `${whose} moves are as their players' devices signed them.`,
  ];
  const unvouched = history.seats.flatMap((_, seat) => {
    const moves = theirs.filter((step) => step.seat === seat && !step.vouched);
    const resigned = moves.some(({ command }) => command.action?.type === "resign")
      ? moves.length > 1
        ? ", among them a resignation"
        : ", a resignation"
      : "";
    return moves.length ? `Nothing shows that ${nameOf(seat)} sent ${numbered(moves)}${resigned}.` : [];
  });
  return { sure, unvouched };
}

/** @param {History} history @param {NameOf} nameOf */
function rulingsAndTimeouts(history, nameOf) {
  const { steps } = history;
  const sentences = history.notable.flatMap(({ type, data, version }) => {
    const { move = 0 } = history.stepAt(version) ?? {};
    const when = after(move);
    if (type === "ruling-made" && RULINGS[data.ruling]) return `An arbiter ${RULINGS[data.ruling]} ${when}.`;
    if (type === "seat-forfeited" && data.why !== "ruling")
      return `${nameOf(data.seat)} was taken out ${when}, for ${data.why === "left" ? "leaving" : "being away"}. That is the server's word.`;
    if (type !== "match-rewound") return [];
    const voided = steps.filter((step) => step.version > data.to_version && step.version < version);
    const [first, chance] = [(history.stepAt(data.to_version)?.move ?? 0) + 1, chanceIn(history, voided)];
    if (first > move) return `The match was rewound ${when}, which took back no move.`;
    const moves = first === move ? `Move ${move} was` : `Moves ${first} to ${move} were`;
    const how = history.stepAt(version)?.command.type === "rule" ? "rewound by an arbiter" : "taken back";
    return `${moves} ${how}, and ${first === move ? "does" : "do"} not count.${chance.draws ? ` That voided ${chance.text}.` : ""}`;
  });
  const timeouts = history.seats.flatMap((_, seat) => {
    const moves = steps.filter((step) => step.isMove && step.seat === seat && step.command.type === "judge-deadline");
    return moves.length ? `The server says that ${nameOf(seat)} ran out of time in ${numbered(moves)}.` : [];
  });
  return [...sentences, ...timeouts];
}

/** @param {History} history @param {import("./check.js").Evidence} evidence */
function fromThisDevice(history, { lost = [], unrecorded = [], seen }) {
  const signatures = new Set(history.steps.map(({ command }) => command.signature));
  const missing = unrecorded.filter(
    ({ signature, version }) => !signatures.has(signature) && version < history.version,
  );
  return [
    seen !== undefined &&
      seen.version > history.version &&
      "This file stops before the last that this device saw. Save the record again.",
    ...lost.map(
      (gone) => `This device saw a history that is gone, up to move ${gone.seen.move ?? 0}. You chose to play on.`,
    ),
    ...missing.map(
      ({ version, link }) =>
        `A move that you sent ${after(history.stepAt(version)?.move)} is not in the record. It came too late, or the server ignored it.` +
        (link ? " With it the server could foresee the rolls of your next move." : ""),
    ),
  ];
}

/**
 * @param {History} history
 * @param {NameOf} nameOf
 * @param {import("./check.js").Evidence} evidence
 * @param {boolean} entropyLeftOut
 * @returns {import("./check.js").Verdict}
 */
export function findings(history, nameOf, evidence, entropyLeftOut) {
  const { ended, seats, terms, steps, concealed } = history;
  const drawing = steps.filter((step) => step.draws.length);
  const fair = chanceIn(history, drawing.slice(0, history.derivedSteps));
  const unchecked = chanceIn(history, drawing.slice(history.derivedSteps));
  const { sure, unvouched } = aboutMoves(history, nameOf, evidence.holds);
  const held = [...(evidence.chosen ?? []), ...(evidence.receipts ?? [])].filter(
    ({ version }) => version <= history.version,
  );
  const receipts = new Set(held.map(({ hash }) => hash)).size;
  const answer = [
    ...sure,
    fair.draws > 0 && (fair.draws === 1 ? `The ${fair.text.slice(2)} was fair.` : `All ${fair.text} were fair.`),
    receipts > 0 &&
      `The ${concealed ? "history" : "record"} holds your ${receipts > 1 ? `${receipts} receipts` : "receipt"}.`,
    !concealed && !receipts && "Nothing in the record was changed since the server signed it.",
  ].filter((each) => each !== false);
  const shared = seats.some(({ entropy, link }) => entropy || link);
  const typed = terms.scoresheet?.chance === "typed";
  const warnings = [
    !ended && "The match is not over.",
    concealed &&
      "Hands are hidden until it ends. Until then there is no record, and the deal and the others' moves cannot be checked.",
    unchecked.draws > 0 && `${unchecked.text} cannot be checked until it ends, when the server shows its seed.`,
    terms.scoresheet && `One person entered every move${typed ? ", die and card" : ""}, so they are the scorer's word.`,
    terms.start &&
      `Play began from a position that ${terms.start.origin ? "is said to come from another match" : "was set up"}. How that came about is not checked.`,
    drawing.length > 0 && !shared && "No player had a share in the dice, so the server alone could have chosen them.",
    entropyLeftOut && "This device offered a share in the dice that is not in the record.",
    ...fromThisDevice(history, evidence),
    ...weakenings(history, nameOf).map(({ text }) => text),
    ...unvouched,
    ...rulingsAndTimeouts(history, nameOf),
  ].filter((each) => typeof each === "string");
  const bots = seats.flatMap(({ builtIn }, seat) => (builtIn ? [nameOf(seat)] : []));
  const trusted = [
    !terms.signed &&
      !terms.scoresheet &&
      "Who sent each move. Nothing was signed in this match, so that is the server's word.",
    terms.signed &&
      bots.length > 0 &&
      `Whether the server played fairly for ${listed(bots)}. Its own bots have no key, and no share in the dice.`,
    drawing.length > 0 &&
      (seats.some(({ link }) => link)
        ? "Whether the server told anybody a roll early. It knew each only from the last move that carried a share."
        : "Whether the server told anybody the rolls. It knew them in advance."),
    terms.hidden && "Whether the server showed anybody a hand. It sees them all.",
    "The times, and whose names these are.",
  ].filter((each) => typeof each === "string");
  const fairly =
    fair.rolls && shared ? "The dice were fair" : typed ? "The scoresheet is whole" : "Nothing was tampered with";
  const title = !ended ? "Nothing is wrong so far" : warnings.length ? `${fairly}, but note this` : fairly;
  return {
    outcome: warnings.length ? "partial" : "good",
    title: unvouched.length ? "Some moves may not be their player's" : title,
    answer: answer.length ? answer : ["All that this device could check is in order."],
    warnings,
    trusted,
  };
}
