// The last shots, in words.

import { html, seatClass } from "../../../render/src/page/dom.js";
import { cellName } from "../../../render/src/page/board_svg.js";
import { theme } from "./theme.js";

/** @import { GameMap, Game, Shot } from "./app.js" */

/**
 * @param {GameMap} map
 * @param {Game} game
 */
export function drawShotList(map, game) {
  const shots = game.latest
    .slice(-6)
    .reverse()
    .map((shot) => describeShot(map, game, shot));
  const none = shots.length === 0 && html("p", { class: "faint" }, "None yet.");
  return html("div", { class: "card news" }, html("h2", {}, "Last shots"), ...shots, none);
}

/**
 * @param {GameMap} map
 * @param {Game} game
 * @param {Shot} shot
 */
export function describeShot(map, { sides }, { seat, target, cell, outcome, ship }) {
  /** @param {number} seat */
  const name = (seat) => html("span", { class: seatClass(seat) }, sides[seat].name);
  const words = theme();
  const verb = { miss: words.miss, hit: words.hit }[outcome] ?? words.sunk;
  const object = outcome === "miss" ? "" : ship ? ` the ${ship}` : ` a ${words.ship}`;
  const where = sides.length > 2 ? [" of ", name(target)] : [];
  const text = html("span", { class: outcome === "miss" ? null : "strong" }, ` ${verb}${object}`);
  return html("p", {}, name(seat), text, ` at ${cellName(cell, map.columns)}`, ...where);
}
