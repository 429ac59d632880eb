// The boards of a Battleship position, in a replay.

import { html, seatClass } from "./dom.js";
import { cellName, drawFleet, drawBoardSvg, heatScale } from "./board_svg.js";

/** @import { Heat, BoardView } from "./board_svg.js" */
/** @import { Drawing, PageData, ViewOptions } from "./types.js" */

/** @typedef {BoardView | [number, string][]} ViewChange A whole view, or cells and their new marks. */
/** @typedef {{truth: ViewChange, told: ViewChange, heat?: Heat, source?: string}} BoardChange */
/** @typedef {{truth: BoardView, told: BoardView, heat: Heat | null, source: string | null}} BoardState */
/** @typedef {{seat: number, target: number, shot: number, taken: number, fired: number[], heat: Heat}} BotHeat */

/**
 * @typedef {object} BattleshipDetail
 * @property {number} rows
 * @property {number} columns
 * @property {{name: string, length: number, shape: string}[]} fleet
 * @property {BoardChange[][]} boards For each seat, its start and then each shot at it.
 * @property {Record<number, BotHeat>} bot_heats By the index of the shot that each came with.
 */

/**
 * @typedef {object} BattleshipFrame
 * @property {number[]} taken For each board, which of its states it is in.
 * @property {boolean[]} out
 * @property {[number, number] | null} shot The board and the cell.
 * @property {number | null} taken_before The state of that board when the shot was aimed.
 * @property {(number | null)[]} bot_heat_turns For each viewer, the latest key of `bot_heats`.
 */

/**
 * @param {PageData<BattleshipDetail, BattleshipFrame>} game
 * @param {number} at
 * @param {ViewOptions} view
 * @returns {Drawing}
 */
export function drawBattleship(game, at, view) {
  const { detail, players } = game;
  const { taken, out, shot, taken_before, bot_heat_turns } = game.frames[at].detail;
  const botHeat = detail.bot_heats[bot_heat_turns[(view.seat ?? -1) + 1] ?? -1];
  if (view.heat === "compared" && botHeat) return drawBotHeat(game, botHeat);

  const showsHeat = view.heat === "true" || view.heat === "before";
  /** @param {number} seat */
  const isBeforeShot = (seat) => view.heat === "before" && shot?.[0] === seat;
  const states = detail.boards.map((board, seat) =>
    stateAfter(board, isBeforeShot(seat) ? (taken_before ?? 0) : taken[seat]),
  );
  const boards = states.map((state, seat) => {
    const boardView = (view.seat ?? seat) === seat ? state.truth : state.told;
    const heat = showsHeat ? state.heat : null;
    const spec = {
      ...detail,
      ...boardView,
      heat,
      aimedAt: shot?.[0] === seat ? [shot[1]] : [],
    };
    const caption = html(
      "figcaption",
      {},
      html("span", { class: seatClass(seat) }, players[seat]),
      isBeforeShot(seat) ? ` before shot ${at}` : out[seat] && " is out",
    );
    const board = drawBoardSvg(spec, `The board of ${players[seat]}`);
    return html(
      "figure",
      { class: seatClass(seat) },
      caption,
      board,
      drawFleet(detail.fleet, boardView.afloat),
    );
  });
  const when = shot ? `${view.heat === "before" ? "before" : "after"} shot ${at}` : "at the start";
  if (showsHeat) return { boards, legend: heatLegend(states, when) };
  const none = view.heat === "compared" ? ["No bot in this view has sent its heat yet."] : [];
  return { boards, legend: none };
}

/**
 * @param {PageData<BattleshipDetail, BattleshipFrame>} game
 * @param {BotHeat} botHeat
 * @returns {Drawing}
 */
function drawBotHeat({ detail, players }, { seat, target, shot, taken, fired, heat }) {
  const state = stateAfter(detail.boards[target], taken);
  /** @type {(title: (Node | string)[], heat: Heat | null) => HTMLElement} */
  const figure = (title, heat) => {
    const caption = html("figcaption", {}, ...title);
    const spec = { ...detail, ...state.told, heat, aimedAt: fired };
    const best = heat?.likeliest
      .slice(0, 4)
      .map((cell) => cellName(cell, detail.columns))
      .join(" ");
    const note = html("p", { class: "fleet faint" }, best && `★ ${best}`);
    return html(
      "figure",
      { class: seatClass(target) },
      caption,
      drawBoardSvg(spec, caption.textContent ?? ""),
      note,
    );
  };
  const name = html("span", { class: seatClass(seat) }, players[seat]);
  const boards = [
    figure(["What ", name, ` thought at shot ${shot}`], heat),
    figure([`True heat before shot ${shot}`], state.heat),
  ];
  return { boards, legend: heatLegend([state], `before shot ${shot}`) };
}

/**
 * @param {BoardChange[]} changes
 * @param {number} taken How many shots the board has taken.
 * @returns {BoardState}
 */
function stateAfter(changes, taken) {
  /** @type {(name: "truth" | "told") => BoardView} */
  const view = (name) => {
    let whole = /** @type {BoardView} */ (changes[0][name]);
    let marks = [...whole.marks];
    for (const { [name]: change } of changes.slice(1, taken + 1)) {
      if (Array.isArray(change)) for (const [cell, mark] of change) marks[cell] = mark;
      else [whole, marks] = [change, [...change.marks]];
    }
    return { ...whole, marks: marks.join("") };
  };
  const { heat = null, source = null } = changes[taken];
  return { truth: view("truth"), told: view("told"), heat, source };
}

/**
 * @param {BoardState[]} states
 * @param {string} when
 */
function heatLegend(states, when) {
  const source = states.some((state) => state.source === "sampled") ? "sampled" : "exact";
  return [`Chance of a ship in % ${when}, ${source}: low`, heatScale(), "high · ★ likeliest"];
}
