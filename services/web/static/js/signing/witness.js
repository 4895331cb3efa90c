// A seat's own check of its match's history as that arrives, against what this device saw and signed before.
import { loadStored, receiptsIn, store } from "../match/storage.js";
import { GENESIS, sha256 } from "./crypto.js";
import { differsFromShown } from "./evidence.js";
import { History } from "./history.js";
import { keysFor } from "./keys.js";
import { canonicalJson, envelopeOf, exportedJson } from "./messages.js";
import { pace } from "./pace.js";

/**
 * @param {object} needs
 * @param {string} needs.id
 * @param {number} needs.seat
 * @param {boolean} needs.concealed Whether hands are still hidden, so that no hash can be worked out.
 * @param {(after: number) => Promise<MatchEvent[]>} needs.fetchEvents All after a version, with their bodies.
 * @param {() => void} [needs.changed]
 */
export function createWitness({ id, seat, concealed, fetchEvents, changed = () => {} }) {
  let checked = loadStored(id).seen;
  const afresh = () => new History(id, { seenBy: concealed ? seat : undefined, checkedThrough: checked?.version });
  let history = afresh();
  /** @type {[string, unknown][]} */
  let shown = [];
  /** @type {Alarm[]} */
  let alarms = [];
  /** @type {Map<string | null, import("./keys.js").SeatKeys | null>} */
  const held = new Map();
  /** @type {Promise<unknown>} */
  let work = Promise.resolve();

  /** @param {string | null} key */
  function keysOf(key) {
    if (!held.get(key)) held.set(key, keysFor(id, key));
    return held.get(key) ?? null;
  }

  /** The envelope, if the event is the next of the hash chain. @param {MatchEvent} event */
  function verified(event) {
    const envelope = envelopeOf(id, event);
    if (event.version !== history.version + 1) return null;
    if (concealed) return envelope;
    const body = event.body ?? exportedJson(envelope);
    if (sha256(history.hashAt(history.version) ?? GENESIS, body) !== event.hash) return null;
    if (!event.body) return envelope;
    const { salt, ...stored } = JSON.parse(body);
    return canonicalJson(stored) === canonicalJson(envelope) ? { ...envelope, salt } : null;
  }

  /** @param {MatchEvent} event @param {Envelope} envelope */
  function add(event, envelope) {
    history.add(envelope, event.hash);
    if (history.terms.hidden) shown.push([event.type, history.version > 1 ? event.data : null]);
  }

  /** Returns whether they all fit the history. @param {MatchEvent[]} events */
  function extend(events) {
    return events.every((event) => {
      if (event.version <= history.version) return history.hashAt(event.version) === event.hash;
      const envelope = verified(event);
      if (envelope) add(event, envelope);
      return envelope;
    });
  }

  async function reread() {
    const events = await fetchEvents(0);
    // Signatures may be skipped only in the very history in which they were checked.
    if (concealed || events[(checked?.version ?? 0) - 1]?.hash !== checked?.hash) checked = undefined;
    [history, shown] = [afresh(), []];
    for (const event of events) {
      await pace();
      const envelope = verified(event);
      if (!envelope) history.faults.push({ kind: "changed", version: history.version + 1 });
      add(event, envelope ?? envelopeOf(id, event));
    }
  }

  /** @param {StoredMatch} stored */
  function lacks({ seen, accepted, lastReceipt }) {
    const gone = [seen, lastReceipt].some((point) => point && history.hashAt(point.version) !== point.hash);
    return (
      gone || Boolean(accepted && history.versions[accepted.version - 1]?.step.command.signature !== accepted.signature)
    );
  }

  /** @param {StoredMatch} stored */
  function isSwapped(stored) {
    const { player, firstKey = null, firstChain, key = null, chain } = history.seats[seat] ?? {};
    if (player && player === stored.joined && !(keysOf(firstKey) && firstChain)) return true;
    const keys = keysOf(key);
    return Boolean(keys && chain && keys.chain(chain.after)(0) !== chain.first);
  }

  /** @param {StoredMatch} stored As it was before the history was last fetched. */
  function judge(stored) {
    const { dismissed = [], unrecorded = [] } = loadStored(id);
    const faults = [...history.faults];
    const lost = lacks(stored);
    const misshown = !lost && stored.shownTo === seat && differsFromShown(stored.shown ?? [], shown);
    if (isSwapped(stored)) faults.push({ kind: "swapped", version: 1 });
    if (misshown) faults.push({ kind: "misshown", version: misshown });
    alarms = faults
      .map(({ kind, version }) => ({ kind, version, id: `${kind} ${history.hashAt(version)}` }))
      .filter((alarm) => !dismissed.includes(alarm.id));
    if (lost) alarms.unshift({ kind: "lost", version: history.version, id: "lost" });
    if (alarms.length || history.version < (loadStored(id).seen?.version ?? 0)) return;
    const signatures = new Set(unrecorded.length ? history.steps.map(({ command }) => command.signature) : []);
    store(id, {
      seen: head(),
      unrecorded: unrecorded.filter(({ signature }) => !signatures.has(signature)),
      // Once the open record agrees with it, the hash in `seen` stands for all of it.
      ...(!misshown && { shown: concealed ? shown : undefined, shownTo: seat }),
    });
  }

  /** @returns {Seen} */
  function head() {
    const { version } = history;
    return { version, hash: history.hashAt(version) ?? GENESIS, move: history.stepAt(version)?.move };
  }

  /** @param {MatchEvent[]} events */
  async function take(events) {
    // Another tab may be further on, so a history is short only if it was fetched after this was read.
    const stored = loadStored(id);
    const opens = concealed && events.some(({ type }) => type === "match-finished" || type === "match-voided");
    const resumable = history.version > 0 || !checked;
    let fits = !opens && resumable && extend(events) && history.version > 0;
    if (!opens && history.version && (!fits || lacks(stored)))
      fits = extend(await fetchEvents(history.version)) && extend(events) && !lacks(stored);
    // No hash shows that a restore has put other events in the place of hidden ones, but it changes the seed.
    const { version, commitment } = events.at(-1)?.match ?? {};
    if (version === history.version && commitment !== history.commitment) fits = false;
    if (!fits && !opens) await reread();
    if (concealed && (opens || history.ended)) {
      [concealed, checked] = [false, undefined];
      await reread();
    }
    // The page shows these events, so they must be the history's.
    const stray = !opens && events.find(({ version, hash }) => history.hashAt(version) !== hash);
    if (stray && !lacks(stored)) history.faults.push({ kind: "misshown", version: stray.version });
    judge(stored);
    changed();
  }

  /** Runs a step while no other does, so that none finds a history half read. @template T @param {() => T} step */
  function inTurn(step) {
    const done = work.then(step);
    work = done.catch(() => {});
    return done;
  }

  return {
    id,
    seat,
    history: () => history,
    /** Those that the player has not answered. While there is one, the device signs nothing. */
    alarms: () => alarms,
    /** The secrets behind the seat's present key, if this device has them. */
    keys: () => keysOf(history.seats[seat]?.key ?? null),
    /** Checks events, and fetches any that it lacks before them. @param {MatchEvent[]} events */
    take: (events) => inTurn(() => take(events)),
    /** Resolves once the history has a point that the server has shown, or there is an alarm. @param {Seen} point */
    reach: ({ version, hash }) =>
      inTurn(async () => {
        if (history.hashAt(version) === hash) return;
        await take(history.version ? await fetchEvents(history.version) : []);
        if (history.hashAt(version) === hash || alarms.length) return;
        history.faults.push({ kind: "misshown", version });
        judge(loadStored(id));
        changed();
      }),
    inTurn,
    /** The player's choice to play on. The evidence stays. */
    consent: () =>
      inTurn(() => {
        const stored = loadStored(id);
        const ids = alarms.map((alarm) => alarm.id);
        store(id, { dismissed: [...(stored.dismissed ?? []), ...ids.filter((each) => each !== "lost")] });
        if (ids.includes("lost")) {
          const lost = [...(stored.lost ?? []), { seen: stored.seen ?? head(), receipts: receiptsIn(stored) }];
          const forgotten = { accepted: undefined, lastReceipt: undefined, shown: undefined, receipts: [] };
          store(id, { ...forgotten, lost, seen: head() });
        }
        judge(loadStored(id));
        changed();
      }),
  };
}

/** @typedef {ReturnType<typeof createWitness>} Witness */
