import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const VENDOR = "../../services/web/static/vendor";

for (const name of ["ed25519", "hashes"])
  test(`@noble/${name} is shipped as it was published, with its licence`, () => {
    const files = readdirSync(new URL(`${VENDOR}/noble-${name}`, import.meta.url));
    assert.ok(files.includes("LICENSE"));
    for (const file of files)
      assert.ok(read(`${VENDOR}/noble-${name}/${file}`) === read(`node_modules/@noble/${name}/${file}`), file);
  });

test("qrcode-generator is shipped as it was published", () => {
  assert.ok(read(`${VENDOR}/qrcode-generator/qrcode.js`) === read("node_modules/qrcode-generator/dist/qrcode.mjs"));
});
