// Swapping seats in a draft: press one name, then another.
import { post } from "../api.js";
import { dataOf, find, targetOf } from "../dom.js";
import { refresh } from "../live/refresh.js";
import { required } from "../required.js";
import { busy, toast } from "../ui.js";

document.addEventListener("click", (event) => {
  const name = targetOf(event).closest("button[data-swap]");
  if (!name || event.detail > 1) return;
  const other = find("button[data-swap][aria-pressed=true]");
  if (!other) {
    name.ariaPressed = "true";
    return;
  }
  other.ariaPressed = "false";
  if (other === name) return;
  const round = required(name.closest("[data-swaps]"), "[data-swaps]");
  const [swaps, version] = [dataOf(round, "swaps"), dataOf(round, "version")];
  const message = `Swapped ${other.textContent} and ${name.textContent}.`;
  busy(name, async () => {
    try {
      await post(swaps, { entrants: [other.dataset.swap, name.dataset.swap], expected_version: Number(version) });
      toast(message);
    } finally {
      await refresh();
    }
  });
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") find("button[data-swap][aria-pressed=true]")?.setAttribute("aria-pressed", "false");
});
