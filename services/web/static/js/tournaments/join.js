// Entering by a code. Somebody with no account gets one on the way, under the name that they enter with.
import { call, ensurePlayer, post } from "../api.js";
import { find } from "../dom.js";
import { pageData, session } from "../page-data.js";
import { onSubmit } from "../ui.js";

/** Holds the id of an account that was made here, and whose name has yet to be accepted. */
const NEW_ACCOUNT = "turnlog-joining";

/** @param {string | undefined} name */
async function accountNamed(name) {
  if (!session.player)
    sessionStorage.setItem(NEW_ACCOUNT, (await ensurePlayer(name, { join_code: pageData("tournament").code })).id);
  else if (sessionStorage.getItem(NEW_ACCOUNT) === session.player.id) await call("PATCH", "/v1/players/me", { name });
}

const form = find("form#join");
if (form) {
  onSubmit(form, async ({ name }) => {
    await accountNamed(name ?? form.dataset.name);
    const entrant = await post("/v1/tournaments/join", { code: pageData("tournament").code, name });
    sessionStorage.removeItem(NEW_ACCOUNT);
    location.replace(`/tournaments/${entrant.tournament_id}/entrants/${entrant.id}`);
  });
}
