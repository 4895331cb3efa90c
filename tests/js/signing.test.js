import assert from "node:assert/strict";
import { test } from "node:test";
import { keepAnswer, store } from "../../services/web/static/js/match/storage.js";
import { GENESIS, sha256, sign } from "../../services/web/static/js/signing/crypto.js";
import { keep, keysFor, seatKeys } from "../../services/web/static/js/signing/keys.js";
import { envelopeOf, exportedJson, moveMessage } from "../../services/web/static/js/signing/messages.js";
import { duty, signMove } from "../../services/web/static/js/signing/signer.js";
import { createWitness } from "../../services/web/static/js/signing/witness.js";
import { START, useStorage } from "./builders.js";
import "./game-draws.js";

const MOVE = { type: "roll" };

/** A server that records whatever it is told. Ada has seat 0 and a chain of three links; seat 1 has no key. */
function aTable({ game = "shape-up", chain } = {}) {
  useStorage();
  const [id, events, keys] = ["m_1", [], seatKeys("11".repeat(32), 3)];
  function add(type, data, by, command) {
    const event = {
      version: events.length + 1,
      at: new Date(START).toISOString(),
      type,
      data,
      by,
      command,
      last: true,
    };
    events.push({ ...event, hash: sha256(events.at(-1)?.hash ?? GENESIS, exportedJson(envelopeOf(id, event))) });
  }
  const seen = (toAct = [0]) => ({ version: events.length, hash: events.at(-1).hash, to_act: toAct });
  async function open() {
    const witness = createWitness({ id, seat: 0, concealed: false, fetchEvents: async (after) => events.slice(after) });
    await witness.reach(seen());
    return witness;
  }
  const table = {
    events,
    add,
    seen,
    open,
    other: () => add("moved", {}, "p_bo", { type: "act", action: MOVE }),
    fill: () => add("seat-taken", { seat: 1, player: "p_bo" }, "p_bo", { type: "join" }),
    async move() {
      const body = signMove(await open(), MOVE, seen());
      add("moved", {}, "p_ada", { type: "act", ...body });
      return body;
    },
    async start() {
      table.fill();
      add("seat-ready", { seat: 0 }, "p_ada", { type: "seat-act", ...duty(await open(), [0]) });
      return table;
    },
  };
  keep(keys, id);
  store(id, { joined: "p_ada" });
  const terms = { game, rules_version: 1, seats: 2, signed: true };
  add("match-created", { terms, commitment: sha256("00") }, "p_ada", { type: "create" });
  const joined = { seat: 0, player: "p_ada", key: keys.key, chain: chain ?? keys.chain("")(0) };
  add("seat-taken", joined, "p_ada", { type: "join" });
  return table;
}

const kinds = (witness) => witness.alarms().map(({ kind }) => kind);

test("the manual's move has the manual's signature", () => {
  const secret = Buffer.from(Array.from({ length: 32 }, (_, n) => 32 + n)).toString("hex");
  const link = "eb60bdee05596734335a93786236c2df6642b9f2730ff30e5242e6d4c1f3fec1";
  const message = moveMessage("m_example", "ab".repeat(32), link, { use_2x: false, type: "roll" });
  assert.match(sign(secret, message), /^080cff60e56c5fb3324ceb2144e1d00c.*425203207e91330b06$/);
});

test("no first link is given before every seat is taken, whatever the server says", async () => {
  const table = aTable();
  assert.equal(duty(await table.open(), [0]), null);
  table.fill();
  assert.equal(duty(await table.open(), [0]).action.type, "seat-ready");
});

test("two tabs give the same link, and one that lags gives none after the other has moved", async () => {
  const table = await aTable().start();
  const [tab, before] = [await table.open(), table.seen()];
  assert.equal(signMove(tab, { type: "other" }, before).link, (await table.move()).link);
  await tab.reach(table.seen());
  assert.equal(signMove(tab, MOVE, before), "stale");
});

test("within a run, the server's word that others must act gets a link only where moves can be simultaneous", async () => {
  for (const [game, gives] of Object.entries({ "shape-up": false, goofspiel: true })) {
    const table = await aTable({ game }).start();
    await table.move();
    assert.equal(signMove(await table.open(), MOVE, table.seen()).link, undefined);
    assert.equal(Boolean(signMove(await table.open(), MOVE, table.seen([0, 1])).link), gives);
  }
});

test("a chain that runs out is ended by a new key, which goes on signing", async () => {
  const table = await aTable().start();
  for (let moves = 0; moves < 2; moves++) {
    assert.ok((await table.move()).link);
    table.other();
  }
  const body = duty(await table.open(), []);
  table.add("seat-key-replaced", { seat: 0, key: body.action.key, vouched: true }, "p_ada", {
    type: "seat-act",
    ...body,
  });
  assert.equal((await table.move()).link, undefined);
  assert.deepEqual(kinds(await table.open()), []);
});

test("a fork that lacks an accepted move gets no signature until the player consents", async () => {
  const table = await aTable().start();
  keepAnswer(await table.move(), { match: { id: "m_1" }, version: 5, events: table.events.slice(4) });
  table.events.pop();
  table.other();
  const witness = await table.open();
  assert.deepEqual([kinds(witness), signMove(witness, MOVE, table.seen())], [["lost"], "alarm"]);
  await witness.consent();
  assert.ok(signMove(await table.open(), MOVE, table.seen()).signature);
});

test("a swapped chain, a forged move and a hash that is not the history's each raise the alarm", async () => {
  assert.deepEqual(kinds(await aTable({ chain: sha256("01") }).open()), ["swapped"]);
  const table = await aTable().start();
  const witness = await table.open();
  await witness.reach({ ...table.seen(), hash: sha256("02") });
  assert.deepEqual(kinds(witness), ["misshown"]);
  const body = signMove(await table.open(), MOVE, table.seen());
  table.add("moved", {}, "p_ada", { type: "act", ...body, action: { type: "other" } });
  assert.deepEqual(kinds(await table.open()), ["forged"]);
});

test("a secret serves one match only", () => {
  const { key } = aTable().events[1].data;
  assert.deepEqual([keysFor("m_1", key)?.key, keysFor("m_2", key)], [key, null]);
});
