import { call } from "../api.js";
import { $, dataOf, h } from "../dom.js";
import { pageData } from "../page-data.js";
import { showCode } from "../sign-in-code.js";
import { ask, onSubmit } from "../ui.js";

const { player } = pageData("admin");

if (player) {
  const { id, name } = player;
  /** @param {string} method @param {string} path @param {Fields} [body] */
  const change = (method, path, body) => call(method, `/v1/players/${id}${path}`, body).then(() => location.reload());
  onSubmit($("form#reissue"), (fields) => showCode($("#code"), id, { end_tokens: Boolean(fields.end_tokens) }));
  onSubmit($("form#strike"), (fields) => change(dataOf($("#strike"), "method"), "/strike", fields));
  onSubmit($("form#rename"), (fields) => change("PATCH", "", fields));
  $("#erase").addEventListener("click", () =>
    ask(
      `Erase ${name}, for good?`,
      h("p", {}, "Their name, tokens and free text are deleted. This cannot be undone."),
      { confirm: "Erase", danger: true, work: () => change("DELETE", "") },
    ),
  );
}
