// The search box and the print button of a page that lists things.
import { delegate, targetOf } from "../dom.js";
import { refresh } from "./refresh.js";

/**
 * Narrows the page's list to what is typed in its search box.
 * @param {string} text
 */
export function search(text) {
  const address = new URL(location.href);
  address.searchParams.delete("page");
  if (text) address.searchParams.set("q", text);
  else address.searchParams.delete("q");
  history.replaceState(null, "", address);
  return refresh();
}

delegate("input", "input[type=search]:not([data-on-enter])", (box) => search(box.value.trim()));
document.addEventListener("click", (event) => targetOf(event).closest("[data-prints]") && print());
