// The checker that is saved as one file. It has no server, so nothing checks the rules.
import { $, fill, h } from "../dom.js";
import { checkFiles, verdictParts } from "./verdict.js";

const [form, box] = [$("form#hand-in"), $("#verdict")];

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const files = [...($("input[name=record]").files ?? [])];
  const seatKey = $("input[name=key]").value.trim().toLowerCase();
  fill(box, h("p", {}, "Checking…")).hidden = false;
  const { verdict } = await checkFiles(files, () => ({ seatKey, holds: (key) => key === seatKey }));
  const notes = verdict.key &&
    verdict.outcome !== "bad" && [
      h(
        "p",
        { class: "notice warn" },
        "The game's rules were not checked, nor which card each draw picked. That takes turnlog verify, or a server.",
      ),
      h(
        "p",
        { class: "hint" },
        "Anyone can sign a record, so make sure that this key is the server's: ",
        h("code", {}, verdict.key),
      ),
    ];
  fill(box, verdictParts(verdict, notes || null)).focus();
});
