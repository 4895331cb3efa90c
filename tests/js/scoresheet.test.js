import assert from "node:assert/strict";
import { test } from "node:test";
import { createEntry } from "../../services/web/static/js/scoresheet/entry.js";

const PAIR = { needs: "die", count: 2 };
const CARD = { needs: "card", count: 1 };
const MOVE = { action: { type: "roll" }, seat: 1, version: 5 };
const UNCHANGED = { play_version: 5, status: "running" };

/** `open` is a load of the page. */
function aDevice() {
  const device = { held: undefined, draft: null };
  const outbox = {
    get: () => device.held,
    put: (held) => Object.assign(device, { held }),
    discard: () => Object.assign(device, { held: undefined }),
  };
  const storage = { load: () => device.draft, save: (draft) => Object.assign(device, { draft }) };
  return Object.assign(device, { open: () => createEntry({ id: "m_1" }, { outbox, storage, label: {} }) });
}

test("a pair of dice is one request, and what it then needs is asked for after a reload", () => {
  const device = aDevice();
  device.open().begin(MOVE, PAIR);
  device.open().type(3);
  assert.equal(device.held, undefined);
  device.open().type(3);
  device.open().type(6);
  assert.deepEqual(device.held.body.dice, [3, 3]);

  device.held.refusal = { need: CARD };
  const entry = device.open();
  assert.equal(entry.settle(UNCHANGED), null);
  assert.equal(entry.need(), CARD);
  entry.type("penny");
  assert.deepEqual([device.held.body.dice, device.held.body.cards], [[3, 3], ["penny"]]);
});

test("undo takes back a die, then the action, and only then a move", () => {
  const device = aDevice();
  const entry = device.open();
  entry.begin(MOVE, PAIR);
  entry.type(2);
  entry.undo(5);
  assert.equal(entry.need(), PAIR);
  entry.undo(5);
  assert.deepEqual([device.draft, device.held], [null, undefined]);
  entry.undo(5);
  assert.deepEqual([device.held.path, device.held.body], ["/v1/matches/m_1/undo", { expected_version: 5 }]);
});

test("a move is dropped when it is refused, or when another device has moved", () => {
  const device = aDevice();
  const entry = device.open();
  entry.begin(MOVE);
  device.held.refusal = { detail: "No." };
  assert.equal(entry.settle(UNCHANGED).detail, "No.");
  assert.deepEqual([device.draft, device.held], [null, undefined]);

  entry.begin(MOVE, PAIR);
  entry.settle({ ...UNCHANGED, play_version: 9 });
  assert.equal(entry.need(), null);
});
