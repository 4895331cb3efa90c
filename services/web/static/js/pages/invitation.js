// In an invitation's link the code follows a #, which a browser never sends to any server.
import { ensurePlayer, post } from "../api.js";
import { $ } from "../dom.js";
import { session } from "../page-data.js";
import { leaveFor, onSubmit } from "../ui.js";

if (location.hash) $("input[name=code]").value = location.hash.slice(1);

onSubmit($("form#invitation"), async ({ code, name }) => {
  if (session.player) await post("/v1/players/me/invitation", { code }).then(() => leaveFor("/tournaments/new"));
  await ensurePlayer(name.trim(), { invitation: code });
  await leaveFor("/");
});
