// A board on the screen, with a button on each cell if it can be played on.

import { html, byId, seatClass, svg } from "../../../render/src/page/dom.js";
import { MARGIN, cellName, drawBoardSvg } from "../../../render/src/page/board_svg.js";
import { app } from "./app.js";
import { withProps } from "./dom_patch.js";
import { theme } from "./theme.js";

/** @import { BoardSpec } from "../../../render/src/page/board_svg.js" */

/**
 * @typedef {object} CellHandlers
 * @property {(cell: number, event: MouseEvent) => void} choose
 * @property {(cell: number) => boolean} isOpen
 * @property {(cell: number) => void} [visit] The keyboard has moved there.
 */

/** @type {Record<string, string>} */
const MARK_LABELS = { o: "miss", x: "hit", "*": "sunk", "^": "land", S: "yours" };
/** @type {Record<string, number[]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The one cell that Tab stops at. Each seat has its own, as it may rest on a ship. */
const cursors = new Map();

/**
 * @param {BoardSpec} spec
 * @param {string} label
 * @param {CellHandlers | null} handlers
 * @param {(SVGElement | false)[]} overlay
 */
export function drawBoard(spec, label, handlers = null, overlay = []) {
  const picture = drawBoardSvg({ ...spec, drawPiece: theme().drawPiece }, label);
  picture.append(svg("g", {}, ...overlay));
  const [width, height] = [spec.columns, spec.rows].map((cells) => cells * 10 + MARGIN + 1);
  const inset = [MARGIN / height, 1 / width, 1 / height, MARGIN / width].map(
    (share) => `${share * 100}%`,
  );
  const style = `inset: ${inset.join(" ")}; grid-template: repeat(${spec.rows}, 1fr) / repeat(${spec.columns}, 1fr)`;
  const cells = html(
    "div",
    { class: "cells", style, role: handlers && "group", "aria-label": handlers && label },
    ...(handlers ? buttons(spec, handlers) : []),
  );
  return html(
    "div",
    { class: "board", style: `--shape: ${width / height}; --columns: ${spec.columns}` },
    picture,
    cells,
  );
}

/**
 * @param {BoardSpec} spec
 * @param {CellHandlers} handlers
 */
function buttons({ rows, columns, marks, aimedAt = [] }, { choose, isOpen, visit }) {
  const viewer = app.room?.game?.viewer;
  const cursor = Math.min(cursors.get(viewer) ?? 0, marks.length - 1);
  return [...marks].map((mark, cell) => {
    const label = [
      cellName(cell, columns),
      MARK_LABELS[mark],
      mark === "." && aimedAt.includes(cell) && "chosen",
    ];
    const attributes = {
      "data-cell": cell,
      "aria-label": label.filter(Boolean).join(", "),
      "aria-disabled": !isOpen(cell),
      tabindex: cell === cursor ? 0 : -1,
    };
    return withProps(html("button", attributes), {
      onclick: (event) => isOpen(cell) && choose(cell, event),
      onfocus: () => void cursors.set(viewer, cell),
      onkeydown(event) {
        const step = STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        const row = (Math.floor(cell / columns) + step[0] + rows) % rows;
        const next = row * columns + (((cell % columns) + step[1] + columns) % columns);
        /** @type {HTMLElement} */ (document.querySelector(`[data-cell="${next}"]`)).focus();
        visit?.(next);
        app.redraw();
      },
    });
  });
}

/** Returns the keyboard focus to the board that can be played on. */
export function focusBoard(scrolls = false) {
  const cell = document.querySelector(".cells [tabindex='0']");
  if (cell instanceof HTMLElement) cell.focus({ preventScroll: true });
  if (scrolls) scrollTo(0, 0);
}

/**
 * Plays a shot's splash or blast over the board of its target.
 * @param {import("./app.js").Shot} shot
 * @param {import("./app.js").GameMap} map
 */
export function animate({ seat, target, cell, outcome }, { columns }) {
  const box = document.querySelector(`[data-board="${target}"] .cells`)?.getBoundingClientRect();
  if (!box) return;
  const side = box.width / columns;
  const [left, top] = [box.x + (cell % columns) * side, box.y + Math.floor(cell / columns) * side];
  const style = `left: ${left}px; top: ${top}px; width: ${side}px; height: ${side}px`;
  const burst = html("i", { class: `burst ${outcome} ${seatClass(seat)}`, style });
  byId("effects").append(burst);
  setTimeout(() => burst.remove(), 1000);
}
