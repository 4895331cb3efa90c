// The recovery phrase, and the offer of one to a player who has something to lose.
import { get, post } from "../api.js";
import { $$, delegate, h } from "../dom.js";
import { session } from "../page-data.js";
import { ask, busy, button, download, leaveFor } from "../ui.js";

const LATER_SECONDS = 30 * 24 * 3600;

export async function showNewPhrase() {
  const { phrase } = /** @type {Answers["POST /v1/players/{}/recovery"]} */ (await post("/v1/players/me/recovery"));
  const address = `${location.origin}/sign-in`;
  const words = phrase.split(" ").map((word) => h("li", {}, word));
  await ask(
    "Your recovery phrase",
    [
      h("ol", { class: "phrase", translate: "no" }, words),
      h("p", {}, "Write it down now: it is not shown again. Whoever has it can sign in as you, so show it to nobody."),
      button("Save it as a file", () => download("turnlog-recovery-phrase.txt", `${address}\n${phrase}\n`)),
    ],
    { confirm: "I have kept it", cancel: false },
  );
}

/** As `recovery_offer` in templates/macros.html, for a match that ends while its page is open. */
export const recoveryOffer = () =>
  !session.recovery_settled &&
  h(
    "div",
    { class: "row small", id: "recovery-offer" },
    h("span", { class: "muted" }, "Lose this device, and you lose your results."),
    h("button", { class: "link", "data-recovery": "now" }, "Get a recovery phrase"),
    h("button", { class: "link", "data-recovery": "later" }, "Not now"),
  );

/** The offer may be older than a phrase that was made elsewhere, which a new one would end. */
async function takeOffer() {
  const status = /** @type {Answers["GET /v1/players/{}/status"]} */ (await get("/v1/players/me/status"));
  await (status.recoverable ? leaveFor("/account#recovery") : showNewPhrase());
}

export function takeRecoveryOffers() {
  delegate("click", "button[data-recovery]", (pressed) =>
    busy(pressed, async () => {
      if (pressed.dataset.recovery === "now") await takeOffer();
      else document.cookie = `recovery-later=${session.player?.id}; path=/; max-age=${LATER_SECONDS}; samesite=lax`;
      for (const offer of $$("#recovery-offer")) offer.remove();
    }),
  );
}
