// Calls a player, on any page, to each match that needs them: for a turn, or to take a tournament's seat.
import { get } from "../api.js";
import { fill, find, h } from "../dom.js";
import { follow } from "../feed.js";
import { gameName, session } from "../page-data.js";
import { Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { recall, remember } from "../remembered.js";
import { listed } from "../words.js";
import { chime, maySound, notify, offerNotifications, setTitleAlert, vibrate } from "./alerts.js";
import { inOneTab } from "./one-tab.js";

/**
 * @typedef {object} Call
 * @property {string} title
 * @property {string} text
 * @property {string} occasion The same while the match waits for the same thing.
 * @property {string | null} invite
 * @property {number} [seat] One that is reserved, and still to be taken.
 */
/** @typedef {Match | { match: Match, seat: number, tournament_name: string } | { match_id?: string }} Notice */

const MAX_SHOWN = 3;
const RECHECK_MS = 8000;
const REMEMBERED_SOUNDS = 50;

/** @type {Map<string, Call & { dismiss?: () => void }>} By the match's id. */
const calls = new Map();
/** @type {string | undefined} The match that this page plays, and which shows its own turns. */
let playedHere;
/** @type {(change: { id: string, call: Call | null }) => void} */
let share = () => {};

/** @param {Match} match @returns {Call | null} */
function turnIn(match) {
  const seat = match.players.indexOf(session.player?.id ?? "");
  if (match.status !== "running" || !match.to_act.includes(seat)) return null;
  const others = listed(match.names.flatMap((name, at) => (name && at !== seat ? [name] : [])));
  const text = `Your turn in ${gameName(match.game)}${others && ` with ${others}`}`;
  return { title: "Your turn", text, occasion: String(match.play_version), invite: match.invite };
}

/** @param {Match} match @param {number} seat @param {string} tournament @returns {Call} */
function seatIn({ table, deadline, invite }, seat, tournament) {
  const by = deadline ? ` by ${new Date(deadline).toLocaleTimeString(undefined, { timeStyle: "short" })}` : "";
  const text = `${tournament}: sit down at table ${table?.number}${by}`;
  return { title: "Your table is ready", text, occasion: "seat", invite, seat };
}

/** The player's seat, if a signed match waits for it to get ready, and otherwise -1. @param {Match} match */
const unreadySeat = ({ players, unready }) => unready.find((seat) => players[seat] === session.player?.id) ?? -1;

/** Any page can do it. The player is called only for a key that is elsewhere, or for an alarm. @param {Match} match */
async function getReady(match) {
  const done = await import("../signing/seat.js")
    .then((signing) => signing.getReady(match, unreadySeat(match)))
    .catch(() => false);
  const text = `Your match of ${gameName(match.game)} is waiting for you`;
  if (!done)
    share({ id: match.id, call: { title: "A match needs you", text, occasion: "ready", invite: match.invite } });
}

/** @param {Notice} notice */
function hear(notice) {
  if ("match" in notice)
    share({ id: notice.match.id, call: seatIn(notice.match, notice.seat, notice.tournament_name) });
  else if ("id" in notice) {
    share({ id: notice.id, call: turnIn(notice) });
    if (notice.id !== playedHere && unreadySeat(notice) >= 0) getReady(notice);
  }
  // The seat's first turn may have been heard of already.
  else if (notice.match_id && calls.get(notice.match_id)?.seat !== undefined)
    share({ id: notice.match_id, call: null });
}

/** The feed does not say when a turn has passed, as it does by a timeout or on another device. */
async function recheck() {
  for (const [id, call] of [...calls].filter(([id]) => id !== playedHere).slice(0, MAX_SHOWN)) {
    const match = await get(withQuery(`/v1/matches/${id}`, { invite: call.invite }), { retry: false }).catch((error) =>
      error instanceof Problem && error.status === 404 ? null : undefined,
    );
    if (match === undefined || calls.get(id) !== call) continue;
    const waits =
      match &&
      (call.seat === undefined
        ? turnIn(match) || unreadySeat(match) >= 0
        : !match.start_version && !match.players[call.seat]);
    if (!waits || match.status === "void") share({ id, call: null });
  }
}

/** One tab sounds, once for each occasion, and none while the player is at that match. @param {string} id @param {Call} call */
function ring(id, { occasion, text }) {
  if (recall("at-match") === id) return;
  const rung = /** @type {string[] | null} */ (recall("rung")) ?? [];
  if (rung.includes(`${id} ${occasion}`)) return;
  if (maySound()) remember("rung", [...rung.slice(-REMEMBERED_SOUNDS), `${id} ${occasion}`]);
  vibrate();
  chime();
  return document.hasFocus() ? undefined : notify(text, `/matches/${id}`);
}

function draw() {
  const elsewhere = [...calls].filter(([id]) => id !== playedHere);
  const banner = find("#calls");
  setTitleAlert("elsewhere", elsewhere[0]?.[1].title ?? null);
  if (!banner) return;
  banner.hidden = !elsewhere.length;
  fill(
    banner,
    elsewhere
      .slice(0, MAX_SHOWN)
      .map(([id, { text, invite }]) => h("a", { href: withQuery(`/matches/${id}`, { invite }) }, text)),
    elsewhere.length > MAX_SHOWN && h("a", { href: "/play" }, `And ${elsewhere.length - MAX_SHOWN} more`),
  );
}

/** @param {{ id: string, call: Call | null }} change */
function apply({ id, call }) {
  const before = calls.get(id);
  if (call) calls.set(id, { ...call, dismiss: before?.title === call.title ? before.dismiss : ring(id, call) });
  else {
    before?.dismiss?.();
    calls.delete(id);
  }
  if (call?.text !== before?.text) draw();
}

function listen() {
  const stop = follow("/v1/turns?include=seats", { onEvent: hear, whileHidden: () => true, quiet: true });
  const timer = setInterval(recheck, RECHECK_MS);
  return () => {
    stop();
    clearInterval(timer);
  };
}

/** A projector or an overlay has no place for calls, and gets none. */
export function startCalls() {
  if (!session.player || session.player.id === "admin" || !find("#calls")) return;
  share = inOneTab(`turnlog-calls:${session.player.id}`, listen, apply);
  offerNotifications();
}

/**
 * For a match's own page. Returns a function to call with each new state of the match.
 * @param {string} id
 * @returns {(match: Match) => void}
 */
export function playHere(id) {
  const arrive = () => document.hasFocus() && !document.hidden && remember("at-match", id);
  const leave = () => recall("at-match") === id && remember("at-match", null);
  let called = false;
  playedHere = id;
  addEventListener("focus", arrive);
  for (const type of ["blur", "pagehide"]) addEventListener(type, leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : arrive()));
  arrive();
  draw();
  return (match) => {
    const call = turnIn(match);
    setTitleAlert("here", call?.title ?? null);
    if (Boolean(call) === called) return;
    called = Boolean(call);
    if (called) vibrate();
    share({ id, call });
  };
}
