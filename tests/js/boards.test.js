import assert from "node:assert/strict";
import { register } from "node:module";
import { test } from "node:test";
import { ticks } from "../../services/web/static/js/chart.js";

register("./import-map.js", import.meta.url);
const { squareName } = await import("../../domain/games/bump_it_up/web/art.js");
const { changedSquares } = await import("../../domain/games/bump_it_up/web/board.js");
const { nearest } = await import("../../domain/games/bump_it_up/web/moves.js");
const { movesIn } = await import("../../domain/games/shape_up/web/board.js");
const { layOut } = await import("../../domain/games/shape_up/web/track.js");

test("a push highlights every square that it changes, and a rotation its whole card", () => {
  const names = (type, data) => changedSquares({ type, data }).map(squareName).join(" ");
  assert.equal(
    names("die-moved", { die: { from: [0, 0], to: [0, 1] }, pushed: [{ from: [0, 1], to: [0, 2] }] }),
    "a1 b1 c1",
  );
  assert.equal(names("card-rotated", { card_row: 1, card_col: 0 }), "a3 b3 b4 a4");
  assert.equal(changedSquares({ type: "turn-started", data: {} }), null);
});

test("an arrow key prefers a button straight ahead to a closer one aside, and never goes back", () => {
  const [here, ahead, aside] = [
    { row: 0, col: 0 },
    { row: 0, col: 2 },
    { row: 1, col: 1 },
  ];
  const places = [here, aside, ahead];
  assert.deepEqual(
    ["east", "south", "west"].map((direction) => nearest(places, here, direction)),
    [ahead, aside, undefined],
  );
});

test("a swap moves both pieces", () => {
  const moves = movesIn({ type: "pieces-swapped", data: { seat: 0, target: 2, from: 5, to: 9 } });
  assert.deepEqual(
    moves.map(({ seat, from, to }) => [seat, from, to]),
    [
      [0, 5, 9],
      [2, 9, 5],
    ],
  );
});

test("a track of any length fits its picture, with each space in a place of its own, next to the one before", () => {
  for (let length = 2; length <= 200; length++) {
    for (const narrow of [false, true]) {
      const { centre, width, height } = layOut(Array(length), narrow);
      const points = Array.from({ length }, (_, space) => centre(space));
      assert.equal(new Set(points.map(String)).size, length);
      for (const [space, [x, y]] of points.entries()) {
        assert.ok(x >= 50 && x <= width - 50 && y >= 50 && y <= height - 50, `space ${space} of ${length} is outside`);
        const [lastX, lastY] = points[Math.max(0, space - 1)];
        assert.ok(Math.hypot(x - lastX, y - lastY) < 120, `space ${space} of ${length} is far from the one before`);
      }
    }
  }
});

test("an axis has round numbers", () => {
  assert.deepEqual(ticks(0, 18), [0, 10, 20]);
  assert.deepEqual(ticks(-0.1, 0.4), [-0.2, 0, 0.2, 0.4]);
});

test("an axis covers any range, even an empty one, with a few ticks", () => {
  const values = [-1000, -7.25, -0.3, 0, 0.01, 1, 3, 17, 99.9, 12345];
  for (const least of values) {
    for (const most of values.filter((value) => value >= least)) {
      const levels = ticks(least, most);
      assert.ok(
        levels[0] <= least && levels.at(-1) >= most && levels[0] < levels.at(-1) && levels.length <= 5,
        `${least} to ${most}: ${levels}`,
      );
    }
  }
});
