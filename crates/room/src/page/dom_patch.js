// Updates the DOM to match a freshly built tree. Elements are reused where possible, which keeps
// the focus, a half-typed name and a touch in progress.

/** @import { Child } from "../../../render/src/page/dom.js" */

const HANDLERS = [
  "onclick",
  "onchange",
  "oninput",
  "onkeydown",
  "onfocus",
  "onpointerdown",
  "onsubmit",
];

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function patch(element, children) {
  const wanted = children.flatMap((child) =>
    child ? [typeof child === "string" ? new Text(child) : child] : [],
  );
  wanted.forEach((fresh, index) => {
    // An element with an id is kept even if its place has changed.
    const kept = hasId(fresh) && [...element.children].find((old) => isSame(old, fresh));
    while (kept && element.childNodes[index] !== kept) element.childNodes[index].remove();
    const old = element.childNodes[index];
    if (!old) element.append(fresh);
    else if (old instanceof Text && fresh instanceof Text) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else if (isSame(old, fresh))
      update(/** @type {Element} */ (old), /** @type {Element} */ (fresh));
    else if (hasId(old) && wanted.some((later) => isSame(old, later))) old.before(fresh);
    else old.replaceWith(fresh);
  });
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
}

/** @param {Node} node */
function hasId(node) {
  return node instanceof Element && node.id !== "";
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function isSame(old, fresh) {
  const areElements = old instanceof Element && fresh instanceof Element;
  return areElements && old.tagName === fresh.tagName && old.id === fresh.id;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function update(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const isTyping =
    old instanceof HTMLInputElement && old.type === "text" && old === document.activeElement;
  const state = old.matches("input, select") && !isTyping ? ["value", "checked"] : [];
  const properties = [...HANDLERS, ...state].map((name) => [name, Reflect.get(fresh, name)]);
  patch(old, [...fresh.childNodes]);
  for (const [name, value] of properties) {
    if (Reflect.get(old, name) !== value) Reflect.set(old, name, value);
  }
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Partial<GlobalEventHandlers> & {value?: string, checked?: boolean}} properties
 * @returns {E}
 */
export function withProps(element, properties) {
  return Object.assign(element, properties);
}
