// For a game that has no editor: a field for each part of its position.
import { fill, h } from "../dom.js";
import { capitalise } from "../words.js";

/** The engine counts rounds afresh, and a game that is over cannot be started. */
const NOT_ASKED = ["round", "last_round", "places", "out"];

/** What is empty or has parts of its own can be given only by pasting. @param {unknown} value @returns {boolean} */
const isPlain = (value) =>
  Array.isArray(value) ? value.length > 0 && value.every(isPlain) : value !== null && typeof value !== "object";

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text; // The game's refusal says what belongs there.
  }
}

/** @param {string} label @param {unknown} value @param {(value: unknown) => void} set */
function field(label, value, set) {
  if (typeof value === "boolean") {
    const box = h("input", { type: "checkbox", checked: value });
    box.addEventListener("change", () => set(box.checked));
    return h("label", { class: "check" }, box, label);
  }
  const numbers = Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === "number");
  const text = numbers
    ? value.join(" ")
    : typeof value === "string"
      ? value
      : value === null
        ? ""
        : JSON.stringify(value);
  const input = h("input", { type: typeof value === "number" ? "number" : "text", value: text });
  input.addEventListener("input", () => {
    if (numbers) set((input.value.match(/[^\s,]+/g) ?? []).map(parsed));
    else set(typeof value === "string" ? input.value : parsed(input.value || "null"));
  });
  return h("label", { class: "field" }, label, input);
}

/** @param {HTMLElement} element @param {EditorSettings} settings */
export function createEditor(element, { position, names, onChange }) {
  /** @param {[string, unknown]} part */
  function fields([name, value]) {
    const label = capitalise(name.replace(/[-_]/g, " "));
    /** @param {unknown} changed */
    const set = (changed) => onChange(Object.assign(position, { [name]: changed }));
    if (name === "turn" && typeof value === "number") {
      const seats = names.map((who, seat) => h("option", { value: seat, selected: seat === value }, who));
      const list = h("select", {}, seats);
      list.addEventListener("change", () => set(Number(list.value)));
      return h("label", { class: "field" }, "Whose turn", list);
    }
    if (!Array.isArray(value) || value.length !== names.length) return field(label, value, set);
    return value.map((own, seat) =>
      field(`${label}: ${names[seat]}`, own, (changed) => set(Object.assign(value, { [seat]: changed }))),
    );
  }
  const asked = Object.entries(position).filter(([name, value]) => !NOT_ASKED.includes(name) && isPlain(value));
  fill(element, h("div", { class: "pair" }, asked.map(fields)));
}
