// The outbox's logic. An entry is stored before it is sent, and leaves only when the server has taken it,
// a later entry has replaced it, or its author has discarded it.
import { isTemporary, Problem } from "../problem.js";
import { randomHex } from "../random.js";

const PREFIX = "turnlog-outbox:";

/** A request from a page whose sign-in has ended or changed. It can succeed after signing in again. */
const needsSignIn = (/** @type {Problem} */ { status, message }) =>
  status === 401 || (status === 403 && message.includes("X-CSRF-Token"));

/**
 * @param {unknown} error
 * @returns {Pick<OutboxEntry, "state" | "refusal"> | null} Null if it is worth sending again at once.
 */
function setback(error) {
  if (!(error instanceof Problem) || isTemporary(error) || error.status >= 500) return null;
  if (needsSignIn(error)) return { state: "signed-out" };
  return {
    state: "refused",
    refusal: { slug: error.slug, detail: error.message, ...(error.need && { need: error.need }) },
  };
}

/**
 * @param {object} needs
 * @param {() => Storage} needs.storage It throws where storage is turned off.
 * @param {() => string | undefined} needs.player
 * @param {(entry: OutboxEntry) => Promise<unknown>} needs.send One attempt.
 * @param {(failures: number, error: unknown) => Promise<void>} needs.wait
 */
export function createQueue({ storage, player, send, wait }) {
  /** @type {Map<string, OutboxEntry>} What a full or forbidden storage would not take. */
  const inMemory = new Map();
  /** @type {Set<string>} */
  const sending = new Set();
  /** @type {Set<(change: OutboxChange) => void>} */
  const listeners = new Set();

  /** @param {string} slot */
  const nameOf = (slot) => `${PREFIX}${player()}:${slot}`;

  /** @template T @param {(storage: Storage) => T} use */
  function withStorage(use) {
    try {
      return use(storage());
    } catch {
      return undefined;
    }
  }

  /** @param {string} name @returns {OutboxEntry | undefined} */
  const read = (name) =>
    inMemory.get(name) ?? withStorage((items) => JSON.parse(items.getItem(name) ?? "null")) ?? undefined;

  /** @param {string} name */
  function remove(name) {
    inMemory.delete(name);
    withStorage((items) => items.removeItem(name));
  }

  /** @param {string} name @param {OutboxEntry} entry */
  function write(name, entry) {
    try {
      storage().setItem(name, JSON.stringify(entry));
      inMemory.delete(name);
    } catch {
      remove(name); // Or a reload would send the entry that this one replaces.
      inMemory.set(name, entry);
    }
  }

  /** @param {OutboxChange} change */
  function announce(change) {
    for (const listener of listeners) listener(change);
  }

  /** Each attempt reads the slot again, since this tab or another may have replaced its entry. @param {string} name */
  async function deliver(name) {
    if (sending.has(name)) return;
    sending.add(name);
    let failures = 0;
    for (let entry = read(name); entry?.state === "waiting"; entry = read(name)) {
      const outcome = await send(entry).then(
        (answer) => ({ answer }),
        (error) => ({ error }),
      );
      const current = read(name)?.key === entry.key;
      if ("answer" in outcome) {
        if (current) remove(name);
        announce({ type: "stored", entry, answer: outcome.answer });
      } else if (current) {
        const stopped = setback(outcome.error);
        if (stopped) {
          write(name, { ...entry, ...stopped });
          announce({ type: stopped.refusal ? "refused" : "changed", entry: { ...entry, ...stopped } });
        } else await wait(failures++, outcome.error);
      }
    }
    sending.delete(name);
  }

  const names = () => [...new Set([...inMemory.keys(), ...(withStorage(Object.keys) ?? [])])];
  const ownNames = () => names().filter((name) => name.startsWith(nameOf("")));

  return {
    /** Stores and sends. It replaces whatever its slot holds, unless it only repeats that. @param {NewOutboxEntry} fresh */
    put(fresh) {
      const earlier = read(nameOf(fresh.slot));
      const request = (/** @type {NewOutboxEntry} */ { path, body }) => JSON.stringify([path, body]);
      if (earlier?.state === "waiting" && request(earlier) === request(fresh)) return earlier;
      /** @type {OutboxEntry} */
      const entry = { ...fresh, key: randomHex(), at: Date.now(), state: "waiting", refusal: undefined };
      write(nameOf(entry.slot), entry);
      announce({ type: "changed", entry });
      deliver(nameOf(entry.slot));
      return entry;
    },
    /** @param {string} slot */
    get: (slot) => read(nameOf(slot)),
    /** The signed-in player's, oldest first. */
    entries: () =>
      ownNames()
        .flatMap((name) => read(name) ?? [])
        .sort((a, b) => a.at - b.at),
    /** How many wait for somebody who is not signed in here now. */
    countOfOthers: () => names().filter((name) => name.startsWith(PREFIX)).length - ownNames().length,
    /** Whether closing the page would lose something. */
    isVolatile: () => inMemory.size > 0,
    /** @param {string} slot */
    discard(slot) {
      const entry = read(nameOf(slot));
      remove(nameOf(slot));
      if (entry) announce({ type: "changed", entry });
    },
    /** Puts a refusal in better words. @param {string} slot @param {string} detail */
    explain(slot, detail) {
      const entry = read(nameOf(slot));
      if (!entry?.refusal) return;
      write(nameOf(slot), { ...entry, refusal: { ...entry.refusal, detail } });
      announce({ type: "changed", entry });
    },
    /** Sends what an earlier page left. */
    resume() {
      for (const name of ownNames()) {
        const entry = read(name);
        if (entry?.state === "signed-out") write(name, { ...entry, state: "waiting" });
        deliver(name);
      }
    },
    /** Takes in what another tab did to the storage. @param {Pick<StorageEvent, "key" | "oldValue" | "newValue">} event */
    storageChanged({ key, oldValue, newValue }) {
      if (!key?.startsWith(nameOf(""))) return;
      announce({ type: "changed", entry: JSON.parse(newValue ?? oldValue ?? "{}") });
    },
    /** Returns a function that ends the listening. @param {(change: OutboxChange) => void} listener */
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
