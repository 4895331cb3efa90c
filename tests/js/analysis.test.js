import assert from "node:assert/strict";
import { test } from "node:test";
import { chancesBySeat, turningPointText } from "../../services/web/static/js/match/analysis-words.js";
import { aMatch } from "./builders.js";

test("a step that is no standing move keeps the chances before it", () => {
  const analysis = { start: [0.5, 0.5], moves: [{ version: 7, chances: [0.75, 0.25] }] };
  const steps = [{ last: 3 }, { last: 5 }, { last: 7 }, { last: 8 }];
  assert.deepEqual(chancesBySeat(analysis, steps)[1], [50, 50, 25, 25]);
});

test("luck is told of whoever it struck", () => {
  const match = aMatch({ names: ["Ada", "Bo", "Cy"] });
  const point = { seat: 0, kind: "luck", text: "roll", before: [0.2, 0.6, 0.2], after: [0.25, 0.3, 0.45] };
  assert.equal(turningPointText(point, match), "Ada: roll. Bo's chance fell from 60% to 30%.");
});
