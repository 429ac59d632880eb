// Ships at sea, or on the `sheep` maps a flock in a field.

import { svg } from "../../../render/src/page/dom.js";
import { drawHull, middleOf } from "../../../render/src/page/board_svg.js";
import { app } from "./app.js";

const SHIP_THEME = {
  sounds: "",
  drawPiece: drawHull,
  fleet: "fleet",
  ship: "ship",
  ships: "ships",
  fire: "Fire",
  firing: "Firing…",
  miss: "misses",
  hit: "hits",
  sunk: "sinks",
  lost: "sunk",
};

const SHEEP_THEME = {
  sounds: "sheep-",
  drawPiece: drawSheep,
  fleet: "flock",
  ship: "sheep",
  ships: "sheep",
  fire: "Look",
  firing: "Looking…",
  miss: "finds only grass",
  hit: "finds",
  sunk: "rounds up",
  lost: "rounded up",
};

export function theme() {
  return app.room?.has_sheep ? SHEEP_THEME : SHIP_THEME;
}

/** @type {typeof drawHull} */
function drawSheep(cells, columns, kind) {
  const middles = cells.map((cell) => middleOf(cell, columns));
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => middles.some((middle) => middle.x === x && middle.y === y);
  // Between neighbours, and in the middle of a square.
  const between = middles.flatMap((one, index) =>
    middles
      .slice(index + 1)
      .filter(({ x, y }) => Math.hypot(one.x - x, one.y - y) < 15 && has(x, one.y) && has(one.x, y))
      .map((other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 })),
  );
  const curls = middles.flatMap(({ x, y }) =>
    [0, 1, 2, 3, 4, 5, 6].map((step) => ({
      x: x + 2.4 * Math.cos(step * 0.9),
      y: y + 2.4 * Math.sin(step * 0.9),
      r: 1.8,
    })),
  );
  const wool = [...curls, ...[...middles, ...between].map((middle) => ({ ...middle, r: 3.1 }))];
  /** @param {string} layer */
  const fleece = (layer) =>
    svg("g", { class: layer }, ...wool.map(({ x, y, r }) => svg("circle", { cx: x, cy: y, r })));
  const [head, tail] = [middles[0], middles[middles.length - 1]];
  const face = svg(
    "g",
    { class: "face", transform: `translate(${head.x} ${head.y})` },
    svg("ellipse", { rx: 3.4, ry: 0.8, cy: -0.9 }),
    svg("ellipse", { rx: 1.9, ry: 2.4, cy: 0.3 }),
    ...[-0.8, 0.8].map((cx) => svg("circle", { cx, cy: -0.2, r: 0.45 })),
  );
  const brand =
    cells.length > 1 && svg("circle", { class: "brand", cx: tail.x, cy: tail.y, r: 1.5 });
  return svg("g", { class: `hull ${kind}` }, fleece("fringe"), fleece("wool"), brand, face);
}
