// Faults and weakenings in a player's words.
import { listed } from "../words.js";

/**
 * Each takes the place, such as "Ada's move 12", and the roll there, such as "Ada's roll in move 12".
 * @satisfies {Record<string, (place: string, roll: string) => string>}
 */
export const FAULTS = {
  changed: (place) => `${place} was changed after it was recorded.`,
  "changed-roll": (_, roll) => `${roll} was changed after it was recorded.`,
  gap: (place) => `Something was dropped, added or moved at ${place}.`,
  malformed: (place) => `${place} is not recorded as an honest server records it.`,
  dice: (_, roll) => `${roll} is not what fair dice gave.`,
  seed: (place) => `At ${place}, the server did not keep to the secret seed of its dice.`,
  unrevealed: () => "The match ended, and the server kept the seed of its dice back.",
  stranger: (place) => `${place} was sent by somebody who has no seat.`,
  unsigned: (place) => `${place} has no signature from that player's device.`,
  forged: (place) => `${place} is not what that player's device signed, or what came before it was changed.`,
  replayed: (place) => `${place} uses an old signature again.`,
  mismatch: (place) => `${place} is recorded as something other than what was sent.`,
  link: (place) => `${place} does not carry that player's true share in the dice.`,
  "late-chance": (place) => `At ${place}, a share in the dice was changed in mid-play.`,
  early: (place) => `At ${place}, play went ahead before everybody had a share in the dice.`,
  key: (place) => `At ${place}, a seat got a key that others could sign with.`,
  taken: (place) => `At ${place}, a seat that was taken was given away.`,
  swapped: () => "Your seat does not have the key and the share in the dice that this device gave it.",
  "no-such-key": () => "No seat of this match has had the key that you gave.",
  lost: () => "The history lacks something that you saw, signed or have a receipt for.",
  misshown: (place) => `At ${place}, you were shown something other than what the record says.`,
  "taken-over": (place) =>
    `${place} came from another device, which yours did not vouch for. If that was not you, somebody played in your name.`,
  rules: (place) => `${place} breaks the rules.`,
};

/**
 * "Ada's move 12", "a step after move 12" or "the set-up".
 * @param {HistoryStep | undefined} step
 * @param {(seat: number) => string} nameOf
 */
function placeOf(step, nameOf) {
  const whose = step && step.seat >= 0 ? `${nameOf(step.seat)}'s` : null;
  if (step?.isMove) return [whose, "move", step.move].filter(Boolean).join(" ");
  return step?.move ? `${whose ?? "a"} step after move ${step.move}` : `${whose ? `${whose} part of ` : ""}the set-up`;
}

/**
 * @param {HistoryFault} fault
 * @param {import("./history.js").History} history
 * @param {(seat: number) => string} nameOf
 */
export function faultText({ kind, version }, history, nameOf) {
  const step = history.stepAt(version);
  const place = placeOf(step, nameOf);
  const own = step?.isMove && step.seat >= 0 && `${nameOf(step.seat)}'s roll in move ${step.move}`;
  const text = FAULTS[kind](place, own || `a roll in ${step?.move ? place : "the set-up"}`);
  return text.replace(/^(a|the|move) /, (word) => word[0].toUpperCase() + word.slice(1));
}

/** @param {number | undefined} move The last by then. */
export const after = (move) => (move ? `after move ${move}` : "before the first move");

/**
 * What makes a signed match less sure than it could be, oldest first.
 * @param {import("./history.js").History} history
 * @param {(seat: number) => string} nameOf
 * @returns {{ version: number, text: string }[]}
 */
export function weakenings(history, nameOf) {
  const { seats, notable, terms } = history;
  /** @param {Envelope} event */
  function sentence({ type, data, version }) {
    const [name, when] = [seats[data?.seat] && nameOf(data.seat), after(history.stepAt(version)?.move)];
    if (type === "seat-key-replaced" && data.vouched)
      return `${name} changed key ${when}, and the old device vouched for it. That ended their share in the dice.`;
    if (type === "seat-key-replaced")
      return `${name} changed device ${when}, without the old one. Only the server says that it is still them, and their share in the dice ended.`;
    if (type === "seat-chain-lapsed") return `${name} was away ${when}, and lost their share in the dice.`;
    if (type === "seat-code-issued") return `The admin issued a code that signs in as ${name}, ${when}.`;
    if (type === "seed-committed" && data?.why === "restored")
      return `The server says that it was restored from a backup ${when}. That drops any later moves, and changes the dice.`;
    return "";
  }
  /** @param {(seat: SeatHistory) => unknown} test @param {string} text */
  function about(test, text) {
    const names = seats.flatMap((seat, number) => (terms.signed && seat.player && test(seat) ? [nameOf(number)] : []));
    return { version: 0, text: names.length ? `${listed(names)} ${text}` : "" };
  }
  return [
    about(
      ({ firstKey, builtIn }) => !firstKey && !builtIn,
      "joined with no key, so those moves are the server's word.",
    ),
    about(({ firstKey, firstChain }) => firstKey && !firstChain, "joined with no share in the dice."),
    ...notable.map((event) => ({ version: event.version, text: sentence(event) })),
  ].filter(({ text }) => text);
}
