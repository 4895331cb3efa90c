import assert from "node:assert/strict";
import { test } from "node:test";
import { readFields, requestFor } from "../../services/web/static/js/live/fields.js";
import { parsePlayerId, parsePoints } from "../../services/web/static/js/tournaments/parsing.js";
import { START } from "./builders.js";

const input = (name, value, more) => ({
  name,
  value,
  type: "text",
  dataset: {},
  checked: false,
  hasAttribute: () => true,
  ...more,
});
const read = (...controls) => readFields(controls, START);

test("an empty field is left out, unless it is nullable", () => {
  assert.deepEqual(read(input("reason", ""), input("rounds", "", { dataset: { nullable: "" } })), { rounds: null });
});

test("numbers are scaled, zero is kept, and digits in a text field stay text", () => {
  const fields = read(
    input("seconds", "1.5", { type: "number", dataset: { scale: "60" } }),
    input("seat", "0", { dataset: { numeric: "" } }),
    input("name", "007"),
  );
  assert.deepEqual(fields, { seconds: 90, seat: 0, name: "007" });
});

test("minutes ago become a time on the server's clock", () => {
  assert.deepEqual(read(input("as_of", "2.5", { dataset: { minutesAgo: "" } })), { as_of: "2026-01-01T11:57:30.000Z" });
});

test("a checkbox with no value is a boolean, and those with values make a list of the ticked ones", () => {
  const box = (value, checked) => input("tables[]", value, { type: "checkbox", checked, dataset: { numeric: "" } });
  const flag = input("force", "on", { type: "checkbox", hasAttribute: () => false });
  assert.deepEqual(read(flag, box("1", true), box("2", false), box("3", true)), { force: false, tables: [1, 3] });
});

test("a field that the path names is escaped there, and left out of the body", () => {
  assert.deepEqual(requestFor("PUT /staff/{player}", { player: "a/b?", role: "arbiter" }), {
    method: "PUT",
    path: "/staff/a%2Fb%3F",
    body: { role: "arbiter" },
  });
});

test("a DELETE has its fields in the query", () => {
  assert.deepEqual(requestFor("DELETE /result", { reason: "Wrong table" }), {
    method: "DELETE",
    path: "/result?reason=Wrong+table",
  });
});

test("points may be separated in any usual way", () => {
  for (const text of [" 3  1 0 ", "3, 1, 0", "3,1,0", "3;1; 0"])
    assert.deepEqual(parsePoints(text, "3"), [3, 1, 0], text);
});

test("points may have a decimal comma", () => {
  for (const text of ["1 0,5 -1", "1, 0,5, -1", "1,0.5,-1"])
    assert.deepEqual(parsePoints(text, "3"), [1, 0.5, -1], text);
});

test("a separator at either end adds no place", () => {
  for (const text of ["3; 1;", "3,1,", "3, 1,", ";3;1"]) assert.deepEqual(parsePoints(text, "2"), [3, 1], text);
});

test("points that are not numbers are refused, with the size of their table", () => {
  for (const text of ["3 one 0", "Infinity 0"])
    assert.throws(() => parsePoints(text, "4"), /at a table of 4 as numbers/);
});

test("a player's id is found in an address or a suggestion", () => {
  for (const text of [" p_x1 ", "http://hall.test/players/p_x1?a", "Ada (p_x1)", "p_diddy (p_x1)"])
    assert.equal(parsePlayerId(text), "p_x1", text);
  assert.equal(parsePlayerId(" Ada "), "Ada");
});
