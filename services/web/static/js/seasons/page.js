// What every page of a season does: its settings form, a member's chart, and keeping up with its evenings.
import { ensurePlayer } from "../api.js";
import { lineChart } from "../chart.js";
import { $, dataOf, find } from "../dom.js";
import { fieldsOf, handle, send } from "../live/forms.js";
import { onEachRefresh, refreshSoon } from "../live/refresh.js";
import { parsePoints } from "../tournaments/parsing.js";
import { leaveFor } from "../ui.js";
import "../live/lists.js";

const POLL_MS = 15_000;

/** @param {HTMLFormElement} form */
function settingsIn(form) {
  const { name, best, place_points } = fieldsOf(form);
  const byPlace = $("input[name=by]:checked", form).value === "place";
  return { name, best, place_points: byPlace ? parsePoints(String(place_points ?? "")) : null };
}

handle("season", (form) => send(form, settingsIn(form)));

handle("new-season", async (form) => {
  const settings = settingsIn(form);
  await ensurePlayer(String(fieldsOf(form).organizer ?? ""));
  const { id } = /** @type {{ id: string }} */ (await send(form, settings));
  return leaveFor(`/seasons/${id}`);
});

onEachRefresh(() => {
  const box = find("[data-ratings]:empty");
  if (!box) return;
  const values = JSON.parse(dataOf(box, "ratings"));
  lineChart(box, [{ values }], { label: "The rating after each evening", ends: ["At first", "Now"] });
});

// A season has no feed, since its table changes with the events of other streams.
if (find("#season")) {
  const catchUp = () => document.hidden || refreshSoon();
  setInterval(catchUp, POLL_MS);
  document.addEventListener("visibilitychange", catchUp);
}
