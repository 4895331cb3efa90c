// The dialog in which a player calls the arbiter.
import { post } from "../api.js";
import { h } from "../dom.js";
import { ask, toast } from "../ui.js";
import { disputable, WHOLE_MATCH } from "./disputable.js";

/** @param {Match} match @param {MatchEvent[]} events @param {number} seat */
export function callArbiter(match, events, seat) {
  const { likely, timeouts, others } = disputable(match, events, seat);
  /** @param {number} value @param {Child} label */
  const choice = (value, label) =>
    h(
      "label",
      { class: "check" },
      h("input", { type: "radio", name: "version", value, required: true, checked: value === likely?.version }),
      h("span", {}, label),
    );
  /** @param {MatchEvent} event */
  const move = (event) => choice(event.version, [h("strong", {}, `Move ${event.move}`), ` ${event.text}`]);
  return ask(
    "Call the arbiter",
    [
      h("strong", { id: "which-move" }, "About which move?"),
      h(
        "div",
        { class: "disputable", role: "radiogroup", "aria-labelledby": "which-move" },
        timeouts.map(move),
        choice(WHOLE_MATCH, "No one move: something else"),
        others.map(move),
      ),
      h(
        "p",
        { class: "hint" },
        "To look first, or for an earlier move, open ",
        h("a", { href: `/matches/${match.id}/dossier`, target: "_blank" }, "the dossier"),
        ".",
      ),
      h(
        "label",
        { class: "field" },
        "What went wrong?",
        h("textarea", { name: "reason", rows: 2, maxlength: 2000, required: true }),
        h("small", {}, "Anyone who can see the match can read this."),
      ),
    ],
    {
      confirm: "Call",
      async work({ version, reason }) {
        await post(`/v1/matches/${match.id}/disputes`, { version: Number(version), reason });
        toast("The arbiter has been called.");
      },
    },
  );
}
