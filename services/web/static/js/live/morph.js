// Makes a page look like a newer rendering of itself, touching only what differs.
// So focus, scroll, open dialogs and whatever is being typed all survive an update.

/** Attributes that the browser or a module sets, and that the server knows nothing of. */
const CLIENT_ATTRIBUTES = new Set(["open", "aria-busy", "aria-pressed", "data-edited", "data-unsent", "data-showing"]);
const IN_USE = "form[data-edited], dialog[open]";

/** @param {Node} node */
const keyOf = (node) =>
  node instanceof Element ? (node.getAttribute("id") ?? `${node.nodeName} ${node.classList[0] ?? ""}`) : node.nodeName;

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !CLIENT_ATTRIBUTES.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !CLIENT_ATTRIBUTES.has(name)) old.setAttribute(name, value);
  }
}

/**
 * Removes a node that the newer page lacks, unless it holds an alert or a form that somebody is filling in.
 * @param {ChildNode} node
 */
function removeUnlessInUse(node) {
  if (!(node instanceof Element)) return node.remove();
  if (node.matches("[role=alert]")) return;
  const kept = node.matches(IN_USE) ? [node] : [...node.querySelectorAll(IN_USE)];
  if (!kept.length) return node.remove();
  for (const each of kept) (each.querySelector("form") ?? each).dispatchEvent(new Event("outdated", { bubbles: true }));
}

/**
 * An element with `data-own` is filled by a module, and its contents are left alone.
 * @param {Node} old
 * @param {Node} fresh
 */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-own")) return;
  copyAttributes(old, fresh);

  /** @type {Map<string, ChildNode[]>} */
  const unclaimed = new Map();
  for (const child of old.childNodes) {
    const alike = unclaimed.get(keyOf(child));
    if (alike) alike.push(child);
    else unclaimed.set(keyOf(child), [child]);
  }
  const pairs = [...fresh.childNodes].map((child) => ({ match: unclaimed.get(keyOf(child))?.shift(), child }));
  for (const leftOver of unclaimed.values()) leftOver.forEach(removeUnlessInUse);

  // Moving an element takes its focus away, so an element that is in order already stays put.
  /** @type {Node | null} */
  let previous = null;
  for (const { match, child } of pairs) {
    if (match) morph(match, child);
    const node = match ?? document.importNode(child, true);
    const inOrder = match && (!previous || previous.compareDocumentPosition(match) & Node.DOCUMENT_POSITION_FOLLOWING);
    const staysPut = inOrder && (match.nodeType === Node.ELEMENT_NODE || match.previousSibling === previous);
    if (!staysPut) old.insertBefore(node, previous ? previous.nextSibling : old.firstChild);
    previous = node;
  }
}
