// Wins and losses. Each game is stored under a key of its own, so no tab or reload counts it twice.

import { html } from "../../../render/src/page/dom.js";
import { nameOf } from "./app.js";
import { loadItem, loadItems, saveItem } from "./storage.js";

/** @import { Game, Outcome } from "./app.js" */
/** @typedef {{name: string, level?: string | null, wins: number, losses: number}} Score */

/**
 * Counts a game that is over or given up, unless this screen has several seats in it, or none.
 * @param {string} token Of the seat.
 * @param {(Outcome & Partial<Pick<Game, "turn" | "failure">>) | null | undefined} game
 */
export function recordGame(token, game) {
  if (!game || game.failure || !(game.turn || game.id)) return;
  const opponents = game.sides.filter((side) => !side.is_own);
  const key = `game.${token.slice(0, 12)}.${game.number}`;
  if (opponents.length !== game.sides.length - 1) return;
  // A game that was given up while cut off may turn out to have been won.
  if (!game.id && loadItem("localStorage", key, null)) return;
  const [{ name, level, is_bot }, ...more] = opponents;
  const opponent =
    more.length > 0 ? { name: "several at once" } : is_bot ? { name, level } : { name: "people" };
  const wins = Number(game.winner === game.viewer);
  saveItem("localStorage", key, { ...opponent, wins, losses: 1 - wins });
}

/** @returns {Score[]} For each opponent. */
function loadScores() {
  // Totals by name, which a browser may have from version 0.1.
  const totals = loadItem("localStorage", "record", /** @type {[string, Score][]} */ ([]));
  const rows = Array.isArray(totals) ? totals.filter(Array.isArray) : [];
  /** @type {Score[]} */
  const games = [...rows.map(([name, score]) => ({ ...score, name })), ...loadItems("game.")];
  /** @type {Map<string, Score>} */
  const scores = new Map();
  for (const { name, level, wins = 0, losses = 0 } of games) {
    const sum = scores.get(name) ?? { wins: 0, losses: 0 };
    scores.set(name, { name, level, wins: sum.wins + wins, losses: sum.losses + losses });
  }
  return [...scores.keys()].sort().flatMap((name) => scores.get(name) ?? []);
}

export function drawRecord() {
  const rows = loadScores().map((score) =>
    html(
      "tr",
      {},
      html("th", {}, nameOf(score)),
      html("td", {}, `${score.wins}`),
      html("td", {}, `${score.losses}`),
    ),
  );
  const head = html(
    "tr",
    {},
    ...["Your record against", "Won", "Lost"].map((title) => html("th", {}, title)),
  );
  return (
    rows.length > 0 &&
    html("div", { id: "record", class: "card" }, html("table", {}, head, ...rows))
  );
}
