// Adding entrants from a pasted list or a file.
import { call } from "../api.js";
import { $, dataOf } from "../dom.js";
import { handle } from "../live/forms.js";
import { Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { toast } from "../ui.js";
import { count } from "../words.js";

handle("import", async (form) => {
  const file = $("input[type=file]", form).files?.[0];
  const pasted = $("textarea", form).value;
  if (Boolean(file) === Boolean(pasted.trim())) {
    throw new Problem(400, {
      detail: file ? "Paste a list or choose a file, not both." : "Paste some names, or choose a file.",
    });
  }
  const column = $("input[name=column]", form);
  try {
    const path = withQuery(dataOf(form, "list"), { column: column.value.trim() || null });
    const { entrants } = /** @type {Answers["POST /v1/tournaments/{}/entrants/import"]} */ (
      await call("POST", path, file ?? pasted, { type: "text/csv" })
    );
    const waiting = entrants.filter(({ status }) => status === "waiting").length;
    toast(`Added ${count(entrants.length, "entrant")}${waiting ? `, ${waiting} of them to the waiting list` : ""}.`);
  } catch (error) {
    if (error instanceof Problem && /column/.test(error.message)) column.closest("details")?.setAttribute("open", "");
    throw error;
  }
});
