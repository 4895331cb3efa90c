// Appointing staff, by a player's id or the address of their page.
import { $ } from "../dom.js";
import { handle, send } from "../live/forms.js";
import { parsePlayerId } from "./parsing.js";

handle("staff", (form) =>
  send(form, { player: parsePlayerId($("input[name=player]", form).value), role: $("select[name=role]", form).value }),
);
