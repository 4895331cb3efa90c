// A match's events as sentences.
import { h } from "../dom.js";
import { required } from "../required.js";
import { isPlay, isVoidedBy } from "./events.js";

/** @param {MatchEvent} event */
export function sentence(event) {
  const words = [event.text, event.reason && [" ", h("q", {}, event.reason)]];
  return event.voided ? h("del", {}, h("span", { class: "visually-hidden" }, "Rewound: "), words) : words;
}

/**
 * A list of events that stays scrolled to its end, unless the reader has scrolled up.
 * @param {HTMLElement} list
 */
export function createLog(list) {
  /** @type {MatchEvent[]} */
  const events = [];
  const box = required(list.parentElement, "the log's scrolling box");
  /** @param {MatchEvent} event */
  const item = (event) =>
    h("li", { class: !isPlay(event) && "aside", "data-move": Boolean(event.by) && event.move }, sentence(event));
  let following = true;
  let scrolledTo = 0;
  // A scroll event comes late, when the list may have grown again. Only a move upwards is the reader's.
  box.addEventListener("scroll", () => {
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
    following = atEnd || (following && box.scrollTop >= scrolledTo - 1);
  });
  const scrollToEnd = () => {
    if (!following) return;
    box.scrollTop = box.scrollHeight;
    scrolledTo = box.scrollTop;
  };
  new ResizeObserver(scrollToEnd).observe(list);
  new ResizeObserver(scrollToEnd).observe(box);

  return {
    events,
    /** For after a redraw, in which the box may for a moment have been taller, and so lost its place. */
    scrollToEnd,
    /** @param {MatchEvent} event */
    add(event) {
      for (const [index, earlier] of events.entries()) {
        if (!isVoidedBy(earlier, event)) continue;
        earlier.voided = true;
        list.children[index].replaceWith(item(earlier));
      }
      events.push(event);
      list.append(item(event));
    },
  };
}
