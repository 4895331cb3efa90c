// Sends a seat's commands. Each is first stored with its Idempotency-Key, so after a reload it is sent again, and counts once.
import { post } from "../api.js";
import { session } from "../page-data.js";
import { Problem } from "../problem.js";
import { randomHex } from "../random.js";
import { toast } from "../ui.js";
import { loadStored, store } from "./storage.js";

/** @param {string} matchId @param {{ answered: (answer: Accepted) => void, changed: () => void }} listeners */
export function createOutbox(matchId, { answered, changed }) {
  let sending = false;
  let acceptedVersion = 0;

  /** @param {import("./storage.js").PendingCommand} pending */
  async function deliver(pending) {
    sending = true;
    changed();
    try {
      const answer = await post(`/v1/matches/${matchId}/commands`, pending.body, { key: pending.key });
      acceptedVersion = answer.version;
      answered(answer);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      toast(
        error.slug === "stale-version"
          ? "The match moved on before your move arrived, so it was not played."
          : error.message,
        "warn",
      );
    }
    store(matchId, { pending: undefined });
    sending = false;
    changed();
  }

  return {
    /**
     * Whether the board at this version is still waiting for the seat's last command.
     * @param {number} version
     */
    isWaiting: (version) => sending || version < acceptedVersion,
    /** @param {Action} action @param {number} version */
    send(action, version) {
      if (sending) return toast("Your last move is still on its way.", "warn");
      const pending = { player: session.player?.id, key: randomHex(), body: { action, expected_version: version } };
      store(matchId, { pending });
      deliver(pending);
    },
    resume() {
      const { pending } = loadStored(matchId);
      if (pending && pending.player === session.player?.id) deliver(pending);
    },
  };
}
