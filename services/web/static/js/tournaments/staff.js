// Appointing staff, by an entrant's name or the address of a player's page.
import { $, $$ } from "../dom.js";
import { fieldsOf, handle, send } from "../live/forms.js";
import { Problem } from "../problem.js";
import { parsePlayerId } from "./parsing.js";

handle("staff", (form) => {
  const typed = $("input[name=player]", form).value.trim();
  const player = $$("#candidates option").find(({ value }) => value === typed)?.dataset.player ?? parsePlayerId(typed);
  if (!player.startsWith("p_")) {
    const detail = `Nobody called “${typed}” has signed in. Give them their code first, or paste their page's address.`;
    throw new Problem(400, { detail });
  }
  return send(form, { player, role: fieldsOf(form).role });
});
