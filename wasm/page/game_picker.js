// The controls that choose among a log's games.

import { button, html, setChildren } from "../../crates/render/src/page/dom.js";

/** The menu has this many games at a time, as one with all of a long log would freeze the page. */
const GAMES_IN_MENU = 500;

/**
 * @param {number} count How many games the log has.
 * @param {(number: number) => void} onPick
 * @param {(first: number, count: number) => void} requestTitles They are then given to `fillMenu`.
 */
export function createGamePicker(count, onPick, requestTitles) {
  let [current, firstInMenu] = [0, 0];
  const previous = button("‹", () => pick(current - 1), { "aria-label": "Previous game" });
  const next = button("›", () => pick(current + 1), { "aria-label": "Next game" });
  const menu = html("select", { id: "log-games", "aria-label": "Game" });
  const range = { type: "number", min: 1, max: count };
  const field = html("input", { id: "log-number", "aria-label": "Game number", ...range });
  menu.onchange = () => pick(Number(menu.value));
  field.onchange = () => field.reportValidity() && field.value && pick(field.valueAsNumber);

  /** @param {number} number */
  function pick(number) {
    current = number;
    menu.value = field.value = `${number}`;
    [previous.disabled, next.disabled] = [number === 1, number === count];
    const first = number - ((number - 1) % GAMES_IN_MENU);
    if (first !== firstInMenu) requestTitles((firstInMenu = first), GAMES_IN_MENU);
    onPick(number);
  }

  /**
   * @param {number} first
   * @param {string[]} titles
   */
  function fillMenu(first, titles) {
    const options = titles.map((title, index) =>
      html("option", { value: first + index }, `${first + index}. ${title}`),
    );
    setChildren(menu, ...options);
    menu.value = `${current}`;
  }

  const total = html("span", {}, `of ${count.toLocaleString("en")}`);
  const controls = [previous, menu, next, ...(count > GAMES_IN_MENU ? [field, total] : [])];
  const element = html("div", { class: "picker", hidden: count > 1 ? null : "" }, ...controls);
  return { element, pick, fillMenu };
}
