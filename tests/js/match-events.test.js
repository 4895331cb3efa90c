import assert from "node:assert/strict";
import { test } from "node:test";
import { captionEvent, isVoidedBy, notices } from "../../services/web/static/js/match/events.js";
import { aMatch, anEvent } from "./builders.js";

test("a caption says what happened, not whose turn it is, unless nothing else did", () => {
  const events = [anEvent(1, "die-moved"), anEvent(2, "turn-ended"), anEvent(3, "turn-started")];
  assert.equal(captionEvent(events).version, 1);
  assert.equal(captionEvent(events.slice(1)).version, 3);
});

test("a rewind voids later play, but no dispute, ruling, seed or other rewind", () => {
  const types = [
    "die-moved",
    "die-moved",
    "dispute-raised",
    "ruling-made",
    "seed-committed",
    "match-rewound",
    "match-ended",
  ];
  const events = types.map((type, index) => anEvent(index + 1, type));
  const voidedBy = (later) => events.filter((event) => isVoidedBy(event, later)).map(({ version }) => version);
  assert.deepEqual(voidedBy(anEvent(8, "match-rewound", { data: { to_version: 1 } })), [2, 7]);
  assert.deepEqual(voidedBy(anEvent(8, "die-moved", { data: { to_version: 1 } })), []);
});

test("a ruling is announced, with its reason and its rewind, until somebody moves", () => {
  const events = [anEvent(5, "ruling-made", { reason: "Misclick" }), anEvent(6, "match-rewound")];
  assert.deepEqual(notices(aMatch(), events), ["ruling-made 5. “Misclick” match-rewound 6."]);
  assert.deepEqual(
    notices(aMatch(), [...events, anEvent(7, "die-moved", { command: { action: { type: "move" } } })]),
    [],
  );
});

test("a dispute says whether play goes on", () => {
  const disputes = [{ seat: 1 }];
  assert.deepEqual(notices(aMatch({ disputes }), []), ["Bo has called the arbiter. Play goes on meanwhile."]);
  assert.deepEqual(notices(aMatch({ disputes, status: "paused" }), []), ["Bo has called the arbiter."]);
});
