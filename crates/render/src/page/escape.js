// An Escape position, in a replay. A cell is its row and its column.

import { html, seatClass, svg } from "./dom.js";
import { heatScale, shade } from "./board_svg.js";

/** @import { Drawing, PageData, ViewOptions } from "./types.js" */

/**
 * @typedef {object} EscapeDetail
 * @property {string} shape
 * @property {boolean} is_cropped Whether a frame shows only the part round its move.
 * @property {number[][]} blocks
 * @property {number[][]} exits
 * @property {number[][]} heat A row, a column, and the steps from there to an exit.
 */

/** @typedef {{seat: string, kind: string, cell: number[], value: number}} Piece */

/** @typedef {{arrivals: Piece[], path: number[][], mover: string | null, corners: number[][]}} EscapeFrame */

const ROOT_3 = Math.sqrt(3);

/**
 * Where a cell's middle lies, and its corners from there. Neighbours are about 10 units apart.
 * @param {string} shape
 * @param {number[]} cell
 */
function tile(shape, [row, column]) {
  /** @type {(count: number, radius: number, turn: number) => number[][]} */
  const regular = (count, radius, turn) =>
    Array.from({ length: count }, (_, corner) => (corner / count + turn) * 2 * Math.PI).map(
      (angle) => [radius * Math.sin(angle), -radius * Math.cos(angle)],
    );
  if (shape === "hex")
    return { x: (column + row / 2) * 10, y: row * 5 * ROOT_3, corners: regular(6, 10 / ROOT_3, 0) };
  if (shape !== "triangle")
    return { x: column * 10, y: row * 10, corners: regular(4, 10 / Math.SQRT2, 1 / 8) };
  const pointsUp = (row + column) % 2 === 0;
  return {
    x: column * 5 * ROOT_3,
    y: row * 15 + (pointsUp ? 2.5 : -2.5),
    corners: regular(3, 10, pointsUp ? 0 : 0.5),
  };
}

/**
 * @param {PageData<EscapeDetail, EscapeFrame>} game
 * @param {number} at
 * @param {ViewOptions} view
 * @returns {Drawing}
 */
export function drawEscape({ detail: map, frames, players }, at, view) {
  const { shape } = map;
  const { path, mover, corners } = frames[at].detail;
  const [first, last] = corners;
  /** @param {number[]} cell */
  const isShown = (cell) =>
    [0, 1].every((axis) => first[axis] <= cell[axis] && cell[axis] <= last[axis]);
  const [blocks, exits] = [map.blocks.filter(isShown), map.exits.filter(isShown)];
  /** @type {Map<string, Piece>} A frame lists only the piece on the cell where its move ended. */
  const pieces = new Map();
  for (const { detail } of frames.slice(0, at + 1)) {
    [detail.path[0], detail.path.at(-1)].forEach((cell) => pieces.delete(`${cell}`));
    detail.arrivals.forEach((piece) => pieces.set(`${piece.cell}`, piece));
  }
  const [rows, columns] = [0, 1].map((axis) =>
    Array.from({ length: last[axis] - first[axis] + 1 }, (_, index) => first[axis] + index),
  );
  /** @param {number[][]} cells */
  const tiles = (cells) =>
    cells
      .map((cell) => tile(shape, cell))
      .map(
        ({ x, y, corners }) =>
          `M${corners.map(([dx, dy]) => `${(x + dx).toFixed(2)} ${(y + dy).toFixed(2)}`).join("L")}z`,
      )
      .join("");
  /** @type {(cell: number[], text: string, kind: string, fill?: string) => SVGElement} */
  const label = (cell, text, kind, fill) =>
    svg("text", { class: kind, x: tile(shape, cell).x, y: tile(shape, cell).y, fill }, text);

  const heat = view.heat === "off" ? [] : map.heat.filter((cell) => cell[2] > 0 && isShown(cell));
  const farthest = heat.reduce((max, [, , steps]) => Math.max(max, steps), 2);
  /** @param {number} steps */
  const heatShare = (steps) => 1 - (steps - 1) / (farthest - 1);
  const route = path.map((cell) => tile(shape, cell));
  const [start, end] = [tile(shape, first), tile(shape, last)];
  const board = svg(
    "svg",
    {
      class: "course",
      viewBox: `${start.x - 19} ${start.y - 19} ${end.x - start.x + 30} ${end.y - start.y + 30}`,
      role: "img",
      "aria-label": "The board",
    },
    svg("path", {
      class: "tiles",
      d: tiles(rows.flatMap((row) => columns.map((column) => [row, column]))),
    }),
    svg(
      "g",
      {},
      ...heat.map((cell) =>
        svg("path", { class: "warm", fill: shade(heatShare(cell[2])), d: tiles([cell]) }),
      ),
    ),
    svg(
      "g",
      {},
      ...heat.map((cell) =>
        label(cell, `${cell[2]}`, "steps", heatShare(cell[2]) > 0.66 ? "#14100a" : "#f3eefb"),
      ),
    ),
    svg("path", { class: "block", d: tiles(blocks) }),
    svg("path", { class: "exit", d: tiles(exits) }),
    ...exits.map((cell) => label(cell, "EXIT", "sign")),
    ...rulers(shape, rows, columns),
    route.length > 0 &&
      svg("polyline", {
        class: `route ${mover}`,
        points: route.map(({ x, y }) => `${x},${y}`).join(" "),
      }),
    route.length > 0 &&
      svg("circle", { class: `origin ${mover}`, cx: route[0].x, cy: route[0].y, r: 1.5 }),
    ...[...pieces.values()]
      .filter((piece) => isShown(piece.cell))
      .map((piece) => drawEscapePiece(piece, tile(shape, piece.cell))),
  );
  const scores = players.map((name, seat) =>
    html(
      "p",
      {},
      html("span", { class: seatClass(seat) }, `${"●■"[seat]} ${name}`),
      html("b", {}, ` ${frames[at].progress[seat]}`),
    ),
  );
  const legend =
    heat.length > 0
      ? ["Steps to the nearest exit: far", heatScale(), "near"]
      : ["A piece shows its kind and its value. Dark cells are blocks."];
  if (map.is_cropped) legend.push(" Only the part round the last move is shown.");
  return {
    boards: [html("figure", {}, html("figcaption", { class: "scores" }, ...scores), board)],
    legend,
  };
}

/**
 * @param {string} shape
 * @param {number[]} rows
 * @param {number[]} columns
 */
function rulers(shape, rows, columns) {
  const top = Math.min(...columns.map((column) => tile(shape, [rows[0], column]).y));
  return [
    ...rows.map((row) => ({
      ...tile(shape, [row, columns[0] - (shape === "triangle" ? 2 : 1)]),
      text: row,
    })),
    ...columns.map((column) => ({ x: tile(shape, [rows[0], column]).x, y: top - 9, text: column })),
  ].map(({ x, y, text }) =>
    svg(
      "text",
      { class: "ruler", x: x + (shape === "triangle" && y > top - 9 ? 4 : 0), y },
      `${text}`,
    ),
  );
}

/**
 * Round for the first side and square for the second, so that colour is not all that tells them apart.
 * @param {Piece} piece
 * @param {{x: number, y: number}} middle
 */
function drawEscapePiece({ seat, kind, cell, value }, { x, y }) {
  const half = seat === "p1" ? 4.2 : 3.6;
  return svg(
    "g",
    { class: `runner ${seat}`, transform: `translate(${x} ${y})` },
    svg("title", {}, `${kind} of ${seat} on ${cell}, worth ${value}`),
    svg("rect", {
      x: -half,
      y: -half,
      width: 2 * half,
      height: 2 * half,
      rx: seat === "p1" ? half : 1,
    }),
    svg("text", {}, [...kind][0].toUpperCase(), svg("tspan", {}, value < 100 ? `${value}` : "+")),
  );
}
