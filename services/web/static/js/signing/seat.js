// Connects a seat's witness and signer to the server, on the match's page or on any other.
import { get, post } from "../api.js";
import { keepAnswer } from "../match/storage.js";
import { Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { duty } from "./signer.js";
import { createWitness } from "./witness.js";

/** @param {string} id @param {number} after */
async function fetchEvents(id, after) {
  /** @type {MatchEvent[]} */
  const events = [];
  const path = /** @type {const} */ (`/v1/matches/${id}/events`);
  for (let more = true; more; ) {
    const page = await get(withQuery(path, { after: after + events.length, limit: 1000, include: "body" }));
    events.push(...page.events);
    more = page.next !== null && page.events.length > 0;
  }
  return events;
}

/**
 * A witness that also gets its seat ready.
 * @param {() => Match} newest
 * @param {number} seat
 * @param {{ changed?: () => void, answered?: (answer: Accepted) => void }} [listeners]
 */
export function sitAt(newest, seat, { changed, answered } = {}) {
  const { id, hidden, status } = newest();
  /** @type {Map<string, number>} The version at which each duty was last sent. */
  const tried = new Map();
  let sending = false;
  const witness = createWitness({
    id,
    seat,
    concealed: hidden && status !== "finished" && status !== "void",
    fetchEvents: (after) => fetchEvents(id, after),
    changed() {
      changed?.();
      doDuty();
    },
  });

  /** @param {import("./signer.js").Body} body @param {string} [key] */
  async function send(body, key) {
    const answer = await post(`/v1/matches/${id}/commands`, { ...body, receipt: true }, { key });
    keepAnswer(body, answer);
    answered?.(answer);
    await witness.take(answer.events);
  }

  async function doDuty() {
    const { body, version } = await witness.inTurn(() => ({
      body: duty(witness, newest().unready),
      version: witness.history().version,
    }));
    if (sending || !body?.signature || tried.get(body.signature) === version) return;
    // With one key for all tabs, a second tab gets the first one's answer.
    const key = tried.has(body.signature) ? undefined : body.signature.slice(0, 32);
    tried.set(body.signature, version);
    sending = true;
    try {
      await send(body, key);
    } catch (error) {
      if (!(error instanceof Problem)) throw error; // After a refusal, the next event brings another try.
    } finally {
      sending = false;
    }
    doDuty();
  }

  return { witness, send, doDuty };
}

/** @type {Map<string, { newest: Match, seated: ReturnType<typeof sitAt> }>} */
const elsewhere = new Map();

/**
 * Gets ready for a match from another page. Resolves to false if that takes the player: for a key, or for consent.
 * @param {Match} match
 * @param {number} seat
 */
export async function getReady(match, seat) {
  const seated = elsewhere.get(match.id)?.seated ?? sitAt(() => elsewhere.get(match.id)?.newest ?? match, seat);
  elsewhere.set(match.id, { newest: match, seated });
  await seated.witness.reach(match);
  await seated.doDuty();
  return Boolean(seated.witness.keys()) && !seated.witness.alarms().length;
}
