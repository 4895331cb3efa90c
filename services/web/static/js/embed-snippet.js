// The HTML that shows a match, a replay or standings on another site.
import { dataOf, h } from "./dom.js";
import { withQuery } from "./query.js";
import { ask, copyable } from "./ui.js";

/** @param {string} text */
const escaped = (text) => text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A replay starts at the move that the address names. @param {HTMLElement} button */
export function offerSnippet(button) {
  const move = new URLSearchParams(location.search).get("move");
  const address = withQuery(dataOf(button, "embed"), { move: move === "0" ? null : move });
  const size = 'width="720" height="540" style="border:0;max-width:100%" loading="lazy"';
  const snippet = `<iframe src="${escaped(address)}" title="${escaped(dataOf(button, "title"))}" ${size}></iframe>`;
  const body = [
    h(
      "p",
      {},
      "Paste this into a page of your own site. It keeps itself up to date, and shows what any spectator sees.",
    ),
    copyable(snippet, "HTML to paste"),
    h("a", { href: address, target: "_blank" }, "See how it looks"),
  ];
  ask("Show this on your site", body, { confirm: "Close", cancel: false });
}
