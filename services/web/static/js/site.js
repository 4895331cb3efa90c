// What every page does.

import { takeRecoveryOffers } from "./account/recovery.js";
import { get } from "./api.js";
import { startCalls } from "./calls/index.js";
import { dataOf, delegate, find } from "./dom.js";
import { startOutbox } from "./outbox/tray.js";
import { session } from "./page-data.js";
import { report } from "./report.js";
import { localiseTimes } from "./times.js";

find("#theme")?.addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

delegate("click", "button[data-report]", (pressed) =>
  report(dataOf(pressed, "report"), dataOf(pressed, "subject"), pressed.dataset.tournament),
);
delegate("click", "button[data-embed]", async (button) => (await import("./embed-snippet.js")).offerSnippet(button));

localiseTimes(document);
takeRecoveryOffers();
startOutbox();
// An error's page is made without asking who is looking, since the database may be what failed.
if (session.csrf && find("[data-unknown-viewer]")) {
  Object.assign(session, await get("/session", { retry: false }).catch(() => null));
  find("#whoami")?.replaceChildren(session.player?.name ?? "Sign in");
}
startCalls();
