import { call } from "../api.js";
import { $, fill, h } from "../dom.js";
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

if (session.player?.id === "admin") {
  onPress($("#sign-out"), signOut);
} else {
  onSubmit($("form#rename"), async (fields) => {
    const { name } = /** @type {Answers["PATCH /v1/players/{}"]} */ (await call("PATCH", "/v1/players/me", fields));
    fill($("#whoami"), name);
    toast("Your name is saved.");
  });
  onPress($("#get-code"), () => showCode($("#code"), "me"));
  onPress($("#sign-out"), () =>
    ask(
      "Sign out?",
      h("p", {}, "To come back as this player you will need a code, from another of your devices or from the admin."),
      { confirm: "Sign out", work: signOut },
    ),
  );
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
