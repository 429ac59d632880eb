// The boards of a Battleship position, in a replay.

import { html, seatClass } from "./dom.js";
import { cellName, drawFleet, drawSea, heatScale } from "./sea.js";

/** @import { Heat, Sight } from "./sea.js" */
/** @import { Drawing, Footage, View } from "./player.js" */

/** @typedef {{truth: Sight, told: Sight, heat: Heat | null, source: string | null}} BoardState */
/** @typedef {{seat: number, target: number, taken: number, fired: number[], heat: Heat}} Opinion */

/**
 * @typedef {object} Battle
 * @property {number} rows
 * @property {number} columns
 * @property {{name: string, length: number, shape: string}[]} fleet
 * @property {BoardState[][]} boards For each seat, after each shot at it.
 * @property {Record<number, Opinion>} opinions By the index of the shot that each came with.
 */

/**
 * @typedef {object} BattleFrame
 * @property {number[]} taken For each board, which of its states it is in.
 * @property {boolean[]} out
 * @property {[number, number] | null} shot The board and the cell.
 * @property {(number | null)[]} thinking For each viewer, the latest opinion.
 */

/**
 * @param {Footage<Battle, BattleFrame>} footage
 * @param {number} at
 * @param {View} view
 * @returns {Drawing}
 */
export function drawBattleship(footage, at, view) {
  const { detail: battle, players } = footage;
  const { taken, out, shot, thinking } = footage.frames[at].detail;
  const opinion = battle.opinions[thinking[(view.seat ?? -1) + 1] ?? -1];
  if (view.heat === "compared" && opinion) return drawOpinion(footage, opinion);

  const states = battle.boards.map((board, seat) => board[taken[seat]]);
  const boards = states.map((state, seat) => {
    const sight = (view.seat ?? seat) === seat ? state.truth : state.told;
    const heat = view.heat === "true" ? state.heat : null;
    const sea = {
      ...battle,
      ...sight,
      heat,
      aimedAt: shot?.[0] === seat ? [shot[1]] : [],
    };
    const caption = html(
      "figcaption",
      {},
      html("span", { class: seatClass(seat) }, players[seat]),
      out[seat] && " is out",
    );
    const board = drawSea(sea, `The board of ${players[seat]}`);
    return html(
      "figure",
      { class: seatClass(seat) },
      caption,
      board,
      drawFleet(battle.fleet, sight.afloat),
    );
  });
  if (view.heat === "true") return { boards, legend: heatLegend(states) };
  const none = view.heat === "compared" ? ["No bot in this view has sent its heat yet."] : [];
  return { boards, legend: none };
}

/**
 * @param {Footage<Battle, BattleFrame>} footage
 * @param {Opinion} opinion
 * @returns {Drawing}
 */
function drawOpinion({ detail: battle, players }, { seat, target, taken, fired, heat }) {
  const state = battle.boards[target][taken];
  /** @type {(title: (Node | string)[], heat: Heat | null) => HTMLElement} */
  const figure = (title, heat) => {
    const caption = html("figcaption", {}, ...title);
    const sea = { ...battle, ...state.told, heat, aimedAt: fired };
    const best = heat?.likeliest
      .slice(0, 4)
      .map((cell) => cellName(cell, battle.columns))
      .join(" ");
    const note = html("p", { class: "fleet faint" }, best && `★ ${best}`);
    return html(
      "figure",
      { class: seatClass(target) },
      caption,
      drawSea(sea, caption.textContent ?? ""),
      note,
    );
  };
  const name = html("span", { class: seatClass(seat) }, players[seat]);
  const boards = [
    figure(["What ", name, " thought"], heat),
    figure(["The true heat then"], state.heat),
  ];
  return { boards, legend: heatLegend([state]) };
}

/** @param {BoardState[]} states */
function heatLegend(states) {
  const source = states.some((state) => state.source === "sampled") ? "sampled" : "exact";
  return [`Chance of a ship in %, ${source}: low`, heatScale(), "high · ★ likeliest"];
}
