// Keeps the badges of match-facts.html current.
import { $, fill } from "../dom.js";

/** @param {Match} match */
export function drawFacts(match) {
  fill($("#rated"), match.private ? "Private" : match.rated && match.status !== "void" ? "Rated" : "Unrated");
}
