// A browser allows six connections to a host, so one tab listens for calls and tells the others.
import { randomHex } from "../random.js";

/**
 * The tab that was opened or shown last runs `start`, until another takes over.
 * @template Message
 * @param {string} name
 * @param {() => () => void} start Returns a function that stops it.
 * @param {(message: Message) => void} onMessage
 * @returns {(message: Message) => void} Sends a message to every tab, this one included.
 */
export function inOneTab(name, start, onMessage) {
  const channel = new BroadcastChannel(name);
  /** @type {(() => void) | null} */
  let stop = null;
  let claimed = "";

  function claim() {
    claimed = `${Date.now()} ${randomHex(4)}`;
    channel.postMessage({ claimed });
    stop ??= start();
  }

  function release() {
    stop?.();
    stop = null;
  }

  channel.onmessage = ({ data }) => {
    if (data.message) onMessage(data.message);
    else if (data.left) claim();
    else if (data.claimed > claimed) release();
  };
  document.addEventListener("visibilitychange", () => document.hidden || claim());
  addEventListener("pagehide", () => {
    if (stop) channel.postMessage({ left: true });
    release();
  });
  queueMicrotask(claim);
  return (message) => {
    channel.postMessage({ message });
    onMessage(message);
  };
}
