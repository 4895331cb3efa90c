import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { createQueue } from "../../services/web/static/js/outbox/queue.js";
import { Problem } from "../../services/web/static/js/problem.js";

/** As in a browser, its own keys are its items. */
function aStorage(overrides = {}) {
  const items = {};
  return Object.setPrototypeOf(items, {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => Reflect.set(items, key, value),
    removeItem: (key) => Reflect.deleteProperty(items, key),
    ...overrides,
  });
}

/** A page whose requests the test answers, one by one. */
function aPage(storage = aStorage(), player = "p_1") {
  const [requests, changes] = [[], []];
  const outbox = createQueue({
    storage: () => storage,
    player: () => player,
    send: (entry) => new Promise((resolve, reject) => requests.push({ entry, resolve, reject })),
    wait: async () => {},
  });
  outbox.listen(({ type, entry }) => type === "changed" || changes.push([type, entry.typed]));
  const answer = async (outcome) => {
    requests.at(-1)[outcome instanceof Error ? "reject" : "resolve"](outcome);
    await settled();
  };
  return { outbox, storage, changes, answer, sent: () => requests.map(({ entry }) => entry) };
}

const typed = (text, slot = "table-1") => ({ slot, typed: text, body: { text, expected_version: 7 } });
const offline = () => new TypeError("Failed to fetch");
const texts = (entries) => entries.map((entry) => entry.typed);

test("an entry is sent under one key until it is stored, through an outage and a server's error", async () => {
  const { outbox, answer, sent, changes } = aPage();
  outbox.put(typed("1234"));
  for (const failure of [offline(), new Problem(503, null), new Problem(500, null)]) await answer(failure);
  assert.deepEqual([changes, texts(outbox.entries())], [[], ["1234"]]);
  await answer({});
  assert.deepEqual([sent().length, new Set(sent().map(({ key }) => key)).size], [4, 1]);
  assert.deepEqual([changes, outbox.entries()], [[["stored", "1234"]], []]);
});

test("a later entry replaces an unsent one, and leaves other slots alone", async () => {
  const { outbox, answer, sent, changes } = aPage();
  outbox.put(typed("2143", "table-2"));
  outbox.put(typed("1234"));
  outbox.put(typed("4321"));
  await answer(offline());
  await answer({});
  assert.deepEqual(texts(sent()), ["2143", "1234", "4321"]);
  assert.deepEqual([changes, texts(outbox.entries())], [[["stored", "4321"]], ["2143"]]);
});

test("a double tap is one request", async () => {
  const { outbox, answer, sent } = aPage();
  outbox.put(typed("1234"));
  outbox.put(typed("1234"));
  await answer({});
  assert.deepEqual([texts(sent()), outbox.entries()], [["1234"], []]);
});

test("an answer to a replaced entry does not take its replacement away", async () => {
  for (const outcome of [{}, new Problem(409, null)]) {
    const { outbox, answer, sent } = aPage();
    outbox.put(typed("1234"));
    outbox.put(typed("4321"));
    await answer(outcome);
    assert.deepEqual([texts(sent()), outbox.get("table-1").state], [["1234", "4321"], "waiting"]);
  }
});

test("the next page sends it with the same key and version, but only for the same player", () => {
  const first = aPage();
  const entry = first.outbox.put(typed("1234"));
  const [stranger, again] = [aPage(first.storage, "p_2"), aPage(first.storage)];
  for (const page of [stranger, again]) page.outbox.resume();
  assert.deepEqual([stranger.sent(), stranger.outbox.entries(), stranger.outbox.countOfOthers()], [[], [], 1]);
  assert.deepEqual([again.sent()[0].key, again.sent()[0].body], [entry.key, entry.body]);
});

test("a refused entry stays, with its reason and unsent, until it is discarded", async () => {
  const first = aPage();
  first.outbox.put(typed("1234"));
  await first.answer(new Problem(409, { type: "/problems/stale-version", detail: "It has changed." }));
  const { outbox, sent } = aPage(first.storage);
  outbox.resume();
  assert.deepEqual([first.changes, sent()], [[["refused", "1234"]], []]);
  assert.deepEqual(outbox.get("table-1").refusal, { slug: "stale-version", detail: "It has changed." });
  outbox.discard("table-1");
  assert.deepEqual(Object.keys(first.storage), []);
});

test("an entry outlasts a sign-in that has ended", async () => {
  for (const problem of [new Problem(401, null), new Problem(403, { detail: "It lacks its X-CSRF-Token." })]) {
    const first = aPage();
    first.outbox.put(typed("1234"));
    await first.answer(problem);
    assert.deepEqual([first.sent().length, first.outbox.get("table-1").state], [1, "signed-out"]);
    const again = aPage(first.storage);
    again.outbox.resume();
    assert.deepEqual(texts(again.sent()), ["1234"]);
  }
});

test("when storage fills up, the entry lasts as long as the page, and the one it replaced is gone", async () => {
  const { outbox, storage, answer } = aPage();
  outbox.put(typed("1234"));
  Object.getPrototypeOf(storage).setItem = () => assert.fail("The quota is exceeded.");
  outbox.put(typed("4321"));
  assert.deepEqual([texts(outbox.entries()), outbox.isVolatile(), Object.keys(storage)], [["4321"], true, []]);
  await answer(offline());
  await answer({});
  assert.equal(outbox.isVolatile(), false);
});
