import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { createEventQueue, paceFor } from "../../services/web/static/js/match/event-queue.js";
import { aMatch, anEvent } from "./builders.js";

const move = (version) => anEvent(version, "die-moved", { last: true, match: aMatch({ version }) });

/** A queue at version 0 that lists the versions it passes to its display. An animation lasts until it is ended. */
function setUp(t, { motionIsOff = false, showWithinMs } = {}) {
  t.mock.method(performance, "now", () => 0);
  const seen = { arrived: [], logged: [], animated: [], shown: [] };
  const recent = [];
  const running = [];
  const queue = createEventQueue(
    0,
    recent,
    {
      arrived: ({ version }) => seen.arrived.push(version),
      log: ({ version }) => seen.logged.push(version),
      show: ({ version }) => seen.shown.push(version),
      animate({ version }) {
        seen.animated.push(version);
        return new Promise((resolve) => running.push(resolve));
      },
      showWithinMs,
    },
    () => motionIsOff,
  );
  function endAnimation() {
    running.pop()();
    return settled();
  }
  return { queue, seen, recent, endAnimation };
}

test("a match is known at once, and shown only after its events have been animated", async (t) => {
  const { queue, seen, endAnimation } = setUp(t);
  queue.receive(move(1));
  queue.receive(move(2));
  await settled();
  assert.deepEqual(seen, { arrived: [1, 2], logged: [1], animated: [1], shown: [] });
  await endAnimation();
  assert.deepEqual(seen, { arrived: [1, 2], logged: [1, 2], animated: [1, 2], shown: [1] });
});

test("an event that comes by both the feed and an answer is played once", async (t) => {
  const { queue, seen } = setUp(t, { motionIsOff: true });
  queue.receive(anEvent(1, "die-moved"));
  queue.receiveAnswer({
    events: [anEvent(1, "die-moved"), anEvent(2, "turn-started", { last: true })],
    match: aMatch({ version: 2 }),
  });
  queue.receive(move(2));
  await settled();
  assert.deepEqual(seen, { arrived: [2], logged: [1, 2], animated: [], shown: [2] });
});

test("an answer that overtakes the feed is left for the feed to bring", async (t) => {
  const { queue, seen } = setUp(t);
  queue.receiveAnswer({ events: [move(2)], match: aMatch({ version: 2 }) });
  await settled();
  assert.deepEqual(seen.logged, []);
  assert.equal(queue.lastReceived(), 0);
});

test("skipping logs every event, shows only the last match, and leaves later events animated", async (t) => {
  const { queue, seen } = setUp(t);
  for (const version of [1, 2, 3]) queue.receive(move(version));
  await settled();
  queue.skip();
  await settled();
  assert.deepEqual(seen, { arrived: [1, 2, 3], logged: [1, 2, 3], animated: [1], shown: [3] });
  queue.receive(move(4));
  await settled();
  assert.deepEqual(seen.animated, [1, 4]);
});

test("a page that is far behind catches up without animation, and keeps only recent events", async (t) => {
  const { queue, seen, recent } = setUp(t);
  for (let version = 1; version <= 200; version++) queue.receive(move(version));
  await settled();
  assert.deepEqual([seen.logged.length, seen.animated, seen.shown], [200, [], [200]]);
  assert.deepEqual([recent[0].version, recent.at(-1).version], [121, 200]);
});

test("an animation is cut short for a player whose clock is running", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { queue, seen } = setUp(t, { showWithinMs: () => 500 });
  queue.receive(move(1));
  await settled();
  t.mock.timers.tick(499);
  await settled();
  assert.deepEqual(seen.shown, []);
  t.mock.timers.tick(1);
  await settled();
  assert.deepEqual(seen.shown, [1]);
});

test("the pace is set by the event that is most pressed for time", () => {
  assert.equal(paceFor([{ due: 5000 }], 0), 1);
  assert.equal(paceFor([{ due: 5000 }, { due: 550 }, { due: 5000 }], 100), 0.5);
});
