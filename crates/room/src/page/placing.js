// Laying out a fleet: by dragging, by two taps, or by the keyboard.

import { button, html, seatClass, svg } from "../../../render/src/page/dom.js";
import { middleOf } from "../../../render/src/page/board_svg.js";
import { drawBoard, focusBoard } from "./board.js";
import { FleetDraft } from "./fleet_draft.js";
import { app, gameKey } from "./app.js";
import { toast } from "./notices.js";
import { report, request, sendMove } from "./requests.js";
import { loadDraft, saveDraft } from "./storage.js";
import { withProps } from "./dom_patch.js";
import { drawPiece, drawRules } from "./settings.js";
import { playEffect } from "./sound.js";
import { theme } from "./theme.js";

/** @import { GameMap } from "./app.js" */

/** @type {{draft: FleetDraft, key: string} | null} */
let placing = null;
/** @type {number | null} The cell that the held ship hovers over. */
let hover = null;
/** @type {{from: number | null, turnsOnRelease: boolean} | null} A finger or a button that is down. */
let press = null;

/**
 * @param {GameMap} map
 * @param {number} seat
 */
export function drawPlacing(map, seat) {
  const key = `${gameKey()} ${seat}`;
  if (placing?.key !== key)
    [placing, hover, press] = [{ draft: new FleetDraft(map, loadDraft(key)), key }, null, null];
  const { draft } = placing;
  saveDraft(key, draft.ships);
  // The room keeps these ships if the clock runs out.
  report({ do: "draft", seat, ships: draft.ships });
  const cells = [...Array(map.rows * map.columns).keys()];
  const marks = cells.map((cell) =>
    map.land.includes(cell) ? "^" : draft.shipAt(cell) >= 0 ? "S" : ".",
  );
  const hulls = draft.ships
    .filter((cells) => cells.length > 0)
    .map((cells) => ({ cells, isSunk: false }));
  const handlers = {
    isOpen: () => true,
    // A pointer is dealt with as it goes down and up, so this is for the keyboard.
    choose: (/** @type {number} */ cell, /** @type {MouseEvent} */ event) =>
      event.detail === 0 && (pressOn(cell), releaseOn(cell)),
    visit: (/** @type {number} */ cell) => void (hover = cell),
  };
  const board = withProps(
    drawBoard(
      { ...map, marks: marks.join(""), hulls },
      "Your board",
      handlers,
      guides(draft, cells),
    ),
    {
      onpointerdown: (event) => pressOn(cellAt(event)),
    },
  );
  const tools = html(
    "div",
    { class: "tools" },
    button("Turn", turnHeld, { title: "Turn the chosen piece (R)" }),
    button("Random", () => request({ do: "suggest" })),
    button("Clear", () => ((placing = { draft: new FleetDraft(map), key }), app.redraw())),
    button("Ready", () => sendMove({ do: "place", seat, ships: draft.ships }), {
      class: "primary",
      disabled: draft.isComplete() ? null : "",
    }),
  );
  const advice = html(
    "p",
    { class: "faint small" },
    `Drag a ${theme().ship}, or tap it and then a cell. Tap it again to turn it. With a keyboard: arrows, Enter, and R to turn.`,
  );
  const side = html(
    "div",
    { class: "card stack" },
    tools,
    html(
      "div",
      { class: map.fleet.length > 7 ? "chips tray crowded" : "chips tray" },
      ...tray(draft),
    ),
    drawRules(map),
    advice,
  );
  return html(
    "div",
    { id: "placing", class: seatClass(seat) },
    html("div", { class: "card" }, board),
    side,
  );
}

/** @param {FleetDraft} draft */
function tray(draft) {
  return draft.map.fleet.map(({ name }, ship) => {
    const isPlaced = draft.ships[ship].length > 0;
    const attributes = {
      class: isPlaced ? "chip placed" : "chip",
      "aria-current": ship === draft.held && !draft.isIdle,
      "aria-label": isPlaced ? `${name}, placed` : name,
    };
    const take = () => (draft.hold(ship), app.redraw());
    return withProps(
      html(
        "button",
        attributes,
        drawPiece(draft.map.fleet[ship].turns[0]),
        html("small", {}, isPlaced ? `✓ ${name}` : name),
      ),
      {
        onclick: (event) => event.detail === 0 && (take(), focusBoard()),
        onpointerdown() {
          press = { from: null, turnsOnRelease: false };
          take();
        },
      },
    );
  });
}

/**
 * The held ship where it is and where it would land, and a cross on each cell that it cannot go to.
 * @param {FleetDraft} draft
 * @param {number[]} cells
 */
function guides(draft, cells) {
  if (draft.isIdle) return [];
  const { columns } = draft.map;
  const fits = draft.fitTest();
  const crosses = cells
    .filter((cell) => !fits(cell) && draft.shipAt(cell) < 0)
    .map((cell) => {
      const { x, y } = middleOf(cell, columns);
      return `M${x - 1} ${y - 1}l2 2m0 -2l-2 2`;
    });
  const lying = draft.ships[draft.held];
  const isPointingAtShip = hover !== null && !press && draft.shipAt(hover) >= 0;
  const footprint = hover === null || isPointingAtShip ? [] : draft.footprint(hover);
  return [
    svg("path", { class: "barred", d: crosses.join("") }),
    lying.length > 0 && theme().drawPiece(lying, columns, "held"),
    hover !== null &&
      footprint.length > 0 &&
      theme().drawPiece(footprint, columns, fits(hover) ? "ghost" : "ghost illegal"),
  ];
}

/** @param {PointerEvent} event */
function cellAt({ clientX, clientY }) {
  const cell = document
    .elementFromPoint(clientX, clientY)
    ?.closest("#placing [data-cell]")
    ?.getAttribute("data-cell");
  return cell ? Number(cell) : null;
}

/** @param {number | null} cell */
function pressOn(cell) {
  if (!placing || cell === null) return;
  const { draft } = placing;
  const ship = draft.shipAt(cell);
  if (ship < 0 && draft.isIdle) return;
  press = { from: ship >= 0 ? cell : null, turnsOnRelease: ship === draft.held && !draft.isIdle };
  if (ship >= 0) draft.hold(ship, cell);
  hover = cell;
  app.redraw();
}

/** @param {number | null} cell */
function releaseOn(cell) {
  if (!placing || !press) return;
  const { from, turnsOnRelease } = press;
  [press, hover] = [null, null];
  if (cell !== null && cell === from) {
    if (turnsOnRelease) turnHeld();
  } else if (cell !== null && placing.draft.drop(cell)) {
    playEffect("place");
  } else if (cell !== null) {
    hover = cell;
    toast("It does not fit there.");
  }
  app.redraw();
}

function turnHeld() {
  if (!placing) return;
  const { draft } = placing;
  draft.turn();
  // A piece that is still in the tray shows its new orientation on the board.
  const { rows, columns } = draft.map;
  if (draft.ships[draft.held].length === 0) hover ??= (rows >> 1) * columns + (columns >> 1);
  app.redraw();
}

/** @param {number[][]} ships */
export function receiveSuggestion(ships) {
  if (ships.length === placing?.draft.ships.length) placing.draft.setShips(ships);
  hover = null;
}

addEventListener("pointermove", (event) => {
  const cell = cellAt(event);
  if (
    cell !== hover &&
    (press || (event.pointerType === "mouse" && document.getElementById("placing")))
  ) {
    hover = cell;
    app.redraw();
  }
});
addEventListener("pointerup", (event) => releaseOn(cellAt(event)));
addEventListener("pointercancel", () => releaseOn(null));
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key.toLowerCase() === "r" && !ctrlKey && !metaKey && document.getElementById("placing"))
    turnHeld();
});
