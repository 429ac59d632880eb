// The game itself: the boards, the choice of a target and of cells, and the last shots.

import { button, capitalised, html, seatClass } from "../../../render/src/page/dom.js";
import { cellName, drawFleet, heatScale } from "../../../render/src/page/board_svg.js";
import { drawBoard, focusBoard } from "./board.js";
import { app, gameKey, mayShowFleet, nameOf } from "./app.js";
import { changeOptions, report, sendMove } from "./requests.js";
import { drawShotList } from "./shot_list.js";
import { drawRules, paceField, toggle } from "./settings.js";
import { theme } from "./theme.js";

/** @import { Heat } from "../../../render/src/page/board_svg.js" */
/** @import { GameMap, Game, Room } from "./app.js" */

/** On a wider board a tap may miss its cell, so a tap only aims, and a button fires. */
const MAX_COLUMNS_TO_TAP = 12;
/** A second tap on a cell within this time does not take the first back. */
const DOUBLE_TAP_MS = 350;

const shows = { hints: false, ships: true, thinking: false };
/** @type {Map<string, number>} Whom each seat of this screen aims at, in each game. */
const targets = new Map();
/** The cells of the next salvo, and the turn and the board that they are for. */
let salvo = { key: "", cells: /** @type {number[]} */ ([]) };
let lastTap = { cell: -1, time: 0 };
/** @type {{key: string, heat: Heat | null}} The latest, and the game and the board that it is for. */
let hint = { key: "", heat: null };

/**
 * @param {Room} room
 * @param {Game} game
 */
export function drawBattle(room, game) {
  const { viewer, sides } = game;
  const seats = [...sides.keys()];
  const opponents =
    viewer === null
      ? []
      : [...seats.slice(viewer + 1), ...seats.slice(0, viewer)].filter((seat) => !sides[seat].out);
  const shotList = drawShotList(room.map, game);
  if (viewer === null || sides[viewer].out || opponents.length === 0)
    return drawSpectatorView(room, game, shotList);

  const aimer = `${gameKey()} ${viewer}`;
  const target = opponents.find((seat) => seat === targets.get(aimer)) ?? opponents[0];
  const others = [viewer, ...seats.filter((seat) => seat !== viewer && seat !== target)].map(
    (seat) => {
      const figure = drawSide(room.map, game, seat, { showsShips: mayShowFleet(game) });
      if (opponents.includes(seat))
        figure.append(
          button(`Aim at ${nameOf(sides[seat])}`, () => (targets.set(aimer, seat), app.redraw()), {
            class: "aim-at",
          }),
        );
      return figure;
    },
  );
  return html(
    "div",
    { id: "battle" },
    drawTarget(room, game, viewer, target),
    html("div", { class: "flank" }, ...others, mayShowFleet(game) && shotList),
  );
}

/**
 * @param {Room} room
 * @param {Game} game
 * @param {number} seat
 * @param {number} target
 */
function drawTarget(room, game, seat, target) {
  const { marks } = game.sides[target].board.told;
  const count = game.sides[seat].asked === "fire" && !app.sentMove ? (game.turn?.shots ?? 0) : 0;
  const key = `${gameKey()} ${game.fired} ${seat} ${target}`;
  if (salvo.key !== key) salvo = { key, cells: [] };
  const cells = app.sentMove?.cells ?? salvo.cells;
  // The room fires these, at this board, if the clock runs out.
  if (room.habits.turn_seconds) report({ do: "aim", seat, target, cells: salvo.cells });
  const aimsFirst =
    room.map.columns > MAX_COLUMNS_TO_TAP && matchMedia("(pointer: coarse)").matches;
  /** @param {number[]} cells */
  const fire = (cells) => (sendMove({ do: "fire", seat, target, cells }), focusBoard());
  /** @type {import("./board.js").CellHandlers["choose"]} */
  const choose = (cell, { detail, timeStamp }) => {
    if (count === 1 && !aimsFirst) return fire([cell]);
    if (
      detail > 0 &&
      cell === lastTap.cell &&
      timeStamp - lastTap.time < DOUBLE_TAP_MS &&
      cells.includes(cell)
    )
      return;
    lastTap = { cell, time: timeStamp };
    salvo.cells = cells.includes(cell)
      ? cells.filter((other) => other !== cell)
      : [...cells, cell].slice(-count);
    app.redraw();
  };
  const wantsHint = shows.hints && Boolean(room.habits.allows_hints);
  if (wantsHint) report({ do: "hint", target }, marks);
  const handlers = {
    choose,
    isOpen: (/** @type {number} */ cell) => count > 0 && marks[cell] === ".",
  };
  const figure = drawSide(room.map, game, target, {
    heat: wantsHint && hint.key === `${gameKey()} ${target}` ? hint.heat : null,
    handlers,
    chosen: cells,
  });
  const fireButton = {
    id: "fire",
    class: "primary",
    disabled: cells.length === count && count > 0 ? null : "",
  };
  const aim =
    count > 1
      ? `(${cells.length} of ${count})`
      : cells.slice(0, count).map((cell) => `at ${cellName(cell, room.map.columns)}`);
  const controls = [
    (room.map.rules.shots !== "1" || aimsFirst) &&
      button(`${theme().fire} ${aim}`, () => fire(cells), fireButton),
    Boolean(room.habits.allows_hints) &&
      toggle("hints", "Hints", shows.hints, (isOn) => change({ hints: isOn })),
    wantsHint && html("span", { class: "faint small" }, "% chance", heatScale(), "★ best"),
  ];
  figure.append(html("div", { class: "row" }, ...controls), drawRules(room.map) || "");
  figure.classList.add("target");
  return figure;
}

/**
 * All boards at one size, for a viewer who has no shot to take.
 * @param {Room} room
 * @param {Game} game
 * @param {HTMLElement} shotList
 */
function drawSpectatorView(room, game, shotList) {
  const isBotsOnly = game.sides.every((side) => side.is_bot);
  const isPaused = Boolean(room.habits.is_paused);
  const mayPause = room.is_host && game.sides.every((side) => side.is_bot || side.out);
  const controls = [
    mayPause &&
      button(isPaused ? "Play" : "Pause", () => changeOptions({ is_paused: !isPaused }), {
        class: "primary",
      }),
    mayPause && paceField(room),
    isBotsOnly &&
      toggle("ships", `Show all ${theme().ships}`, shows.ships, (ships) => change({ ships })),
    isBotsOnly &&
      toggle("thinking", "Show their thinking", shows.thinking, (thinking) => change({ thinking })),
  ];
  const panel =
    controls.some(Boolean) && html("div", { id: "controls", class: "card row" }, ...controls);
  return html(
    "div",
    { id: "spectacle", class: "stack" },
    drawAllSides(room.map, game, { ...shows, ships: !isBotsOnly || shows.ships }),
    panel,
    shotList,
  );
}

/**
 * @param {GameMap} map
 * @param {Game} game
 * @param {number} seat
 * @param {{showsShips?: boolean, heat?: Heat | null, handlers?: import("./board.js").CellHandlers, chosen?: number[]}} options
 */
export function drawSide(map, game, seat, { showsShips, heat, handlers, chosen = [] }) {
  const { board, out, is_away, has_left, note, fault } = game.sides[seat];
  const name = nameOf(game.sides[seat]);
  const boardView = (showsShips && board.truth) || board.told;
  const last = game.latest.filter((shot) => shot.target === seat).slice(-1);
  const spec = {
    ...map,
    ...boardView,
    heat,
    aimedAt: chosen.length > 0 ? chosen : last.map((shot) => shot.cell),
  };
  const exit = out === "sunk" ? theme().lost : out && (has_left ? "left" : out);
  const state = !exit && (has_left ? "has left" : is_away && "away");
  const caption = html(
    "figcaption",
    {},
    html("b", { class: "badge" }, `${seat + 1}`),
    html("span", { class: seatClass(seat) }, seat === game.viewer ? "You" : name),
    state && html("small", { class: "faint" }, state),
    exit && html("b", { class: "tag bad" }, exit),
  );
  const picture = drawBoard(spec, `The board of ${name}`, handlers);
  const noteText = shows.thinking && note && html("p", { class: "faint small" }, `“${note}”`);
  const faultText = fault && !has_left && html("p", { class: "alarm small" }, capitalised(fault));
  const attributes = { class: `card ${seatClass(seat)} ${exit ? "out" : ""}`, "data-board": seat };
  return html(
    "figure",
    attributes,
    caption,
    faultText,
    picture,
    drawFleet(map.fleet, boardView.afloat),
    noteText,
  );
}

/**
 * @param {GameMap} map
 * @param {Game} game
 * @param {{ships: boolean, thinking: boolean}} shown
 */
export function drawAllSides(map, game, { ships, thinking }) {
  const boards = game.sides.map(({ board }, seat) =>
    drawSide(map, game, seat, { showsShips: ships, heat: thinking ? board.thinking : null }),
  );
  return html("div", { class: "boards" }, ...boards);
}

/** @param {Partial<typeof shows>} switches */
function change(switches) {
  Object.assign(shows, switches);
  app.redraw();
}

/** @param {{game: number, target: number, heat: Heat | null}} answer */
export function receiveHint({ game, target, heat }) {
  hint = { key: `${app.code} ${game} ${target}`, heat };
}
