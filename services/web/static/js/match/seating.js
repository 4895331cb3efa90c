// The card of a match that waits for players: a seat to take, or the link that brings the others.
import { post } from "../api.js";
import { dataOf, fill, h } from "../dom.js";
import { gameName, pageData, session } from "../page-data.js";
import { withQuery } from "../query.js";
import { button, copyable, leaveFor, onSubmit, qrCode } from "../ui.js";
import { listed, presentNames, seatName, terms } from "../words.js";
import { join } from "./joining.js";

/** @param {Match} match */
function seatForm(match) {
  const form = h(
    "form",
    { class: "stack" },
    h(
      "h2",
      {},
      match.table ? `Your seat at table ${match.table.number} is ready` : `Join this match of ${gameName(match.game)}`,
    ),
    h("p", { class: "muted" }, terms(match)),
    match.names.some(Boolean) && h("p", {}, `Already here: ${listed(presentNames(match))}.`),
    !session.player &&
      h(
        "label",
        { class: "field" },
        "Your name",
        h("input", { name: "name", autocomplete: "nickname", placeholder: "Optional" }),
      ),
    h("button", { class: "primary" }, match.table ? "Take your seat" : "Take a seat"),
  );
  onSubmit(form, async ({ name }) => {
    await join(match, name?.trim());
    await leaveFor(location.pathname); // A seat sees more than a spectator does, and without delay.
  });
  return form;
}

/** @param {Match} match */
const callOff = (match) => button("Call it off", () => post(`/v1/matches/${match.id}/call-off`), { class: "danger" });

/** @param {Match} match */
const hostButtons = (match) =>
  h(
    "div",
    { class: "row" },
    button("Fill the seats with bots", () => post(`/v1/matches/${match.id}/bots`)),
    match.created_by === session.player?.id && callOff(match),
  );

/** @param {Match} match */
async function invitation(match) {
  const code = await qrCode(
    withQuery(`/matches/${match.id}`, { invite: match.invite }),
    "QR code of the link to this match",
  );
  const onThisMachine = /^https?:\/\/(localhost|127\.|\[::1\])/.test(dataOf(code, "url"));
  return h(
    "div",
    { class: "stack invitation" },
    h("h2", {}, "Invite a friend"),
    h(
      "p",
      { class: "muted" },
      "Let them scan this, or send the link. The match starts when its seats are full, and any page here will call you.",
    ),
    code,
    copyable(dataOf(code, "url"), "Link to this match"),
    onThisMachine &&
      h(
        "p",
        { class: "hint" },
        "This address works only on this machine. To let phones in, start the server with ",
        h("code", {}, "--lan"),
        ".",
      ),
    hostButtons(match),
  );
}

/** Each seat's page gets ready by itself, so this lasts only while somebody is away. @param {Match} match @param {number} seat */
function gettingReady(match, seat) {
  const away = match.unready.filter((each) => each !== seat).map((each) => seatName(match, each));
  return [
    h("h2", {}, "Everybody has a seat"),
    away.length > 0 &&
      h(
        "p",
        { class: "muted" },
        `The match starts as soon as ${listed(away)} ${away.length > 1 ? "have" : "has"} it open.`,
      ),
    match.created_by === session.player?.id && !match.table && away.length > 0 && callOff(match),
  ];
}

/** @param {HTMLElement} card @param {number} seat @returns {(match: Match) => Promise<void>} */
export function createSeating(card, seat) {
  let drawn = "";
  return async (match) => {
    card.hidden = match.status !== "open";
    const wanted = `unready ${match.unready}`;
    if (card.hidden || drawn === wanted) return;
    drawn = wanted;
    if (match.unready.length) return void fill(card, gettingReady(match, seat));
    const { reservedSeat, keptFor } = pageData("match");
    const me = session.player?.id ?? "";
    const mayJoin = seat < 0 && me !== "admin" && (match.table ? reservedSeat !== null : !keptFor || me in keptFor);
    if (mayJoin) fill(card, seatForm(match));
    else if (keptFor) {
      const others = Object.entries(keptFor).flatMap(([id, name]) => (id === me ? [] : [name]));
      const kept = h("p", { class: "muted" }, `The seats are kept for ${listed(others) || "its players"}.`);
      fill(card, h("h2", {}, "A rematch is on offer"), kept, seat >= 0 && hostButtons(match));
    } else if (seat >= 0 && !match.table) {
      const made = await invitation(match);
      if (drawn === wanted) fill(card, made);
    } else
      fill(
        card,
        h("h2", {}, "Waiting for the players"),
        h("p", { class: "muted" }, "The match starts when they have all taken their seats."),
      );
  };
}
