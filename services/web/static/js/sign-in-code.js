// Shows a one-time code. In its link the code follows a #, which a browser never sends to any server.
import { post } from "./api.js";
import { dataOf, fill, h } from "./dom.js";
import { qrCode } from "./ui.js";

/** @param {HTMLElement} box @param {string} playerId @param {{ end_tokens: boolean, reason?: string }} [body] */
export async function showCode(box, playerId, body) {
  const { code, expires_in_seconds: seconds } = await post(`/v1/players/${playerId}/codes`, body);
  const picture = await qrCode(`/sign-in#${code}`, "QR code that signs a device in");
  fill(
    box,
    picture,
    h("p", { class: "code", role: "status" }, `${code.slice(0, 5)}-${code.slice(5)}`),
    h(
      "p",
      { class: "hint" },
      `Scan it, or type it at ${dataOf(picture, "url").split("#")[0]}. It works once, for ${seconds / 60} minutes.`,
    ),
  );
}
