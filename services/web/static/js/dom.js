// Builds and finds elements. Text only ever becomes text nodes, so a name can never become markup.
import { required } from "./required.js";

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes | undefined} attributes
 * @param {Child} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (child == null || child === false) return [];
  return [typeof child === "number" ? String(child) : child];
}

/**
 * Replaces an element's children. Lists are flattened, and null and false are left out.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...flatten(children));
  return element;
}

/**
 * An HTML element: h("a", { href: "/", onclick }, "text", [more])
 * @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[Tag]}
 */
export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: keyof SVGElementTagNameMap, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The first element that matches, or null. A selector that names a tag gives that tag's type.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} [within]
 */
export const find = (selector, within = document) =>
  /** @type {ElementOf<Selector> | null} */ (within.querySelector(selector));

/**
 * An element that the page must have.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} [within]
 */
export const $ = (selector, within = document) => required(find(selector, within), selector);

/**
 * Every element that matches.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} [within]
 */
export const $$ = (selector, within = document) =>
  /** @type {ElementOf<Selector>[]} */ ([...within.querySelectorAll(selector)]);

/**
 * A `data-` attribute that the element must have.
 * @param {HTMLElement | SVGElement} element
 * @param {string} name
 */
export const dataOf = (element, name) => required(element.dataset[name], `dataset.${name}`);

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * Listens on the document for events whose target matches, so it also hears elements that are added later.
 * @template {keyof DocumentEventMap} Type
 * @template {string} Selector
 * @param {Type} type
 * @param {Selector} selector
 * @param {(target: ElementOf<Selector>, event: DocumentEventMap[Type]) => unknown} listener
 */
export function delegate(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const { target } = event;
    if (target instanceof Element && target.matches(selector))
      listener(/** @type {ElementOf<Selector>} */ (target), event);
  });
}
