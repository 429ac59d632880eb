// The part of the replay that holds the boards. On a small screen it scrolls to the last move.

import { byId, setChildren } from "./dom.js";

/** How much is kept in sight round a move, in pixels. */
const ROUND_A_MOVE = 48;

/** @param {Element[]} boards */
export function showBoards(boards) {
  const pane = byId("boards");
  const { scrollLeft, scrollTop } = pane;
  setChildren(pane, ...boards);
  // The style sheet sizes the boards by these. All of a game's boards are alike.
  const { width, height } = /** @type {SVGSVGElement} */ (pane.querySelector("svg")).viewBox
    .baseVal;
  pane.style.setProperty("--units", `${width}`);
  pane.style.setProperty("--shape", `${width / height}`);
  pane.scrollTo(scrollLeft, scrollTop);
  revealMove();
}

/** Shows the last move, with as much of its board as fits. */
export function revealMove() {
  const move = byId("boards").querySelector(".aim, .route");
  const figure = move?.closest("figure");
  if (!move || !figure) return;
  revealInPane(move, ROUND_A_MOVE);
  revealInPane(figure, 0);
}

/**
 * Scrolls until the element is inside the pane, or fills it. Unlike `scrollIntoView`, this leaves
 * the page where it is.
 * @param {Element} element
 * @param {number} margin
 */
function revealInPane(element, margin) {
  const pane = byId("boards");
  const [box, { left, top }] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  /** @type {(start: number, length: number, room: number) => number} */
  const distance = (start, length, room) => {
    const [toStart, toEnd] = [start - margin, start + length + margin - room];
    return [toStart, toEnd, 0].sort((a, b) => a - b)[1];
  };
  pane.scrollBy(
    distance(box.left - left, box.width, pane.clientWidth),
    distance(box.top - top, box.height, pane.clientHeight),
  );
}
