import assert from "node:assert/strict";
import { register } from "node:module";
import { test } from "node:test";
import { placeOf, recap, whyItEnded } from "../../services/web/static/js/match/explanations.js";
import { aMatch, anEvent } from "./builders.js";

register("./import-map.js", import.meta.url);
const shapeUp = await import("../../domain/games/shape_up/web/wording.js");
const bump = await import("../../domain/games/bump_it_up/web/board.js");

const turnOf = (seat) => anEvent(1, "turn-started", { data: { seat } });
const ownMove = anEvent(2, "question-answered", { by: "p_ada", command: { action: {} }, data: { seat: 0 } });
const swap = anEvent(3, "pieces-swapped", { data: { seat: 1, target: 0, from: 19, to: 78 } });

test("a swap on another's turn is told until the player moves in their own, an answer out of turn or not", () => {
  const told = (events) => recap(aMatch(), events, 0, shapeUp.recap);
  const events = [turnOf(1), swap, ownMove, turnOf(0)];
  assert.deepEqual(told(events), ["Bo swapped you from space 78 to 19."]);
  assert.deepEqual(told([...events, ownMove]), []);
  assert.deepEqual(told([turnOf(1), { ...swap, voided: true }]), []);
});

test("a push is told to the owner of the die", () => {
  const pushed = [{ seat: 0, to: [1, 2], level: 4, levelled_up: true }];
  const push = anEvent(1, "die-moved", { data: { seat: 1, die: { seat: 1 }, pushed } });
  assert.equal(bump.recap(push, 0, aMatch()), "Bo pushed your 3 to c2 (up to 4).");
});

test("a player who ran out of time is told how near a forfeit is", () => {
  const match = aMatch({ clock: { max_timeouts: 3, seats: [{ timeouts: 2 }] } });
  const expired = anEvent(2, "clock-expired", { data: { seat: 0 } });
  const told = recap(match, [turnOf(0), expired, expired, turnOf(1), turnOf(0)], 0);
  assert.match(told.join("|"), /^[^|]*1 more timeout and you forfeit\.$/);
});

test("a defence names the attacker, and says what No costs", () => {
  const spaces = [0, 0, 1, 1, 2, 2].map((zone) => ({ zone }));
  const match = aMatch({ position: { players: [{ space: 5 }, { space: 1 }] } });
  const ask = (kind) => shapeUp.questionWording(match, { seat: 0, matter: { kind, rival: 1 } }, spaces);
  assert.match(ask("defend-attack").text, /^Bo attacks you/);
  assert.equal(ask("defend-attack").no, "Swapped from space 5 to 1");
  assert.equal(ask("defend-space").no, "Bopped back to space 2");
});

test("an ending is explained by its own command, and not once it is rewound", () => {
  const voiding = anEvent(9, "match-voided", { by: "admin" });
  assert.equal(whyItEnded(aMatch({ status: "void" }), [voiding], 0), "match-voided 9.");
  const events = [
    { ...voiding, voided: true },
    anEvent(10, "ruling-made", { by: "admin" }),
    anEvent(11, "seat-resigned", { by: "p_bo", data: { seat: 1 } }),
    anEvent(12, "match-finished"),
  ];
  const why = [0, 1].map((seat) => whyItEnded(aMatch({ status: "finished" }), events, seat));
  assert.deepEqual(why, ["seat-resigned 11.", "You resigned."]);
});

test("those who leave take the places from the last upwards", () => {
  const match = aMatch({ seats: 4, out: [2, 0] });
  assert.deepEqual(
    [2, 0, 1].map((seat) => placeOf(match, seat)),
    [4, 3, null],
  );
});
