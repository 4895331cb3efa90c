import assert from "node:assert/strict";
import { test } from "node:test";
import { retryDelayMs } from "../../services/web/static/js/connection.js";
import { isConflict, isTemporary, Problem, problemIn } from "../../services/web/static/js/problem.js";
import { withQuery } from "../../services/web/static/js/query.js";
import { inPlainWords } from "../../services/web/static/js/refusals.js";

test("a query leaves out null, keeps zero and false, and escapes text", () => {
  assert.equal(withQuery("/a", { invite: null, cursor: undefined }), "/a");
  assert.equal(withQuery("/a", { after: 0, bots: false, q: "x&y=#" }), "/a?after=0&bots=false&q=x%26y%3D%23");
  assert.equal(withQuery("/a?b=1", { c: 2 }), "/a?b=1&c=2");
});

test("a refusal gives its detail and its kind", async () => {
  const problem = await problemIn(
    Response.json({ type: "/problems/conflict", detail: "It is full." }, { status: 409 }),
  );
  assert.equal(problem.message, "It is full.");
  assert.ok(isConflict(problem));
});

test("a proxy's error page still gives a problem", async () => {
  const problem = await problemIn(new Response("<h1>Bad gateway</h1>", { status: 502 }));
  assert.equal(problem.message, "The server answered 502.");
  assert.ok(!isConflict(problem));
});

test("a call is repeated after a network failure or overload, and after no other refusal", () => {
  assert.ok(isTemporary(new TypeError("Failed to fetch")));
  const repeated = [400, 401, 404, 409, 429, 500, 502, 503, 504].filter((status) =>
    isTemporary(new Problem(status, null)),
  );
  assert.deepEqual(repeated, [429, 502, 503, 504]);
});

test("the wait between tries doubles up to four seconds, and jitter takes off half at most", () => {
  assert.deepEqual(
    [0, 1, 2, 4, 5, 2000].map((failures) => retryDelayMs(failures, 1)),
    [250, 500, 1000, 4000, 4000, 4000],
  );
  assert.equal(retryDelayMs(2, 0), 500);
});

test("a refusal names a form's label and unit in place of the API's field", () => {
  assert.equal(
    inPlainWords("`clock.move_seconds`: Expected `float` <= 86400.0"),
    "“Seconds for a move” must be at most 86400 seconds",
  );
  assert.equal(inPlainWords("`game`: Expected `str` of length >= 1"), "“Game” must be at least 1 characters long");
  assert.equal(inPlainWords("`later_stages[0].cut`: Expected `int` >= 2"), "“How many go on” must be at least 2");
  assert.equal(inPlainWords("`bye_points`: Expected `float` > -0.5"), "“A bye” must be more than -0.5");
});

test("a refusal keeps any other word in backticks", () => {
  assert.equal(inPlainWords("`constructor` has entered already."), "`constructor` has entered already.");
});
