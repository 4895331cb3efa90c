import assert from "node:assert/strict";
import { test } from "node:test";
import { giveEntropy, loadStored, store } from "../../services/web/static/js/match/storage.js";
import { aMatch, useStorage } from "./builders.js";

test("what an earlier visit stored is kept beside a change", () => {
  useStorage({ "turnlog:m_1": '{"receipts": [{"version": 3}], "at": 1}' });
  store("m_1", { entropy: { key: "k" } });
  const { receipts, entropy } = loadStored("m_1");
  assert.deepEqual([receipts, entropy], [[{ version: 3 }], { key: "k" }]);
});

test("a damaged item reads as empty", () => {
  useStorage({ "turnlog:m_1": "{" });
  assert.deepEqual(loadStored("m_1"), {});
});

test("when storage is full, a change lasts as long as the page", () => {
  useStorage({}, { setItem: () => assert.fail("The quota is exceeded.") });
  store("m_full", { entropy: { key: "k" } });
  assert.deepEqual(loadStored("m_full").entropy, { key: "k" });
});

test("past 300 matches the oldest goes with its secret, and nothing else does", () => {
  const items = useStorage({
    "turnlog-unsent:t_1": "{}",
    "turnlog-secret:a": '{"match":"m_7"}',
    "turnlog-secret:b": '{"match":"m_8"}',
  });
  for (let number = 0; number < 300; number++)
    items[`turnlog:m_${number}`] = JSON.stringify({ at: number === 7 ? 1 : 2 });
  const before = Object.keys(items);
  store("m_new", {});
  assert.deepEqual(
    before.filter((key) => !(key in items)),
    ["turnlog-secret:a", "turnlog:m_7"],
  );
});

test("entropy is stored before it is sent, and is the same until the seed changes", async () => {
  useStorage();
  const give = (commitment) =>
    giveEntropy(aMatch({ commitment }), async (entropy) => {
      assert.equal(loadStored("m_1").entropy[commitment], entropy);
      return entropy;
    });
  const first = await give("seed-1");
  assert.match(first, /^[0-9a-f]{64}$/);
  assert.notEqual(await give("seed-2"), first);
  assert.equal(await give("seed-1"), first);
});

test("refused entropy is dropped, unless it was accepted before", async () => {
  useStorage();
  const refuse = () =>
    assert.rejects(
      giveEntropy(aMatch(), () => Promise.reject(new Error("Too late."))),
      /Too late/,
    );
  await refuse();
  assert.deepEqual(loadStored("m_1").entropy, {});
  const accepted = await giveEntropy(aMatch(), async (entropy) => entropy);
  await refuse();
  assert.deepEqual(loadStored("m_1").entropy, { "seed-1": accepted });
});
