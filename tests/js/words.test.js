import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clockTime,
  count,
  ordinal,
  presentNames,
  rating,
  statusText,
  terms,
} from "../../services/web/static/js/words.js";
import { aMatch } from "./builders.js";

test("ordinals have the right ending, also in the teens", () => {
  assert.equal([1, 2, 3, 4, 11, 12, 13, 21, 112].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 12th 13th 21st 112th");
});

test("only one of a thing is singular", () => {
  assert.deepEqual(
    [0, 1, 2].map((number) => count(number, "coin")),
    ["0 coins", "1 coin", "2 coins"],
  );
});

test("a clock rounds up, and shows 0:00 only when no time is left", () => {
  assert.equal(
    [-3, 0, 0.1, 59.2, 725, 3599.5, 3723].map(clockTime).join(" "),
    "0:00 0:00 0:01 1:00 12:05 1:00:00 1:02:03",
  );
});

test("a rating has one decimal, a real minus sign, and no negative zero", () => {
  assert.deepEqual([12.34, -1.26, -0.04].map(rating), ["12.3", "−1.3", "0.0"]);
});

test("the status says who is awaited, or who has won", () => {
  assert.equal(statusText(aMatch({ status: "open", seats: 3, players: ["p_ada"] })), "Waiting for 2 players");
  assert.equal(statusText(aMatch({ status: "open", players: [null, "p_bo"] })), "Waiting for 1 player");
  assert.equal(statusText(aMatch({ to_act: [0, 1] })), "Ada and Bo to play");
  assert.equal(statusText(aMatch({ status: "finished", result: { places: [2, 1] } })), "Bo wins");
  assert.equal(statusText(aMatch({ status: "finished", result: { places: [1, 1] } })), "Ada and Bo share first place");
  assert.equal(statusText(aMatch({ status: "void", result: { places: [2, 1] } })), "Void");
});

test("a seat with no name is called by its number, and left out of a list of names", () => {
  const match = aMatch({ names: [null, "Bo"] });
  assert.equal(statusText(match), "Seat 0 to play");
  assert.deepEqual(presentNames(match), ["Bo"]);
});

test("the terms name only the parts of the clock that are in use", () => {
  assert.equal(terms(aMatch({ rated: false })), "2 seats · no clock · unrated");
  assert.equal(terms(aMatch({ clock: { move_seconds: 30, bank_seconds: 0 } })), "2 seats · 0:30 a move · rated");
  assert.equal(
    terms(aMatch({ clock: { move_seconds: 5, bank_seconds: 600 } })),
    "2 seats · 10:00 each and 0:05 a move · rated",
  );
});
