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
  const item = (event) => h("li", { class: !isPlay(event) && "aside" }, sentence(event));
  let following = true;
  box.addEventListener("scroll", () => {
    following = box.scrollHeight - box.scrollTop - box.clientHeight < 60;
  });
  const scrollToEnd = () => {
    if (following) box.scrollTop = box.scrollHeight;
  };
  new ResizeObserver(scrollToEnd).observe(list);
  new ResizeObserver(scrollToEnd).observe(box);

  return {
    events,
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
