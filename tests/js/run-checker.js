// Runs the browser's checker for test_checker_agrees.py: a JSON request on standard input, and the answers on output.
import { json } from "node:stream/consumers";
import { checkFile } from "../../services/web/static/js/checker/bundle.js";
import { decodeText } from "../../services/web/static/js/checker/reading.js";
import { isSeatKey, isSigned } from "../../services/web/static/js/signing/crypto.js";
import "./game-draws.js";

const tasks = {
  record: ({ data, keys = [], ...evidence }) =>
    checkFile(decodeText(Buffer.from(data, "base64")), () => ({ ...evidence, holds: (key) => keys.includes(key) })),
  signature: ({ key, message, signature }) => (signature ? isSigned(key, message, signature) : isSeatKey(key)),
};

const answers = [];
for (const given of await json(process.stdin)) answers.push(await tasks[process.argv[2]](given));
console.log(JSON.stringify(answers));
