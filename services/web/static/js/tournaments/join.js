// Entering by a code. Somebody with no account gets one on the way, under the name that they enter with.
import { ensurePlayer, post } from "../api.js";
import { find } from "../dom.js";
import { pageData } from "../page-data.js";
import { onSubmit } from "../ui.js";

const form = find("form#join");
if (form) {
  onSubmit(form, async ({ name }) => {
    await ensurePlayer(name ?? form.dataset.name);
    const entrant = await post("/v1/tournaments/join", { code: pageData("tournament").code, name });
    location.replace(`/tournaments/${entrant.tournament_id}/entrants/${entrant.id}`);
  });
}
