// Draws a Battleship board. Cells are numbered row by row, and each is 10 units wide.

import { html, svg } from "./dom.js";

/**
 * @typedef {object} Heat
 * @property {number[]} values For each cell, in thousandths, rounded down.
 * @property {number[]} likeliest
 */

/** @typedef {{cells: number[], isSunk: boolean}} Hull */

/** @typedef {{marks: string, hulls: Hull[], afloat: number[]}} BoardView */

/**
 * @typedef {object} BoardSpec
 * @property {number} rows
 * @property {number} columns
 * @property {string} marks For each cell, its character in the protocol.
 * @property {Hull[]} hulls
 * @property {Heat | null} [heat]
 * @property {number[]} [aimedAt]
 * @property {typeof drawHull} [drawPiece] For pieces that are not ships.
 */

/** The space for the row and column labels. */
export const MARGIN = 7;

/** From cold to hot, and ever lighter, so that colour-blind readers can follow it. */
const SHADES = [
  [22, 24, 72],
  [88, 32, 122],
  [172, 52, 110],
  [238, 112, 62],
  [252, 226, 130],
];

/**
 * @param {number} cell
 * @param {number} columns
 */
export function cellName(cell, columns) {
  return String.fromCharCode(65 + Math.floor(cell / columns)) + ((cell % columns) + 1);
}

/**
 * @param {number} cell
 * @param {number} columns
 */
export function middleOf(cell, columns) {
  return { x: (cell % columns) * 10 + 5, y: Math.floor(cell / columns) * 10 + 5 };
}

/** @param {number} share From 0 to 1. */
export function shade(share) {
  const place = Math.min(share, 0.9999) * (SHADES.length - 1);
  const [low, high] = SHADES.slice(Math.floor(place));
  return `rgb(${low.map((from, index) => Math.round(from + (high[index] - from) * (place % 1)))})`;
}

/** The colours of the heat, for a legend. */
export function heatScale() {
  const colours = [0, 0.25, 0.5, 0.75, 1].map(shade);
  const scale = html("i", { class: "scale" });
  scale.style.background = `linear-gradient(90deg, ${colours})`;
  return scale;
}

/**
 * @param {BoardSpec} spec
 * @param {string} label For screen readers.
 */
export function drawBoardSvg(spec, label) {
  const { rows, columns, marks, hulls, heat, aimedAt = [], drawPiece = drawHull } = spec;
  const viewBox = `${-MARGIN} ${-MARGIN} ${columns * 10 + MARGIN + 1} ${rows * 10 + MARGIN + 1}`;
  return svg(
    "svg",
    { viewBox, class: heat ? "sea hot" : "sea", role: "img", "aria-label": label },
    svg("rect", { class: "water", width: columns * 10, height: rows * 10, rx: 1.5 }),
    heat && drawHeat(spec, heat),
    drawGrid(rows, columns),
    ...hulls.map((hull) => drawPiece(hull.cells, columns, hull.isSunk ? "wreck" : "")),
    ...[...marks].map((mark, cell) => drawMark(mark, middleOf(cell, columns))),
    ...aimedAt.map((cell) => drawAim(cell, columns)),
  );
}

/**
 * @param {number} rows
 * @param {number} columns
 */
function drawGrid(rows, columns) {
  const [down, across] = [rows, columns].map((count) => [...Array(count).keys()]);
  const lines = [
    ...down.slice(1).map((row) => `M0 ${row * 10}h${columns * 10}`),
    ...across.slice(1).map((column) => `M${column * 10} 0v${rows * 10}`),
  ];
  return svg(
    "g",
    {},
    svg("path", { class: "grid", d: lines.join("") }),
    ...down.map((row) =>
      svg("text", { class: "label", x: -3.5, y: row * 10 + 5 }, cellName(row, 1)[0]),
    ),
    ...across.map((column) =>
      svg("text", { class: "label", x: column * 10 + 5, y: -3.5 }, `${column + 1}`),
    ),
  );
}

/**
 * @param {BoardSpec} spec
 * @param {Heat} heat
 */
function drawHeat({ marks, columns }, { values, likeliest }) {
  const open = [...values.keys()].filter((cell) => ".S".includes(marks[cell]));
  const max = Math.max(1, ...open.map((cell) => values[cell]));
  const group = svg("g", { class: "heat" });
  for (const cell of open) {
    const { x, y } = middleOf(cell, columns);
    const value = values[cell];
    const fill = value / max > 0.66 ? "#14100a" : "#f3eefb";
    const percent = value === 1000 ? 100 : Math.min(99, Math.round(value / 10));
    group.append(
      svg("rect", { x: x - 5, y: y - 5, width: 10, height: 10, fill: shade(value / max) }),
    );
    if (value > 0) group.append(svg("text", { class: "chance", x, y, fill }, `${percent || "<1"}`));
    if (likeliest.includes(cell))
      group.append(svg("text", { class: "star", x: x + 3.1, y: y - 3.3, fill }, "★"));
  }
  return group;
}

/**
 * A straight ship has a bow and a stern. Any other is its cells, with the outer corners cut.
 * @param {number[]} cells In reading order.
 * @param {number} columns
 * @param {string} kind
 */
export function drawHull(cells, columns, kind) {
  const middles = cells.map((cell) => middleOf(cell, columns));
  const [first, last] = [middles[0], middles[middles.length - 1]];
  const isAcross = middles.every(({ y }) => y === first.y);
  const length = (cells.length - 1) * 10;
  const plating =
    isAcross || middles.every(({ x }) => x === first.x)
      ? svg("path", {
          class: "plating",
          d:
            `M-3.8 -2.2Q-3.8 -3.4 -1.5 -3.4H${length - 2}Q${length + 2} -3.4 ${length + 4.3} 0` +
            `Q${length + 2} 3.4 ${length - 2} 3.4H-1.5Q-3.8 3.4 -3.8 2.2Z`,
          transform: `translate(${first.x} ${first.y}) rotate(${first.y === last.y ? 0 : 90})`,
        })
      : svg("path", { class: "plating", d: outline(middles) });
  const spine = middles.flatMap((from) =>
    middles
      .filter((to) => to.x + to.y - from.x - from.y === 10 && (to.x === from.x || to.y === from.y))
      .map((to) => `M${from.x} ${from.y}L${to.x} ${to.y}`),
  );
  return svg(
    "g",
    { class: `hull ${kind}` },
    plating,
    svg("path", { class: "deck", d: spine.join("") }),
    ...middles.map(({ x, y }) => svg("circle", { class: "turret", cx: x, cy: y, r: 1 })),
  );
}

/**
 * Traces a shape clockwise, a little inside its edges.
 * @param {{x: number, y: number}[]} middles In reading order.
 */
function outline(middles) {
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => middles.some((middle) => middle.x === x && middle.y === y);
  const inset = 3.5;
  let { x, y } = middles[0];
  let [dx, dy] = [1, 0];
  let path = `M${x} ${y - inset}`;
  do {
    const [lx, ly] = [dy, -dx];
    const corner = `${x + (lx + dx) * inset} ${y + (ly + dy) * inset}`;
    if (!has(x + dx * 10, y + dy * 10)) {
      path += `L${x + lx * inset} ${y + ly * inset}Q${corner} ${x + dx * inset} ${y + dy * inset}`;
      [dx, dy] = [-dy, dx];
    } else if (has(x + (dx + lx) * 10, y + (dy + ly) * 10)) {
      path += `L${x + dx * (10 - inset) + lx * inset} ${y + dy * (10 - inset) + ly * inset}`;
      [x, y, dx, dy] = [x + (dx + lx) * 10, y + (dy + ly) * 10, lx, ly];
    } else {
      [x, y] = [x + dx * 10, y + dy * 10];
    }
  } while (x !== middles[0].x || y !== middles[0].y || dx !== 1);
  return `${path}Z`;
}

/**
 * @param {string} mark
 * @param {{x: number, y: number}} middle
 */
function drawMark(mark, { x, y }) {
  if (mark === "o") return svg("circle", { class: "miss", cx: x, cy: y, r: 1.7 });
  if (mark === "^")
    return svg("rect", { class: "land", x: x - 4.5, y: y - 4.5, width: 9, height: 9, rx: 2.5 });
  if (mark !== "x" && mark !== "*") return null;
  const cross = `M${x - 1.3} ${y - 1.3}l2.6 2.6m0 -2.6l-2.6 2.6`;
  const blast = svg("circle", { cx: x, cy: y, r: mark === "x" ? 3.1 : 2.6 });
  return svg("g", { class: mark === "x" ? "hit" : "sunk" }, blast, svg("path", { d: cross }));
}

/**
 * Four corners round a cell.
 * @param {number} cell
 * @param {number} columns
 */
export function drawAim(cell, columns) {
  const { x, y } = middleOf(cell, columns);
  const corners = "m-4.8 -2v-2.8h2.8m4 0h2.8v2.8m0 4v2.8h-2.8m-4 0h-2.8v-2.8";
  return svg("path", { class: "aim", d: `M${x} ${y}${corners}` });
}

/**
 * @param {{name: string, length: number, shape: string}[]} fleet
 * @param {number[]} afloat
 */
export function drawFleet(fleet, afloat) {
  const items = fleet.map(({ name, length, shape }, ship) => {
    const bar = html("i");
    bar.style.width = `${Math.min(length, 8) * 0.35}rem`;
    const isBent = shape.includes("/") && shape.length > 2 * shape.split("/").length;
    const isAfloat = afloat.includes(ship);
    const attributes = {
      class: isAfloat ? null : "lost",
      title: `${name}, ${isAfloat ? "afloat" : "sunk"}`,
    };
    return html("li", attributes, isBent ? drawSilhouette(shape) : bar, fleet.length <= 7 && name);
  });
  return html(
    "ul",
    { class: "fleet", "aria-label": `${afloat.length} of ${fleet.length} afloat` },
    ...items,
  );
}

/** @param {string} shape Its rows, as in `SS/S.`. */
function drawSilhouette(shape) {
  const rows = shape.split("/");
  const squares = rows.flatMap((row, y) =>
    [...row].map((mark, x) => (mark === "." ? "" : `M${x} ${y}h1v1h-1z`)),
  );
  const [columns, unit] = [rows[0].length, Math.min(0.4, 1.6 / rows.length)];
  return svg(
    "svg",
    { viewBox: `0 0 ${columns} ${rows.length}`, style: `width: ${columns * unit}rem` },
    svg("path", { d: squares.join("") }),
  );
}
