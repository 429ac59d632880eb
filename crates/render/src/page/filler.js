// A Filler position, in a replay.

import { html, seatClass, svg } from "./dom.js";

/** @import { Drawing, PageData, ViewOptions } from "./types.js" */

/**
 * @typedef {object} FillerDetail Cells are numbered row by row.
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} letters
 * @property {string} owners For each cell, the seat that has it in the end, or `#` for a wall.
 * @property {number[]} takenAt For each cell, the position at which it was taken.
 * @property {number} reach
 * @property {[number, number, number][][]} costs For each seat: a position, a cell, its new cost.
 */

const MAX_UNCROPPED_SIDE = 20;
/** A larger board has lines only at its numbered rows and columns. */
const MAX_RULED_SIDE = 40;
const RULER_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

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
  const rulers = drawFillerRulers(rows, columns);
  const board = svg(
    "svg",
    {
      class: "turf",
      viewBox: rulers.viewBox,
      role: "img",
      "aria-label": "The board",
    },
    svg("rect", { class: "free", width: columns, height: rows }),
    ...(showsHeat ? heatLayers(detail, piece?.seat === "p2" ? 1 : 0, at) : []),
    svg("path", { class: "wall", d: cellsPath(detail, (cell) => owners[cell] === "#") }),
    ...held,
    svg("path", {
      class: "fresh",
      d: cells.map((cell) => `M${cell % columns} ${Math.floor(cell / columns)}h1v1h-1z`).join(""),
    }),
    svg("path", {
      class: "lines",
      d: gridLines(rows, columns, Math.max(rows, columns) <= MAX_RULED_SIDE ? 1 : rulers.step),
    }),
    rulers.element,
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
    ? ["Far from the mover’s opponent", html("i", { class: "scale nearness" }), "near"]
    : ["The last piece is lighter."];
  const walls = owners.includes("#") ? [html("i", { class: "scale wall" }), "wall"] : [];
  return {
    boards: [html("figure", { class: "single" }, board, side)],
    legend: [...legend, ...walls],
  };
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
 * In greys, so that each side's ground keeps its colour.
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
      class: "near",
      "fill-opacity": 1 - (cost - 2) / (detail.reach - 1),
      d: cellsPath(detail, (cell) => costs.get(cell) === cost),
    }),
  );
}

/**
 * The numbers of the rows and the columns, from 0 as in a move, and a view box with room for them.
 * @param {number} rows
 * @param {number} columns
 */
function drawFillerRulers(rows, columns) {
  const side = Math.max(rows, columns);
  // In cells, so that the numbers are about the same size on the screen for any board.
  const size = side / 22;
  const width = size * (0.65 * `${side - 1}`.length + 0.4);
  const step = RULER_STEPS.find((step) => step >= width) ?? side;
  // Browsers draw a font of under one unit badly, so the text is 10 units high and scaled.
  /** @type {(number: number, x: number, y: number, anchor: string) => SVGElement} */
  const label = (number, x, y, anchor) =>
    svg(
      "text",
      { transform: `translate(${x} ${y}) scale(${size / 10})`, "text-anchor": anchor },
      `${number}`,
    );
  const element = svg(
    "g",
    { class: "ruler" },
    ...multiples(step, rows).map((row) => label(row, -0.3 * size, row + 0.5 + 0.35 * size, "end")),
    ...multiples(step, columns).map((column) => label(column, column + 0.5, -0.4 * size, "middle")),
  );
  const viewBox = `${-width} ${-1.4 * size} ${columns + width + size / 2} ${rows + 1.8 * size}`;
  return { element, step, viewBox };
}

/**
 * @param {number} step
 * @param {number} end It is left out.
 */
function multiples(step, end) {
  return Array.from({ length: Math.ceil(end / step) }, (_, index) => index * step);
}

/**
 * @param {number} rows
 * @param {number} columns
 */
function gridLines(rows, columns, step = 1) {
  return [
    ...multiples(step, rows).map((row) => `M0 ${row}h${columns}`),
    ...multiples(step, columns).map((column) => `M${column} 0v${rows}`),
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
