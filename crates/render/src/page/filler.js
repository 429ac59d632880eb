// A Filler position, in a replay.

import { html, seatClass, svg } from "./dom.js";
import { heatScale, shade } from "./board_svg.js";

/** @import { Drawing, PageData, ViewOptions } from "./types.js" */

/**
 * @typedef {object} FillerDetail Cells are numbered row by row.
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} letters
 * @property {string} owners For each cell, the seat that has it in the end.
 * @property {number[]} takenAt For each cell, the position at which it was taken.
 * @property {number} reach
 * @property {[number, number, number][][]} costs For each seat: a position, a cell, its new cost.
 */

const MAX_UNCROPPED_SIDE = 20;

/** @typedef {{seat: string, rows: number, columns: number, cells: number[][]}} Piece */

/**
 * @param {PageData<FillerDetail, {cells: number[], piece: Piece | null}>} game
 * @param {number} at
 * @param {ViewOptions} view
 * @returns {Drawing}
 */
export function drawFiller({ detail, frames, players }, at, view) {
  const { rows, columns, owners, takenAt, letters } = detail;
  const { cells, piece } = frames[at].detail;
  const showsHeat = view.heat !== "off";
  const held = players.map((_, seat) =>
    svg("path", {
      class: `held ${seatClass(seat)}`,
      d: cellsPath(detail, (cell) => takenAt[cell] <= at && owners[cell] === `${seat}`),
    }),
  );
  const board = svg(
    "svg",
    {
      class: showsHeat ? "turf hot" : "turf",
      viewBox: `0 0 ${columns} ${rows}`,
      role: "img",
      "aria-label": "The board",
    },
    svg("rect", { class: "free", width: columns, height: rows }),
    ...(showsHeat ? heatLayers(detail, piece?.seat === "p2" ? 1 : 0, at) : []),
    ...held,
    svg("path", {
      class: "fresh",
      d: cells.map((cell) => `M${cell % columns} ${Math.floor(cell / columns)}h1v1h-1z`).join(""),
    }),
    columns <= 40 && svg("path", { class: "lines", d: gridLines(rows, columns) }),
  );
  const scores = players.map((name, seat) =>
    html(
      "p",
      {},
      html("span", { class: seatClass(seat) }, `${letters[seat]} ${name}`),
      html("b", {}, ` ${frames[at].progress[seat]}`),
    ),
  );
  const side = html("div", { class: "aside" }, ...scores, piece && drawFillerPiece(piece));
  const legend = showsHeat
    ? [
        `${letters[0]} is blue, ${letters[1]} white. Far from the mover's opponent`,
        heatScale(),
        "near",
      ]
    : ["The last piece is lighter."];
  return { boards: [html("figure", { class: "single" }, board, side)], legend };
}

/**
 * The cells for which `has` is true, as one rectangle for each run in a row.
 * @param {FillerDetail} detail
 * @param {(cell: number) => boolean} has
 */
function cellsPath({ rows, columns }, has) {
  let path = "";
  for (let row = 0; row < rows; row++) {
    for (let column = 0, run = 0; column <= columns; column++) {
      const goesOn = column < columns && has(row * columns + column);
      if (run > 0 && !goesOn) path += `M${column} ${row}v1h${-run}v-1z`;
      run = goesOn ? run + 1 : 0;
    }
  }
  return path;
}

/**
 * @param {FillerDetail} detail
 * @param {number} seat
 * @param {number} at
 */
function heatLayers(detail, seat, at) {
  const costs = new Map(
    detail.costs[seat].filter(([from]) => from <= at).map(([, cell, cost]) => [cell, cost]),
  );
  const levels = Array.from({ length: detail.reach - 1 }, (_, index) => index + 2);
  return levels.map((cost) =>
    svg("path", {
      fill: shade(1 - (cost - 2) / (detail.reach - 1)),
      d: cellsPath(detail, (cell) => costs.get(cell) === cost),
    }),
  );
}

/**
 * @param {number} rows
 * @param {number} columns
 */
function gridLines(rows, columns) {
  const across = Array.from({ length: rows }, (_, row) => `M0 ${row}h${columns}`);
  return [
    ...across,
    ...Array.from({ length: columns }, (_, column) => `M${column} 0v${rows}`),
  ].join("");
}

/**
 * The start and length shown of a piece's box. A long side is cropped, or its cells would be tiny.
 * @param {number} side
 * @param {number[]} taken
 */
function shownSpan(side, taken) {
  if (side <= MAX_UNCROPPED_SIDE) return [0, side];
  const start = Math.min(...taken);
  return [start, Math.max(...taken) + 1 - start];
}

/** @param {Piece} piece */
function drawFillerPiece({ seat, rows, columns, cells }) {
  const [top, height] = shownSpan(
    rows,
    cells.map(([row]) => row),
  );
  const [left, width] = shownSpan(
    columns,
    cells.map(([, column]) => column),
  );
  const picture = svg(
    "svg",
    {
      class: `turf hand ${seat}`,
      viewBox: `${left} ${top} ${width} ${height}`,
      style: `width: ${Math.min(width * 1.1, 7)}rem`,
      role: "img",
      "aria-label": "The piece in hand",
    },
    svg("rect", { class: "free", width: columns, height: rows }),
    svg("path", {
      class: "held",
      d: cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join(""),
    }),
    svg("path", { class: "lines", d: gridLines(rows, columns) }),
  );
  return html(
    "div",
    {},
    html("p", { class: "faint small" }, `In hand, ${rows}×${columns}`),
    picture,
  );
}
