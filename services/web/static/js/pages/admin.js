import { call, get } from "../api.js";
import { $, dataOf, find, h } from "../dom.js";
import { poll } from "../feed.js";
import "../live/forms.js";
import { listMatches, matchList } from "../lobby.js";
import { gameName, pageData } from "../page-data.js";
import { withQuery } from "../query.js";
import { showCode } from "../sign-in-code.js";
import { ask, busy, onSubmit } from "../ui.js";
import { dateTime, listed, ordinal } from "../words.js";

const { player } = pageData("admin");

/** @param {PastMatch} match */
const pastMatch = ({ id, game, opponents, place, ended_at: at }) =>
  h(
    "li",
    {},
    h(
      "div",
      { class: "grow" },
      `${gameName(game)} against `,
      h("bdi", {}, listed(opponents.map(({ name }) => name ?? "somebody")) || "nobody"),
      h("div", { class: "hint" }, `${place ? ordinal(place) : "No result"} · ${dateTime(at)}`),
    ),
    h("a", { class: "button small", href: `/matches/${id}/arbitrate` }, "Arbitrate"),
  );

/** @param {string} id @param {string | null} cursor */
async function showEnded(id, cursor) {
  const { matches, next } = await get(withQuery(`/v1/players/${id}/matches`, { limit: cursor ? 50 : 5, cursor }));
  const [list, more] = [$("#matches"), $("#more")];
  list.append(...matches.map(pastMatch));
  if (!list.children.length) list.append(h("li", { class: "muted" }, "None yet."));
  Object.assign(more, { hidden: !next, onclick: () => busy(more, () => showEnded(id, next)) });
}

for (const [name, status] of Object.entries({ running: "running,paused", ended: "finished,void" })) {
  const section = find(`#${name}`);
  if (!section) continue;
  const draw = matchList(section, { action: "Arbitrate", suffix: "/arbitrate" });
  poll(async () => draw(await listMatches(status, 10)), 5000);
}

if (player && find("#reissue")) {
  const { id, name } = player;
  showEnded(id, null);
  /** @param {string} method @param {string} path @param {Fields} [body] */
  const change = (method, path, body) => call(method, `/v1/players/${id}${path}`, body).then(() => location.reload());
  onSubmit($("form#reissue"), ({ end_tokens: ends, reason }) =>
    showCode($("#code"), id, { end_tokens: Boolean(ends), reason: reason.trim() || undefined }),
  );
  onSubmit($("form#strike"), (fields) => change(dataOf($("#strike"), "method"), "/strike", fields));
  $("#erase").addEventListener("click", () =>
    ask(
      `Erase ${name}, for good?`,
      h("p", {}, "Their name, tokens and free text are deleted. This cannot be undone."),
      { confirm: "Erase", danger: true, work: () => change("DELETE", "") },
    ),
  );
}
