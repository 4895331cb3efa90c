// The browser's one outbox, for moves, results, reports and corrections.
import { call } from "../api.js";
import { backOff } from "../connection.js";
import { session } from "../page-data.js";
import { Problem } from "../problem.js";
import { createQueue } from "./queue.js";

export const outbox = createQueue({
  storage: () => localStorage,
  player: () => session.player?.id,
  send: ({ method, path, body, key }) => call(method, path, body, { key, retry: false }),
  wait: (failures, error) => backOff(failures, error instanceof Problem ? 1000 : 0),
});
