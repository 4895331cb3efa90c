// Reporting a name, a message or a tournament to the moderators.
import { ensurePlayer, post } from "./api.js";
import { h } from "./dom.js";
import { ask, toast } from "./ui.js";

/** @param {"name" | "message" | "tournament"} kind @param {string} subject The id of the player, message or tournament. */
export function report(kind, subject) {
  const reason = h(
    "label",
    { class: "field" },
    "What is wrong with it?",
    h("textarea", { name: "reason", required: true, maxlength: 2000, rows: 3 }),
    h("small", {}, "Only the moderators see this, and who sent it."),
  );
  return ask(`Report this ${kind}`, reason, {
    confirm: "Report",
    async work(fields) {
      await ensurePlayer();
      await post("/v1/reports", { kind, subject, reason: fields.reason });
      toast("Thank you. The moderators have your report.");
    },
  });
}
