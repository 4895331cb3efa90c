// What a match offers once it is over for the viewer: why, and a rematch, the replay, or the way back to its tournament.
import { recoveryOffer } from "../account/recovery.js";
import { get, post } from "../api.js";
import { setTitleAlert } from "../calls/alerts.js";
import { fill, h } from "../dom.js";
import { poll } from "../feed.js";
import { session } from "../page-data.js";
import { randomHex } from "../random.js";
import { button, leaveFor } from "../ui.js";
import { listed } from "../words.js";
import { whyItEnded } from "./explanations.js";
import { withKeys } from "./joining.js";
import { storeEntropy } from "./storage.js";

/** @param {Match} match */
export const isOver = (match) => match.status === "finished" || match.status === "void";

/**
 * @param {HTMLElement} panel
 * @param {Match} match
 * @param {number} seat
 * @param {MatchEvent[]} events
 * @returns {(match: Match) => void}
 */
export function createEnding(panel, { id, game, table, signed }, seat, events) {
  const why = h("p", { id: "why", class: "notice" });
  const replay = h("a", { class: "button grow", href: `/matches/${id}/replay` }, "Watch the replay");
  const analysis = h("a", { class: "button grow", href: `/matches/${id}/replay#chances` }, "Analysis");
  const path = /** @type {const} */ (`/v1/matches/${id}/rematch`);
  const offer = h("p", { class: "notice", role: "status", hidden: true });
  const rematch = seat >= 0 && !table && button("Rematch", accept, { class: "primary grow" });
  /** @param {Match | null} next */
  const sitsIn = (next) => Boolean(session.player && next?.players.includes(session.player.id));
  let polling = false;

  async function accept() {
    const seated = sitsIn((await get(path)).match);
    const entropy = randomHex(32);
    const next = await withKeys({ id: null, signed: signed && !seated }, (keys) => post(path, { entropy, ...keys }));
    if (!seated) storeEntropy(next, entropy);
    await leaveFor(`/matches/${next.id}`);
  }

  async function lookForOffer() {
    if (panel.hidden) return;
    const { match: next } = await get(path);
    const seated = sitsIn(next);
    const wanted = next?.status === "open" && !seated;
    const people = wanted ? next.names.flatMap((name, at) => (name && !next.bots[at] ? [name] : [])) : [];
    const words = `${listed(people) || "Somebody"} ${people.length > 1 ? "want" : "wants"} a rematch.`;
    if (offer.textContent !== words) fill(offer, words);
    offer.hidden = !wanted;
    if (rematch) fill(rematch, wanted ? "Accept the rematch" : seated ? "Go to the rematch" : "Rematch");
    if (!panel.hidden) setTitleAlert("here", wanted ? "Rematch?" : null);
  }

  fill(
    panel,
    why,
    offer,
    h(
      "div",
      { class: "row" },
      rematch,
      table
        ? h(
            "a",
            { class: "button primary grow", href: `/tournaments/${table.tournament_id}` },
            "Back to the tournament",
          )
        : h("a", { class: "button grow", href: `/play?game=${game}` }, "New match"),
      replay,
      analysis,
    ),
    seat >= 0 && recoveryOffer(),
  );

  return (match) => {
    panel.hidden = !isOver(match) && !match.out.includes(seat);
    if (panel.hidden) return;
    fill(why, whyItEnded(match, events, seat));
    why.hidden = !why.textContent;
    replay.hidden = analysis.hidden = !isOver(match) || !match.start_version;
    if (rematch) rematch.hidden = !isOver(match);
    const people = match.players.filter((_, at) => !match.bots[at] || match.bots[at] === "external");
    if (isOver(match) && rematch && (people.length > 1 || !match.start_version) && !polling) {
      polling = true;
      poll(lookForOffer, 2000);
    }
  };
}
