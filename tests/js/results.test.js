import assert from "node:assert/strict";
import { test } from "node:test";
import { bestMatches } from "../../services/web/static/js/tournaments/name-search.js";
import { inWords, parseResult } from "../../services/web/static/js/tournaments/typed-result.js";

const TABLE = { entrants: ["a", "b", "c", "d"], names: ["Ada", "Bo", "Cy", "Di"] };
const read = (measure, typed, more) =>
  parseResult(
    measure,
    typed.split(" ").map((text, seat) => ({ entrant: TABLE.entrants[seat], text })),
    more,
  );

test("a place of 0 is an absence, and a score of 0 is a score", () => {
  assert.deepEqual(read("places", "1 0 1"), { places: { a: 1, c: 1 }, forfeits: ["b"] });
  assert.deepEqual(read("scores", "0 x -3 7,5"), { scores: { a: 0, c: -3, d: 7.5 }, forfeits: ["b"] });
  assert.deepEqual(read("scores", ". X"), { places: {}, forfeits: ["a", "b"] });
  assert.throws(() => read("scores", "1 1o"), /“1o” is not a score/);
});

test("a plus parts equal scores, whichever way the game is won", () => {
  assert.deepEqual(read("scores", "10 10+ 4 11").places, { a: 3, b: 2, c: 4, d: 1 });
  assert.deepEqual(read("scores", "10 10+ 4 11", { lowWins: true }).places, { a: 3, b: 2, c: 1, d: 4 });
  assert.equal(inWords(read("scores", "10 10+ 4 x"), TABLE), "Ada 10 (2nd), Bo 10 (1st), Cy 4, Di absent");
});

test("games come with those that were drawn", () => {
  const result = read("games", "1 1", { drawn: "1" });
  assert.deepEqual(result, { games: { a: 1, b: 1 }, drawn_games: 1, forfeits: [] });
  assert.equal(inWords(result, { ...TABLE, entrants: ["a", "b"] }), "Ada 1, Bo 1, 1 drawn");
});

test("a name goes to who is meant, and to a choice where that is not clear", () => {
  const people = ["Joanna", "Anna Kim", "Ann Lee", "Łukasz", "Bo Berg", "Bo", "Đorđe Berg"].map((name) => ({ name }));
  for (const [typed, names, sure] of [
    ["Ann", ["Ann Lee"], true],
    ["bo", ["Bo"], true],
    ["lukasz", ["Łukasz"], true],
    ["dord", ["Đorđe Berg"], true],
    ["berg", ["Bo Berg", "Đorđe Berg"], false],
    ["an", ["Anna Kim", "Ann Lee"], false],
    ["oann", ["Joanna"], false],
    ["zed", [], false],
  ]) {
    const found = bestMatches(typed, people);
    assert.deepEqual([found.matches.map(({ name }) => name), found.sure], [names, sure], typed);
  }
});
