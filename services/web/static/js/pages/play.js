import { $, $$, fill, find, h, targetOf } from "../dom.js";
import { gameOptions, optionFiles } from "../game-options.js";
import { showOpenSeats, showOwnMatches } from "../lobby.js";
import { startMatch } from "../match/joining.js";
import { pageData } from "../page-data.js";
import { onSubmit } from "../ui.js";

/** @type {Record<string, string>} */
const WHO_MAY_JOIN = {
  people: "The seats are kept for those to whom you send the link.",
  anyone: "The front page offers the seats to whoever comes first.",
};
const form = $("form#new-match");

function fitToGame() {
  const { value: game, dataset } = $("input[name=game]:checked", form);
  const [least, most] = [Number(dataset.least), Number(dataset.most)];
  const counts = Array.from({ length: most - least + 1 }, (_, n) => least + n);
  const before = Number(find("input[name=seats]:checked", form)?.value);
  const chosen = counts.includes(before) ? before : counts[0];
  fill(
    $("#seats .choices"),
    counts.map((value) =>
      h("label", {}, h("input", { type: "radio", name: "seats", value, checked: value === chosen }), value),
    ),
  );
  for (const part of $$("fieldset[data-options-of]", form))
    part.hidden = part.disabled = part.dataset.optionsOf !== game;
}

/** @param {string} name */
const radios = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));

function fitToOpponents() {
  const against = radios("against").value;
  $("#level").hidden = against !== "bots";
  fill($("#who-may-join"), WHO_MAY_JOIN[against]).hidden = against === "bots";
}

onSubmit(form, async (fields) => {
  const [move, bank, increment] = fields.clock.split(" ").map(Number);
  await startMatch(
    {
      game: fields.game,
      seats: Number(fields.seats),
      options: {
        ...gameOptions(form),
        ...(await optionFiles(form, fields.game)),
        max_rounds: Number(fields.max_rounds) || null,
      },
      private: Boolean(fields.private),
      listed: fields.against === "anyone",
      rated: Boolean(fields.rated),
      takebacks: Boolean(fields.takebacks),
      spectator_delay_seconds: Number(fields.delay),
      clock: fields.clock ? { move_seconds: move, bank_seconds: bank, increment_seconds: increment } : null,
    },
    fields.against === "bots" && fields.level,
  );
});

for (const [name, value] of new URLSearchParams(location.search)) {
  if (name === "game" || name === "against") radios(name).value = value;
}
form.addEventListener("change", (event) => (targetOf(event).matches("[name=game]") ? fitToGame() : fitToOpponents()));
fitToGame();
fitToOpponents();
showOwnMatches($("#own"), pageData("lobby").own);
showOpenSeats($("#open"), "Nobody is waiting for an opponent just now.");
