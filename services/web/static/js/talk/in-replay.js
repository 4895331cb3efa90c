// Table talk in a replay. Each message leads to its move, and those that are yet to come are grey.
import { $, fill, h } from "../dom.js";
import { isHeard, loadMessages, messageItem } from "./messages.js";

/**
 * Resolves to a function that takes the version on the board.
 * @param {Match} match
 * @param {(version: number) => void} goTo
 */
export async function showTalk(match, goTo) {
  const messages = (await loadMessages(match)).sort((one, other) => (one.version ?? 0) - (other.version ?? 0));
  const [list, card] = [$("#messages"), $("#talk")];
  const rows = messages.map((message) => {
    const version = Math.max(message.version ?? 0, 1);
    const link = { class: "link at-move", "aria-label": `Go to move ${message.move}`, onclick: () => goTo(version) };
    return { message, version, item: messageItem(message, h("button", link, message.move)) };
  });

  function draw() {
    const heard = rows.filter(({ message }) => isHeard(message)).map(({ item }) => item);
    fill(list, heard);
    card.hidden = !heard.length;
  }
  document.addEventListener("muted", draw);
  draw();

  /** @param {number} shown */
  return (shown) => {
    for (const { item, version } of rows) item.classList.toggle("later", version > shown);
    const latest = rows.findLast(({ item, version }) => version <= shown && item.isConnected)?.item;
    const box = $(".messages", card);
    box.scrollTop = latest ? latest.offsetTop + latest.offsetHeight - box.clientHeight / 2 : 0;
  };
}
