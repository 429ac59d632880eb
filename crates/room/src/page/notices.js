// Messages that show for a few seconds.

import { byId, capitalised, html, setChildren } from "../../../render/src/page/dom.js";

const HEADLINE_MS = 3000;

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  setChildren(byId("toast"), capitalised(text));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => setChildren(byId("toast")), 2500 + 50 * text.length);
}

/**
 * For what nobody may miss.
 * @param {string} text
 * @param {boolean} isBad For the people at this screen.
 */
export function headline(text, isBad) {
  const line = html("p", { class: isBad ? "bad" : null }, text);
  byId("headlines").append(line);
  setTimeout(() => line.remove(), HEADLINE_MS);
}
