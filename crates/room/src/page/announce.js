// Sounds, animations and words for what has just happened in a game.

import { byId, setChildren } from "../../../render/src/page/dom.js";
import { isOver, nameOf } from "./app.js";
import { describeExit, gameStatus, hasLost } from "./banner.js";
import { animate } from "./board.js";
import { headline, toast } from "./notices.js";
import { describeTurns } from "./shot_list.js";
import { playEffect } from "./sound.js";
import { theme } from "./theme.js";

/** @import { Game, GameMap, Outcome, Shot } from "./app.js" */

const SALVO_GAP_MS = 160;
const MAX_ANIMATED = 8;

/**
 * @param {GameMap} map
 * @param {Game} game
 * @param {Game | null | undefined} earlier What the page showed until now.
 */
export function announceChanges(map, game, earlier) {
  const { sides, viewer } = game;
  const before = earlier?.number === game.number ? earlier : game;
  const fresh = game.fired > before.fired ? game.latest.slice(before.fired - game.fired) : [];
  fresh.slice(-MAX_ANIMATED).forEach((shot, index) =>
    setTimeout(() => {
      animate(shot, map);
      playEffect(theme().sounds + shot.outcome);
    }, index * SALVO_GAP_MS),
  );
  const exits = [...sides.keys()].filter((seat) => sides[seat].out && !before.sides[seat].out);
  if (!isOver(game)) showHeadlines(game, fresh, exits);
  const text = [
    ...describeTurns(map, game, fresh).map((turn) => turn.textContent),
    ...exits.map((seat) => describeExit(game, seat)),
    gameStatus(game)[1],
  ].join(". ");
  if (byId("narrator").textContent !== text) setChildren(byId("narrator"), text);

  if (sides.some((side, seat) => side.is_own && side.lapses > before.sides[seat].lapses))
    toast("Time ran out. Whatever you had not chosen was chosen at random.");
  if (game.id && !before.id) playEffect(hasLost(game) ? "loss" : "win");
  else if (fresh.length > 0 && viewer !== null && sides[viewer].asked) playEffect("turn");
}

/** @param {Outcome} outcome */
export function announceMissedEnd({ sides, winner }) {
  const name = winner === null ? "nobody" : sides[winner].is_own ? "you" : nameOf(sides[winner]);
  toast(`The last game ended while you were away, and ${name} won.`);
}

/**
 * @param {Game} game
 * @param {Shot[]} fresh
 * @param {number[]} exits The seats that have just gone out.
 */
function showHeadlines(game, fresh, exits) {
  const { sides, viewer } = game;
  const words = theme();
  const sinkings = fresh.filter((shot) => shot.outcome === "sunk" && !exits.includes(shot.target));
  for (const { target, ship } of sinkings.slice(-2)) {
    const owner = target === viewer ? "Your" : `${nameOf(sides[target])}’s`;
    headline(`${owner} ${ship ?? words.ship} is ${words.lost}!`, target === viewer);
  }
  exits.forEach((seat) => headline(`${describeExit(game, seat)}!`, seat === viewer));
}
