// What every page does.
import { get } from "./api.js";
import { startCalls } from "./calls/index.js";
import { find } from "./dom.js";
import { startOutbox } from "./outbox/tray.js";
import { session } from "./page-data.js";
import { localiseTimes } from "./times.js";

find("#theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

localiseTimes(document);
startOutbox();
// An error's page is made without asking who is looking, since the database may be what failed.
if (session.csrf && find("[data-unknown-viewer]")) {
  Object.assign(session, await get("/session", { retry: false }).catch(() => null));
  find("#whoami")?.replaceChildren(session.player?.name ?? "Sign in");
}
startCalls();
