// The chart of each side's progress, and the table of the analysis.

import { button, html, seatClass, svg } from "./dom.js";

/** @import { PageData } from "./types.js" */

const [WIDTH, HEIGHT] = [300, 110];

/**
 * @param {PageData} game
 * @param {(at: number) => void} goTo
 * @returns {{element: SVGElement, show: (at: number) => void}}
 */
export function drawChart({ frames, players, chart }, goTo) {
  const moves = Math.max(1, frames.length - 1);
  /** @type {(at: number) => number} */
  const x = (at) => (at * WIDTH) / moves;
  /** @type {(value: number) => number} */
  const y = (value) => HEIGHT - (value * HEIGHT) / max;
  const highest = frames.flatMap((frame) => [...frame.progress, ...(frame.expected ?? [])]);
  const max = Math.ceil(
    highest.reduce((max, value) => Math.max(max, value), Math.max(1, chart.max)),
  );
  /** @type {(seat: number, kind: "progress" | "expected") => SVGElement} */
  const line = (seat, kind) => {
    const points = frames.flatMap((frame, at) =>
      frame[kind] ? [`${x(at)},${y(frame[kind][seat])}`] : [],
    );
    return svg("polyline", { class: `${kind} ${seatClass(seat)}`, points: points.join(" ") });
  };
  const margin = 8 + 7 * `${max}`.length;
  const cursor = svg("path", { class: "cursor", d: `M0 0V${HEIGHT}` });
  const ends = labelHeights(frames[frames.length - 1].progress.map(y));
  const element = svg(
    "svg",
    {
      viewBox: `-${margin} -8 ${WIDTH + margin + 22} ${HEIGHT + 24}`,
      role: "img",
      "aria-label": `${chart.label} by move`,
    },
    svg("path", {
      class: "axis",
      d: `M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}`,
    }),
    ...[0, max].map((value) =>
      svg("text", { x: -4, y: y(value) + 3, "text-anchor": "end" }, `${value}`),
    ),
    ...[0, moves].map((at) =>
      svg("text", { x: x(at), y: HEIGHT + 13, "text-anchor": "middle" }, `${at}`),
    ),
    ...players.flatMap((_, seat) => [
      line(seat, "expected"),
      line(seat, "progress"),
      svg("text", { class: seatClass(seat), x: WIDTH + 4, y: ends[seat] + 3 }, seatClass(seat)),
    ]),
    cursor,
  );
  /** @param {PointerEvent} event */
  const scrub = (event) => {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      element.getScreenCTM()?.inverse(),
    );
    if (event.buttons) goTo(Math.round((point.x * moves) / WIDTH));
  };
  element.addEventListener("pointerdown", scrub);
  element.addEventListener("pointermove", scrub);
  return { element, show: (at) => cursor.setAttribute("transform", `translate(${x(at)})`) };
}

/**
 * Moves labels down until none covers another.
 * @param {number[]} wanted
 */
function labelHeights(wanted) {
  const heights = [...wanted];
  let free = 0;
  for (const seat of [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b])) {
    heights[seat] = Math.max(wanted[seat], free);
    free = heights[seat] + 10;
  }
  return heights;
}

/**
 * @param {PageData} game
 * @param {(at: number) => void} openWorst
 */
export function drawAnalysis({ table, players, info }, openWorst) {
  if (!table) return [];
  /** @param {number} seat */
  const name = (seat) =>
    html("span", { class: seatClass(seat) }, `${seatClass(seat)} ${players[seat]}`);
  const head = html("tr", {}, html("td"), ...table.columns.map((column) => html("th", {}, column)));
  const rows = table.rows.map((row, seat) =>
    html("tr", {}, html("th", {}, name(seat)), ...row.map((cell) => html("td", {}, cell))),
  );
  const worst = table.worst.map(
    (moves, seat) =>
      moves.length > 0 &&
      html(
        "div",
        { class: "worst" },
        html("p", {}, `The worst ${info.move_word}s of `, name(seat)),
        ...moves.map(([at, rating]) => button(`${at}: ${rating}`, () => openWorst(at))),
      ),
  );
  const key = html("p", { class: "faint small" }, table.explanation);
  return [html("h2", {}, "Luck and skill"), html("table", {}, head, ...rows), key, ...worst];
}
