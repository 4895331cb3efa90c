import assert from "node:assert/strict";
import { test } from "node:test";
import { disputable } from "../../services/web/static/js/match/disputable.js";
import { createTimeline, outlineOf } from "../../services/web/static/js/match/timeline.js";
import { aMatch, anEvent } from "./builders.js";

const match = aMatch({ start_version: 3 });

/** The events that an outline stands for. */
const eventsOf = (outline) =>
  [...outline].map((letter, index) => {
    const last = outline[index + 1] !== ".";
    return anEvent(index + 1, "die-moved", {
      by: letter !== "." && "p",
      move: letter === "m" && 1,
      last,
      match: last && match,
    });
  });

test("all before play is one step, and a ruling is a step that takes no number", () => {
  assert.equal(outlineOf(eventsOf("cc.m.cm")), "cc.m.cm");
  assert.deepEqual(createTimeline("cc.m.cm", 3).steps, [
    { first: 1, last: 3, move: 0, isMove: false },
    { first: 4, last: 5, move: 1, isMove: true },
    { first: 6, last: 6, move: 1, isMove: false },
    { first: 7, last: 7, move: 2, isMove: true },
  ]);
});

test("from any step, loading brings that step first, and ends with the whole match", () => {
  const outline = `cc.${"m..mc".repeat(20)}m${".".repeat(30)}`;
  const events = eventsOf(outline);
  for (const index of [0, 1, 30, 61]) {
    const timeline = createTimeline(outline, 3);
    let requests = 0;
    for (let after = timeline.nextToLoad(index, 10); after !== null; after = timeline.nextToLoad(index, 10)) {
      timeline.add(events.slice(after, after + 10));
      assert.ok(++requests <= 16);
      assert.ok(index === 61 || timeline.contents(index));
    }
    assert.ok(timeline.steps.every((_, each) => timeline.contents(each)));
  }
});

test("a rewind that arrives later strikes out the steps that it voids", () => {
  const timeline = createTimeline("cc.mm", 3);
  timeline.add(eventsOf("cc.mm"));
  timeline.extend([anEvent(6, "match-rewound", { by: "admin", data: { to_version: 4 }, last: true, match })]);
  const voided = timeline.steps.map((_, index) => timeline.contents(index).voided);
  assert.deepEqual(voided, [false, false, true, false]);
});

test("a player's first timeout since their last move heads the list, and nothing else is ever preselected", () => {
  const acted = (move, by) => anEvent(move, "die-moved", { move, by });
  const late = (move, seat) => anEvent(move, "clock-expired", { move, by: "server", data: { seat } });
  const events = [late(1, 0), acted(2, "p_ada"), late(3, 0), late(4, 0), acted(5, "p_bo"), late(6, 1)];
  const numbers = (list) => list.map((event) => event.move);
  const { likely, timeouts, others } = disputable(match, events, 0);
  assert.deepEqual([likely.move, numbers(timeouts), numbers(others)], [3, [3, 4, 1], [6, 5, 2]]);
  assert.equal(disputable(match, [...events, acted(7, "p_ada")], 0).likely, undefined);
});
