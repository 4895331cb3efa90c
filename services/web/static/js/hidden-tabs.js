// A browser allows six connections to a host, so its hidden tabs agree on which of them may keep one.
import { randomHex } from "./random.js";

const MAX_CONNECTIONS = 2;

/**
 * `claim()` takes a connection from the hidden tab that claimed longest ago. That tab's `onLost` runs, and its
 * `held()` is false until it claims again.
 * @param {() => unknown} onLost
 * @param {BroadcastChannel} [channel]
 */
export function shareConnections(onLost, channel = new BroadcastChannel("turnlog-lines")) {
  const id = randomHex(8);
  const laterClaims = new Set();
  const held = () => laterClaims.size < MAX_CONNECTIONS;
  channel.onmessage = ({ data: otherTab }) => {
    if (!held()) return;
    laterClaims.add(otherTab);
    if (!held()) onLost();
  };
  return {
    held,
    claim() {
      laterClaims.clear();
      channel.postMessage(id);
    },
  };
}
