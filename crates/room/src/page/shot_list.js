// The last shots, in words.

import { html, seatClass } from "../../../render/src/page/dom.js";
import { cellName } from "../../../render/src/page/board_svg.js";
import { nameOf } from "./app.js";
import { theme } from "./theme.js";

/** @import { GameMap, Game, Shot } from "./app.js" */

/**
 * @param {GameMap} map
 * @param {Game} game
 */
export function drawShotList(map, game) {
  const turns = describeTurns(map, game, game.latest).reverse();
  const none = turns.length === 0 && html("p", { class: "faint" }, "None yet.");
  return html("div", { class: "card news" }, html("h2", {}, "Last shots"), ...turns, none);
}

/**
 * A line for each turn, so that one salvo does not push out another.
 * @param {GameMap} map
 * @param {Game} game
 * @param {Shot[]} shots
 */
export function describeTurns(map, { sides }, shots) {
  /** @type {Shot[][]} */
  const turns = [];
  shots.forEach((shot, index) => {
    const { seat, target } = shots[index - 1] ?? {};
    if (seat !== shot.seat || target !== shot.target) turns.push([]);
    turns[turns.length - 1].push(shot);
  });
  /** @param {number} seat */
  const name = (seat) => html("span", { class: seatClass(seat) }, nameOf(sides[seat]));
  return turns.map((turn) => {
    const [{ seat, target }] = turn;
    const where = sides.length > 2 ? [" of ", name(target)] : [];
    return html("p", {}, name(seat), ...describeOutcomes(map, turn), ...where);
  });
}

/**
 * Each outcome once, with its cells.
 * @param {GameMap} map
 * @param {Shot[]} shots
 */
function describeOutcomes({ columns }, shots) {
  return [...new Set(shots.map(outcomeText))].flatMap((text, index) => {
    const alike = shots.filter((shot) => outcomeText(shot) === text);
    const cells = alike.map(({ cell }) => cellName(cell, columns)).join(", ");
    return [
      index > 0 ? "; " : " ",
      html("span", { class: alike[0].outcome }, text),
      ` at ${cells}`,
    ];
  });
}

/** @param {Shot} shot */
function outcomeText({ outcome, ship }) {
  const words = theme();
  if (outcome === "miss") return words.miss;
  return `${outcome === "hit" ? words.hit : words.sunk} ${ship ? `the ${ship}` : `a ${words.ship}`}`;
}
