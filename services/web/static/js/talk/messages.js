// A match's messages as list items, and whom this browser has muted.
import { get } from "../api.js";
import { h } from "../dom.js";
import { session } from "../page-data.js";
import { withQuery } from "../query.js";
import { recall, remember } from "../remembered.js";
import { REPORT, report } from "../report.js";
import { ask, button } from "../ui.js";
import { dateTime } from "../words.js";

const MAX_LOADED = 5000;

/** @type {{ all: boolean, people: string[] }} */
export const muted = { all: false, people: [], .../** @type {object | null} */ (recall("muted")) };

/** @param {Partial<typeof muted>} change */
export function setMuted(change) {
  remember("muted", Object.assign(muted, change));
  document.dispatchEvent(new Event("muted"));
}

/** @param {Message} message */
const isArbiters = ({ room, seat }) => room === "players" && seat === null;

/** An arbiter is always heard. @param {Message} message */
export const isHeard = (message) => isArbiters(message) || !(muted.all || muted.people.includes(message.by));

/** @param {Message} message */
export const messageText = (message) => [
  h("strong", {}, h("bdi", {}, message.name)),
  isArbiters(message) && [" ", h("span", { class: "badge warn" }, "Arbiter")],
  message.room === "spectators" && [" ", h("span", { class: "badge" }, "Watching")],
  " ",
  h("bdi", {}, message.text),
];

/** @param {Message} message */
function offerActions(message) {
  /** @param {() => unknown} work */
  const closing = (work) => () => {
    actions.closest("dialog")?.close();
    work();
  };
  const mute = () => setMuted({ people: [...muted.people, message.by] });
  const actions = h(
    "div",
    { class: "row" },
    !isArbiters(message) && button("Mute this person", closing(mute)),
    button(
      `${REPORT} this message`,
      closing(() => report("message", message.id)),
    ),
  );
  const about = [h("p", {}, messageText(message)), h("p", { class: "hint" }, dateTime(message.at))];
  ask("This message", [about, actions], { confirm: "Close", cancel: false });
}

/** @param {Message} message @param {Child} [before] */
export function messageItem(message, before) {
  const more = { class: "link", "aria-label": `Mute or report ${message.name}`, onclick: () => offerActions(message) };
  return h(
    "li",
    {},
    before,
    h("p", {}, messageText(message)),
    message.by !== session.player?.id && h("button", more, "⋯"),
  );
}

/** All that the viewer may read, oldest first. @param {Match} match */
export async function loadMessages({ id, invite }) {
  const messages = [];
  /** @type {Talk | undefined} */
  let page;
  while (page?.next !== null && messages.length < MAX_LOADED) {
    page = await get(withQuery(`/v1/matches/${id}/talk`, { invite, limit: 1000, cursor: page?.next }));
    messages.push(...page.messages);
  }
  return messages;
}
