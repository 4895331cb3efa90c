// The desk's steps that ask something first, or that must look before they say what they did.
import { get, post } from "../api.js";
import { dataOf, h } from "../dom.js";
import { handle, send } from "../live/forms.js";
import { refresh } from "../live/refresh.js";
import { pageData } from "../page-data.js";
import { Problem } from "../problem.js";
import { ask, toast } from "../ui.js";

const { id } = pageData("tournament");

handle("add-entrant", async (form) => {
  const entrant = /** @type {{ id: string, name: string, status: string }} */ (await send(form));
  if (entrant.status !== "registered" || !("underWay" in form.dataset)) {
    return toast(entrant.status === "waiting" ? "Added to the waiting list: the event is full." : "Added.");
  }
  await ask(`Is ${entrant.name} here?`, h("p", {}, "They are added. Only those who are checked in get a seat."), {
    confirm: "Check them in",
    work: () => post(`/v1/tournaments/${id}/entrants/${entrant.id}/check-in`),
  });
});

handle("reseat", async (form) => {
  const round = dataOf(form, "send").split("/").at(-2);
  const before = await get(`/v1/tournaments/${id}/rounds/${round}`);
  const after = /** @type {{ version: number }} */ (await send(form));
  if (after.version !== before.version) return toast("Reseated.");
  await refresh();
  throw new Problem(409, {
    detail: "Nothing changed, since nobody has come or gone. To move people, unpublish the round and swap them.",
  });
});
