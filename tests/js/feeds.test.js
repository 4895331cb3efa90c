import assert from "node:assert/strict";
import { test } from "node:test";
import { shareConnections } from "../../services/web/static/js/hidden-tabs.js";
import { readMessages } from "../../services/web/static/js/server-sent-events.js";

async function read(chunks) {
  const messages = [];
  let chunksSeen = 0;
  for await (const { id, data } of readMessages(ReadableStream.from(chunks), () => chunksSeen++))
    messages.push({ id, data });
  return { messages, chunksSeen };
}

const bytes = (text) => new TextEncoder().encode(text);

test("a feed gives the same messages wherever the network splits it, even inside a character", async () => {
  const feed = bytes('retry: 500\n\nid: 1\nevent: a\ndata: {"name": "Zoë: 🎲\u2028"}\n\n: heartbeat\n\ndata:2\n\n');
  for (let at = 0; at <= feed.length; at++) {
    const { messages } = await read([feed.slice(0, at), feed.slice(at)]);
    assert.deepEqual(messages, [
      { id: "1", data: '{"name": "Zoë: 🎲\u2028"}' },
      { id: undefined, data: "2" },
    ]);
  }
});

test("a message that the connection cut short is dropped", async () => {
  assert.deepEqual((await read([bytes("id: 1\ndata: 1\n\nid: 2\ndata: 2\n")])).messages, [{ id: "1", data: "1" }]);
});

test("a heartbeat counts as a sign of life, and is no message", async () => {
  assert.deepEqual(await read([bytes(":\n\n"), bytes(":\n\n")]), { messages: [], chunksSeen: 2 });
});

/** Tabs whose channels deliver at once. */
function openTabs(number) {
  const lost = [];
  const channels = Array.from({ length: number }, () => ({
    postMessage(data) {
      for (const other of channels) if (other !== this) other.onmessage({ data });
    },
  }));
  const tabs = channels.map((channel, index) => shareConnections(() => lost.push(index), channel));
  return { tabs, lost, holders: () => tabs.flatMap((tab, index) => (tab.held() ? [index] : [])) };
}

test("the two hidden tabs that claimed last keep their connections", () => {
  const { tabs, lost, holders } = openTabs(3);
  for (const tab of tabs) tab.claim();
  assert.deepEqual(holders(), [1, 2]);
  lost.length = 0;
  tabs[0].claim();
  assert.deepEqual(holders(), [0, 2]);
  assert.deepEqual(lost, [1]);
});

test("a tab that claims again takes no second connection", () => {
  const { tabs, holders } = openTabs(2);
  for (const index of [0, 1, 1, 1]) tabs[index].claim();
  assert.deepEqual(holders(), [0, 1]);
});
