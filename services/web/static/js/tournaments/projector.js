// Shows one slide at a time. Arrows step, the space bar holds, and F fills the screen.
import { $, $$, find, targetOf } from "../dom.js";
import { onEachRefresh } from "../live/refresh.js";
import "./page.js";

const SLIDE_MS = 10_000;

const fitNames = () => $$(".slide[data-showing] .name").forEach(fit);
const slides = () => $$(".slide");
let current = "";
/** @type {string | null | undefined} */
let round = null;
let held = false;
/** @type {number | undefined} */
let timer;

/** A long name wraps, and shrinks until it is whole: two names that were cut might read alike. @param {HTMLElement} name */
function fit(name) {
  const row = name.parentElement;
  name.style.fontSize = "";
  for (let size = 0.9; row && size > 0.25 && name.offsetHeight > row.clientHeight; size -= 0.05)
    name.style.fontSize = `${size}em`;
}

/** @param {HTMLElement | undefined} slide */
function show(slide) {
  current = slide?.id ?? "";
  for (const each of slides()) each.toggleAttribute("data-showing", each === slide);
  fitNames();
}

/** @param {number} by */
function step(by) {
  const all = slides();
  show(all.at((all.findIndex(({ id }) => id === current) + by) % all.length));
  scheduleNext();
}

function scheduleNext() {
  clearTimeout(timer);
  if (!held) timer = setTimeout(() => step(1), SLIDE_MS);
  $("#hold").textContent = held ? "Go on" : "Hold";
}

// A new round starts the show again, since everyone wants to know where they sit.
onEachRefresh(() => {
  const now = find("[data-round]")?.dataset.round;
  const staying = now === round && document.getElementById(current);
  round = now;
  show(staying || slides()[0]);
  if (!staying) scheduleNext();
});

const ACTIONS = {
  previous: () => step(-1),
  next: () => step(1),
  hold: () => {
    held = !held;
    scheduleNext();
  },
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.(),
};
/** @type {Record<string, keyof typeof ACTIONS>} */
const KEYS = {
  ArrowLeft: "previous",
  PageUp: "previous",
  ArrowRight: "next",
  PageDown: "next",
  " ": "hold",
  f: "fullscreen",
};

addEventListener("resize", fitNames);
for (const [id, action] of Object.entries(ACTIONS)) $(`#${id}`).addEventListener("click", action);
document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (!(ctrlKey || metaKey || altKey || (key === " " && targetOf(event).matches("button")))) ACTIONS[KEYS[key]]?.();
});
