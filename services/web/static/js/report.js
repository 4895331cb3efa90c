// Reporting a name, a message or an event to the moderators, who can instead remove one at once.
import { call, ensurePlayer, post } from "./api.js";
import { h } from "./dom.js";
import { session } from "./page-data.js";
import { ask, leaveFor, toast } from "./ui.js";

/** What a button that calls `report` does, for this viewer. */
export const REPORT = session.moderates ? "Remove" : "Report";

/**
 * @param {string} kind "name", "message", "tournament" or "season"
 * @param {string} subject The id of the player, or of that thing.
 * @param {string} [tournament] For the name that a player has in this tournament.
 */
export function report(kind, subject, tournament) {
  if (session.moderates) return kind === "name" ? leaveFor(`/admin?player=${subject}`) : remove(kind, subject);
  return ask(`Report this ${kind}`, reasonField("Only the moderators see this, and who sent it."), {
    confirm: "Report",
    async work({ reason }) {
      await ensurePlayer();
      await post("/v1/reports", { kind, subject, reason, tournament_id: tournament });
      toast("Thank you. The moderators have your report.");
    },
  });
}

/** @param {string} kind @param {string} subject */
const remove = (kind, subject) =>
  ask(`Remove this ${kind} for good?`, reasonField("Its author sees this, and it goes in the moderators’ log."), {
    confirm: "Remove",
    danger: true,
    async work(fields) {
      await call("DELETE", `/v1/moderation/${kind}s/${subject}`, fields);
      if (kind !== "message") await leaveFor(`/${kind}s`);
      toast("Removed.");
    },
  });

/** @param {string} hint */
const reasonField = (hint) =>
  h(
    "label",
    { class: "field" },
    "What is wrong with it?",
    h("textarea", { name: "reason", required: true, maxlength: 2000, rows: 3 }),
    h("small", {}, hint),
  );
