// What every page does.
import { find } from "./dom.js";
import { startOutbox } from "./outbox/tray.js";
import { localiseTimes } from "./times.js";

find("#theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

localiseTimes(document);
startOutbox();
