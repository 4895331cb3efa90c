import { post } from "../api.js";
import { $, fill, h } from "../dom.js";
import { replay } from "../match/replayer.js";
import { createTimeline, outlineOf } from "../match/timeline.js";
import { pageData } from "../page-data.js";
import { Problem } from "../problem.js";
import { onSubmit } from "../ui.js";

const data = pageData("check");
/** @type {AbortController | undefined} */
let replaying;

/** @param {RecordReport} report */
function drawVerdict({ verdict, signed_here: signedHere }) {
  /** @param {string} title @param {string[]} [sentences] */
  const list = (title, sentences = []) =>
    sentences.length > 0 &&
    h(
      "details",
      {},
      h("summary", {}, title),
      h(
        "ul",
        {},
        sentences.map((text) => h("li", {}, text)),
      ),
    );
  const sound = verdict.outcome === "sound";
  const unknown = verdict.outcome === "uncheckable";
  fill(
    $("#verdict"),
    h(
      "h2",
      {},
      sound ? "This record is sound" : unknown ? "This record cannot be checked here" : "This record is not sound",
    ),
    h("p", { class: `notice ${sound ? "good" : unknown ? "warn" : "bad"}` }, verdict.summary),
    sound && [
      h(
        "p",
        { class: !signedHere && "notice warn" },
        signedHere
          ? "This server signed it."
          : "This server did not sign it. Anyone can sign a record, so make sure whose key it has.",
      ),
      list("What was checked", verdict.checked),
      list(
        "What could not be checked",
        verdict.unchecked?.map((caveat) => caveat.text),
      ),
    ],
  );
  $("#verdict").hidden = false;
  $("#verdict").focus();
}

onSubmit($("form#hand-in"), async (_, form) => {
  const record = /** @type {File} */ (form.get("record"));
  replaying?.abort();
  replaying = new AbortController();
  fill($("#replay"));
  $("#verdict").hidden = true;
  if (record.size > data.maxBytes) {
    throw new Problem(413, {
      detail: `This page takes ${data.maxBytes / 2 ** 20} MiB at most. Run turnlog verify on a larger file.`,
    });
  }
  const report = await post("/v1/records/check", await record.arrayBuffer(), {
    type: "application/x-ndjson",
    timeoutMs: 180_000,
  });
  drawVerdict(report);
  const events = report.events?.slice(0, report.events.findLastIndex((event) => event.match) + 1) ?? [];
  if (!events.length) return;
  const timeline = createTimeline(outlineOf(events), events.at(-1)?.match?.start_version ?? 0);
  timeline.add(events);
  fill($("#replay"), $("template#replayer").content.cloneNode(true));
  await replay(timeline, report.terms?.options, { links: false, signal: replaying.signal });
});
