// The list of a long log's games, of which the page holds only some.

import { button, html } from "./dom.js";

/** @import { ListedGame } from "./types.js" */

/**
 * @param {string | null} contents Which games the page holds, with commands in backticks.
 * @param {ListedGame[]} list
 * @param {number[]} held The numbers of those games.
 * @param {(number: number) => void} open
 * @returns {Element[]}
 */
export function drawGameList(contents, list, held, open) {
  if (contents === null) return [];
  const parts = contents
    .split("`")
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
  const note = html("p", { class: "small" }, ...parts);
  if (list.length === 0) return [note];
  const head = html("tr", {}, ...["game", "result", "moves"].map((title) => html("th", {}, title)));
  const table = html("table", {}, head);
  list.forEach(({ players, result, moves, faults }, index) => {
    const number = index + 1;
    const label = held.includes(number) ? button(`${number}`, () => open(number)) : `${number}`;
    const fault =
      faults > 0 && html("span", { class: "alarm" }, faults > 1 ? ` ${faults} faults` : " 1 fault");
    const outcome = html("td", {}, result, fault, html("small", {}, players));
    table.append(html("tr", {}, html("td", {}, label), outcome, html("td", {}, `${moves}`)));
  });
  return [html("h2", {}, "The log’s games"), note, html("div", { tabindex: 0 }, table)];
}
