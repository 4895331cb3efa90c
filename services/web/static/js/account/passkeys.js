// Making a passkey, and signing in with one. Bytes travel as base64url.
import { post } from "../api.js";
import { Problem } from "../problem.js";

/** Browsers allow them over HTTPS and on localhost, and never at a bare IP address. */
export const passkeysWork = () => "PublicKeyCredential" in window && !/^[\d.]+$|:/.test(location.hostname);

/** @param {string} text */
const bytes = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

/** @param {ArrayBuffer} buffer */
const base64url = (buffer) =>
  btoa(String.fromCharCode(...new Uint8Array(buffer)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {Promise<Credential | null>} asking @param {string[]} fields Those of its response that the server needs. */
async function answerTo(asking, fields) {
  const credential = /** @type {PublicKeyCredential} */ (
    await asking.catch(({ name }) => {
      const causes = new Map([
        ["InvalidStateError", "This device has a passkey for your account already."],
        ["SecurityError", "Passkeys work only at this server’s public address."],
      ]);
      throw new Problem(400, { detail: causes.get(name) ?? "No passkey was used. Nothing has changed." });
    })
  );
  const response = fields.map((field) => [field, base64url(Reflect.get(credential.response, field))]);
  return { id: credential.id, rawId: credential.id, type: credential.type, response: Object.fromEntries(response) };
}

export async function addPasskey() {
  const options = await post("/session/passkeys/options");
  const publicKey = {
    ...options,
    challenge: bytes(options.challenge),
    user: { ...options.user, id: bytes(options.user.id) },
    excludeCredentials: options.excludeCredentials?.map((each) => ({ ...each, id: bytes(each.id) })),
  };
  const creating = navigator.credentials.create({ publicKey });
  await post("/session/passkeys", await answerTo(creating, ["clientDataJSON", "attestationObject"]));
}

export async function signInWithPasskey() {
  const options = await post("/session/passkey/challenge");
  const getting = navigator.credentials.get({ publicKey: { ...options, challenge: bytes(options.challenge) } });
  await post("/session/passkey", await answerTo(getting, ["clientDataJSON", "authenticatorData", "signature"]));
}
