import { passkeysWork, signInWithPasskey } from "../account/passkeys.js";
import { ensurePlayer, post } from "../api.js";
import { $, find } from "../dom.js";
import { busy, onSubmit } from "../ui.js";

/**
 * Goes to the page that `?next=` names, but only ever on this site.
 * @param {string} otherwise
 */
function goToNext(otherwise) {
  const next = new URLSearchParams(location.search).get("next") ?? otherwise;
  location.assign(location.origin + (next.startsWith("/") ? next : otherwise));
}

/** A scanned code is only filled in: a link alone must not change who this browser is. */
function takeScannedCode() {
  if (!location.hash) return;
  $("#code input[name=code]").value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  find("#guest")?.remove();
  $("#code button").classList.add("primary");
  $("#code button").focus();
}

if (find("#guest")) onSubmit($("form#guest"), ({ name }) => ensurePlayer(name.trim()).then(() => goToNext("/")));
onSubmit($("form#code"), (fields) => post("/session/code", fields).then(() => goToNext("/account")));
onSubmit($("form#recovery"), (fields) => post("/session/code", fields).then(() => goToNext("/account")));
const passkey = $("#passkey");
passkey.hidden = !passkeysWork();
passkey.addEventListener("click", () => busy(passkey, () => signInWithPasskey().then(() => goToNext("/account"))));
onSubmit($("form#admin"), (fields) => post("/session/admin", fields).then(() => goToNext("/admin")));
addEventListener("hashchange", takeScannedCode);
takeScannedCode();
