// Release 1.0 kept unsent results under names of its own. A browser may still hold some after an upgrade.
import { session } from "../page-data.js";
import { outbox } from "./index.js";

const NAME = /^turnlog-unsent:(\w+):(\w+):/;

export function adoptReleased() {
  try {
    for (const name of Object.keys(localStorage)) {
      const [, tournament, player] = name.match(NAME) ?? [];
      if (!player || player !== session.player?.id) continue;
      const { method, path, body, words } = JSON.parse(localStorage.getItem(name) ?? "");
      const [slot, page] = [path.replace(/\/\w+$/, ""), `/tournaments/${tournament}`];
      outbox.put({ slot, kind: "result", method, path, body, page, title: "A result", typed: words.slice(0, -1) });
      localStorage.removeItem(name);
    }
  } catch {
    // Storage is turned off, so it holds nothing.
  }
}
