import { checkFiles, verdictParts } from "../checker/verdict.js";
import { askServer, ownEvidence, withRules } from "../checker/with-server.js";
import { $, fill, h } from "../dom.js";
import { replay } from "../match/replayer.js";
import { createTimeline, outlineOf } from "../match/timeline.js";
import { pageData } from "../page-data.js";
import { onSubmit } from "../ui.js";

const data = pageData("check");
/** @type {AbortController | undefined} */
let replaying;

/** @param {import("../checker/check.js").Verdict} verdict @param {Child} [note] */
function drawVerdict(verdict, note) {
  fill($("#verdict"), verdictParts(verdict, note)).hidden = false;
}

/** Opens the board at a fault, or as near to it as the record is sound. @param {RecordReport} report @param {number} [fault] */
async function drawBoard(report, fault) {
  const events = report.events?.slice(0, report.events.findLastIndex((event) => event.match) + 1) ?? [];
  if (!events.length) return;
  const timeline = createTimeline(outlineOf(events), events.at(-1)?.match?.start_version ?? 0);
  timeline.add(events);
  fill($("#replay"), $("template#replayer").content.cloneNode(true));
  const at = Math.min(fault ?? 0, events.length);
  if (fault)
    $("#verdict").append(h("p", {}, `The board below is ${at < fault ? "as it stood just before" : "open there"}.`));
  await replay(timeline, report.terms?.options, { at, links: false, signal: replaying?.signal });
}

onSubmit($("form#hand-in"), async (_, form) => {
  replaying?.abort();
  replaying = new AbortController();
  fill($("#replay"));
  $("#verdict").hidden = true;
  const { verdict, record } = await checkFiles(/** @type {File[]} */ (form.getAll("record")), ownEvidence);
  const asks = record && verdict.outcome !== "unknown";
  drawVerdict(verdict, asks && verdict.outcome !== "bad" && h("p", {}, "The server is checking the rules…"));
  $("#verdict").focus();
  if (!asks) return;
  const tooLarge = `The server takes ${data.maxBytes / 2 ** 20} MiB at most. Run turnlog verify on a larger file.`;
  const report = record.size > data.maxBytes ? tooLarge : await askServer(record);
  const whole = withRules(verdict, report);
  drawVerdict(whole.verdict, whole.note);
  if (typeof report !== "string") await drawBoard(report, whole.verdict.version);
});
