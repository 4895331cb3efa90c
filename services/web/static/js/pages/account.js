import { addPasskey, passkeysWork } from "../account/passkeys.js";
import { showNewPhrase } from "../account/recovery.js";
import { call } from "../api.js";
import { offerNotifications } from "../calls/alerts.js";
import { $, fill, find, h } from "../dom.js";
import { poll } from "../feed.js";
import "../live/forms.js";
import { onEachRefresh, refresh } from "../live/refresh.js";
import { session } from "../page-data.js";
import { showCode } from "../sign-in-code.js";
import { ask, busy, onSubmit, toast } from "../ui.js";

/** @param {HTMLElement} button @param {() => unknown} work */
const onPress = (button, work) => button.addEventListener("click", () => busy(button, work));

async function signOut() {
  await call("DELETE", "/session");
  location.assign("/");
}

async function erase() {
  await call("DELETE", "/v1/players/me");
  localStorage.clear();
  await signOut();
}

async function newPhrase() {
  const warning = h("p", {}, "The one that you have now will stop working.");
  if (find("#phrase") && !(await ask("Replace your recovery phrase?", warning, { confirm: "Replace it" }))) return;
  await showNewPhrase();
  await refresh();
}

async function codeForAnother() {
  const first = !find("#code *");
  await showCode($("#code"), "me");
  if (first) poll(refresh, 4000); // So that the other device shows in the list.
}

if (session.player?.id === "admin") {
  onPress($("#sign-out"), signOut);
} else {
  onEachRefresh(() => {
    const latest = find("#notices")?.dataset.latest;
    if (latest) document.cookie = `notice-read=${latest}; path=/; max-age=31536000; samesite=lax`;
    find("#add-passkey")?.toggleAttribute("hidden", !passkeysWork());
    offerNotifications();
  });
  onSubmit($("form#rename"), async (fields) => {
    const { name } = /** @type {Answers["PATCH /v1/players/{}"]} */ (await call("PATCH", "/v1/players/me", fields));
    fill($("#whoami"), name);
    toast("Your name is saved.");
  });
  onPress($("#new-phrase"), newPhrase);
  onPress($("#add-passkey"), async () => {
    await addPasskey();
    toast("Your passkey is added.");
    await refresh();
  });
  onPress($("#get-code"), codeForAnother);
  onPress($("#sign-out"), () => {
    const back = find("#recovery li")
      ? "Your recovery phrase or a passkey brings you back."
      : "You have no recovery phrase. To come back as this player you will need a code, from another of your devices or from the admin.";
    return ask("Sign out?", h("p", {}, back), { confirm: "Sign out", work: signOut });
  });
  onPress($("#erase"), () =>
    ask(
      "Erase you, for good?",
      h(
        "p",
        {},
        "Your name and all that you wrote are deleted, and every device is signed out. You resign any match that you are in, and leave the leaderboards. Your moves stay in their matches, with no name. This cannot be undone.",
      ),
      { confirm: "Erase me", danger: true, work: erase },
    ),
  );
}
