// The move that a scorer is entering: its action, then its dice and cards one by one, until the rules have them all.
// It is kept on the device, and each attempt goes through the outbox.

/**
 * @typedef {object} Draft
 * @property {Action} action
 * @property {number} seat
 * @property {number} version The match's, when the action was chosen.
 * @property {(number | string)[]} typed Faces and cards' ids, in the order in which they were asked for.
 * @property {Need[]} asked What each of those answered, then what is wanted now, if that is known.
 */

/**
 * @param {Pick<Match, "id">} match
 * @param {object} needs
 * @param {Pick<typeof import("../outbox/index.js").outbox, "get" | "put" | "discard">} needs.outbox
 * @param {{ load: () => unknown, save: (draft: Draft | null) => void }} needs.storage
 * @param {Pick<NewOutboxEntry, "title" | "page">} needs.label
 */
export function createEntry({ id }, { outbox, storage, label }) {
  const slot = `match:${id}`;
  let draft = /** @type {Draft | null} */ (storage.load() ?? null);

  /** @param {Draft | null} next */
  function keep(next) {
    draft = next;
    storage.save(next);
  }

  /** @param {string} route @param {Fields} body @param {string} typed */
  const put = (route, body, typed) =>
    outbox.put({ slot, kind: "move", method: "POST", path: `/v1/matches/${id}/${route}`, body, typed, ...label });

  /** @param {Draft} sent */
  function send({ action, seat, version, typed }) {
    const dice = typed.filter((each) => typeof each === "number");
    const cards = typed.filter((each) => typeof each === "string");
    const words = [action.type.replace(/[-_]/g, " "), ...dice].join(" ");
    put("commands", { action, expected_version: version, seat, dice, cards }, words);
  }

  const isSending = () => Boolean(outbox.get(slot));
  const need = () => (draft && !isSending() && draft.asked[draft.typed.length]) || null;

  return {
    slot,
    isSending,
    need,
    hasDraft: () => draft !== null,
    /** The first die of a pair, while the second is wanted. */
    firstOfPair: () => (draft?.asked[draft.typed.length - 1]?.count === 2 ? Number(draft.typed.at(-1)) : null),

    /** With `first`, what it needs is known, and nothing is sent yet. @param {Omit<Draft, "typed" | "asked">} move @param {Need} [first] */
    begin(move, first) {
      if (isSending()) return;
      const fresh = { ...move, typed: [], asked: first ? [first] : [] };
      keep(fresh);
      if (!first) send(fresh);
    },

    /** @param {number | string} outcome */
    type(outcome) {
      const wanted = need();
      if (!draft || !wanted) return;
      const more = wanted.count > 1 ? [{ ...wanted, count: wanted.count - 1 }] : [];
      const next = { ...draft, typed: [...draft.typed, outcome], asked: [...draft.asked, ...more] };
      keep(next);
      if (!more.length) send(next);
    },

    /** Takes back the last thing that was entered: a die or card, an unfinished action, or else a move. @param {number} version */
    undo(version) {
      if (isSending()) return;
      if (!draft) put("undo", { expected_version: version }, "undo");
      else if (!draft.typed.length) keep(null);
      else keep({ ...draft, typed: draft.typed.slice(0, -1), asked: draft.asked.slice(0, draft.typed.length) });
    },

    /**
     * Takes in what became of the last attempt, given the newest match. Returns the refusal, if it was one.
     * @param {Pick<Match, "play_version" | "status">} match
     */
    settle({ play_version: played, status }) {
      const refusal = outbox.get(slot)?.refusal;
      const stale = draft && (draft.version < played || status === "finished" || status === "void");
      if (refusal?.need && draft && !stale) keep({ ...draft, asked: [...draft.asked, refusal.need] });
      else if (draft && (refusal || (!isSending() && (stale || !need())))) keep(null);
      if (refusal) outbox.discard(slot);
      return refusal && !refusal.need ? refusal : null;
    },
  };
}
