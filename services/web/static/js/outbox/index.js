// The browser's one outbox, for moves, results, reports and corrections.
import { call } from "../api.js";
import { backOff } from "../connection.js";
import { keepAnswer } from "../match/storage.js";
import { session } from "../page-data.js";
import { Problem } from "../problem.js";
import { createQueue } from "./queue.js";

export const outbox = createQueue({
  storage: () => localStorage,
  player: () => session.player?.id,
  async send({ kind, method, path, body, key }) {
    const answer = await call(method, path, body, { key, retry: false });
    if (kind === "move") keepAnswer(body, /** @type {Accepted} */ (answer));
    return answer;
  },
  wait: (failures, error) => backOff(failures, error instanceof Problem ? 1000 : 0),
});
