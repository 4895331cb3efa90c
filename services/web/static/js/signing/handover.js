// Copies a seat's secrets to another device. They follow the # of a link, which a browser sends to no server,
// and the QR code is drawn here.
import qrcode from "../../vendor/qrcode-generator/qrcode.js";
import { post } from "../api.js";
import { h, svg } from "../dom.js";
import { loadStored, store } from "../match/storage.js";
import { session } from "../page-data.js";
import { Problem } from "../problem.js";
import { withQuery } from "../query.js";
import { ask, copyable, toast } from "../ui.js";
import { seatName } from "../words.js";
import { keep, newKeys, seatKeys } from "./keys.js";

const QUIET_ZONE = 4;
const FRAGMENT = /^#seat=(\d+)\.(\w+)\.([0-9a-f]{64})\.(\d{1,5})\.(\d+)\.([0-9a-f]{64})$/;

/** @param {string} url */
function picture(url) {
  const code = qrcode(0, "L");
  code.addData(url);
  code.make();
  const modules = [...Array(code.getModuleCount()).keys()];
  const dark = modules.flatMap((y) =>
    modules.filter((x) => code.isDark(y, x)).map((x) => `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z`),
  );
  const size = modules.length + 2 * QUIET_ZONE;
  const attributes = {
    class: "qr dense",
    viewBox: `0 0 ${size} ${size}`,
    role: "img",
    "aria-label": "QR code of your seat",
  };
  return svg("svg", attributes, svg("path", { d: dark.join("") }));
}

/** On the old device. @param {Match} match @param {import("./witness.js").Witness} witness */
export async function offer({ id, invite }, witness) {
  const [{ url }, { code, expires_in_seconds: seconds }] = await Promise.all([
    post("/qr", { path: withQuery(`/matches/${id}`, { invite }) }),
    post(`/v1/players/${session.player?.id}/codes`),
  ]);
  const [keys, { seen }] = [witness.keys(), loadStored(id)];
  if (!keys || !seen) return;
  const link = `${url}#seat=${[witness.seat, code, keys.secret, keys.length, seen.version, seen.hash].join(".")}`;
  const body = [
    h(
      "p",
      {},
      `Scan this with your other device within ${seconds / 60} minutes. It signs that one in, and gives it your key.`,
    ),
    picture(link),
    copyable(link, "Link for your other device"),
    h("p", { class: "notice warn" }, "Whoever has it can play as you, so show it to nobody."),
  ];
  ask("Change device", body, { confirm: "Close", cancel: false });
}

/** On the new device. A link alone must not change who a browser is, so it asks. @param {Match} match @param {string} fragment */
export function receive(match, fragment) {
  const [, seat, code, secret, length, version, hash] = FRAGMENT.exec(fragment) ?? [];
  if (!secret) return toast("That link is cut short. Scan the code again.", "bad");
  const [name, { player }] = [seatName(match, Number(seat)), session];
  const signedIn = Boolean(player) && match.players[Number(seat)] === player?.id;
  const body = [
    h("p", {}, `This device gets the key that signs ${name}'s moves.`),
    player && !signedIn && h("p", { class: "notice warn" }, `This browser is ${player.name} now. It will be ${name}.`),
    h(
      "label",
      { class: "check" },
      h("input", { type: "checkbox", name: "retire" }),
      h(
        "span",
        {},
        "Retire the old device's key",
        h("small", {}, "The others are told, and your share in the dice ends."),
      ),
    ),
  ];
  /** @param {Record<string, string>} fields */
  async function work({ retire }) {
    const keys = seatKeys(secret, Number(length));
    if (!keep(keys, match.id))
      throw new Problem(400, { detail: "This browser stores nothing for this site, so it cannot keep a key." });
    if (!signedIn) await post("/session/code", { code });
    // So this device goes on as the witness of all that the old one saw.
    if (!loadStored(match.id).seen) store(match.id, { seen: { version: Number(version), hash } });
    const next = retire && newKeys();
    if (next && keep(next, match.id)) store(match.id, { retiring: { old: keys.key, key: next.key } });
    location.reload();
    await new Promise(() => {});
  }
  ask(`Play on here as ${name}?`, body, { confirm: "Play on here", work });
}
