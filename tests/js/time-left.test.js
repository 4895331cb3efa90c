import assert from "node:assert/strict";
import { test } from "node:test";
import { countdown, secondsLeft } from "../../services/web/static/js/match/time-left.js";
import { aMatch, secondsIn } from "./builders.js";

const clock = {
  seats: [
    { left_seconds: 30, running: true },
    { left_seconds: 45, running: false },
  ],
};
const deadline = new Date(secondsIn(600)).toISOString();

test("only a running clock counts down, and it stays between its start and zero", () => {
  const match = aMatch({ clock });
  assert.deepEqual(
    [-2, 10, 99].map((seconds) => secondsLeft(match, 0, secondsIn(seconds))),
    [30, 20, 0],
  );
  assert.equal(secondsLeft(match, 1, secondsIn(10)), 45);
});

test("only the player who must act sees a countdown", () => {
  const match = aMatch({ clock, deadline });
  assert.deepEqual(
    [0, 1, -1].map((seat) => countdown(match, seat, secondsIn(10))),
    [20, null, null],
  );
});

test("with no clock, the countdown shows only in the last five minutes before a forfeit", () => {
  const match = aMatch({ deadline });
  assert.deepEqual(
    [300, 301].map((seconds) => countdown(match, 0, secondsIn(seconds))),
    [null, 299],
  );
});

test("a tournament's table shows everyone the time to sit down, and a casual match does not", () => {
  const open = { status: "open", to_act: [], deadline, clock };
  assert.equal(countdown(aMatch({ ...open, table: { number: 1 } }), -1, secondsIn(0)), 600);
  assert.equal(countdown(aMatch(open), 0, secondsIn(590)), null);
});

test("a table that has no deadline shows no countdown", () => {
  assert.equal(countdown(aMatch({ status: "open", to_act: [], table: { number: 1 } }), 0, secondsIn(0)), null);
});
