// A room's settings: the map, the fleet, the rules and the clocks.

import { button, capitalised, html, svg } from "../../../render/src/page/dom.js";
import { app } from "./app.js";
import { withProps } from "./dom_patch.js";
import { changeOptions, changeRoom } from "./requests.js";
import { guardSpot } from "./tap_guard.js";
import { theme } from "./theme.js";

/** @import { Room } from "./app.js" */
/** @typedef {[string | number, string][]} Choices Each value, and its label. */

/** @type {[string, string, Choices][]} */
const RULES = [
  [
    "touching",
    "Pieces may touch",
    [
      ["yes", "Yes"],
      ["corners", "At corners"],
      ["no", "No"],
    ],
  ],
  [
    "shots",
    "Shots a turn",
    [
      ["1", "1"],
      ["2", "2"],
      ["3", "3"],
      ["5", "5"],
      ["salvo", "One for each piece left"],
    ],
  ],
  [
    "again",
    "A hit earns a turn",
    [
      ["no", "No"],
      ["yes", "Yes"],
    ],
  ],
  [
    "announce",
    "The shooter is told",
    [
      ["none", "Only hit or miss"],
      ["sunk", "What sank"],
      ["cells", "What sank, and where"],
      ["hit", "What was hit"],
    ],
  ],
];

/** @type {Record<string, string>} */
const CLASSIC = { touching: "yes", shots: "1", again: "no", announce: "sunk" };

const PIECES = [
  "S",
  "SS",
  "SSS",
  "SSSS",
  "SSSSS",
  "SS/S.",
  "SS/SS",
  "SSS/.S.",
  "SSS/S..",
  "SS./.SS",
];
const SIZES = [5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 20, 26];

/** @type {Choices} */
const CLOCKS = [
  [0, "No limit"],
  [10, "10 s"],
  [30, "30 s"],
  [60, "60 s"],
  [120, "2 min"],
];
/** @type {Choices} */
const PACES = [
  [1500, "Slow"],
  [800, "Normal"],
  [250, "Fast"],
  [0, "At once"],
];

/**
 * @param {string} id
 * @param {Choices} choices
 * @param {unknown} value
 * @param {(value: string) => void} choose
 */
export function select(id, choices, value, choose) {
  const known = choices.some(([own]) => `${own}` === `${value}`)
    ? choices
    : [...choices, [`${value}`, `${value}`]];
  const options = known.map(([own, label]) => html("option", { value: own }, label));
  return withProps(html("select", { id }, ...options), {
    value: `${value}`,
    onchange: (event) => choose(/** @type {HTMLSelectElement} */ (event.target).value),
  });
}

/** @param {Room} room */
export function paceField(room) {
  return field(
    "Bots’ pace",
    select("pace", PACES, room.habits.pace, (pace) => changeOptions({ pace: Number(pace) })),
  );
}

/**
 * @param {string} label
 * @param {Element} control
 */
function field(label, control) {
  return html("label", { class: "field" }, label, control);
}

/**
 * @param {string} id
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function toggle(id, label, checked, change) {
  const box = withProps(html("input", { id, type: "checkbox" }), {
    checked,
    onchange: (event) => change(/** @type {HTMLInputElement} */ (event.target).checked),
  });
  return html("label", { class: "toggle" }, box, label);
}

/** @param {number[][]} cells The row and the column of each. */
export function drawPiece(cells) {
  const [rows, columns] = [0, 1].map((axis) => 1 + Math.max(...cells.map((cell) => cell[axis])));
  const piece = theme().drawPiece(
    cells.map(([row, column]) => row * columns + column),
    columns,
    "",
  );
  const style = `width: calc(${columns} * var(--unit))`;
  return svg(
    "svg",
    { class: "sea piece", viewBox: `0 0 ${columns * 10} ${rows * 10}`, style, "aria-hidden": true },
    piece,
  );
}

/**
 * The rules that are not the classic ones, if there are any.
 * @param {Room["map"]} map
 */
export function drawRules({ rules }) {
  const unusual = RULES.filter(([name]) => rules[name] !== CLASSIC[name]).map(
    ([name, label, choices]) => {
      const choice = choices.find(([value]) => value === rules[name])?.[1] ?? rules[name];
      return `${label}: ${choice.toLowerCase()}.`;
    },
  );
  return unusual.length > 0 && html("p", { class: "rules faint small" }, unusual.join(" "));
}

/**
 * @param {Record<string, unknown>} change
 * @param {Parameters<typeof changeRoom>[1]} [show]
 */
function changeMap(change, show) {
  changeRoom({ do: "design", design: change }, show);
}

/** @param {string} size As in `9x9`. */
function changeSize(size) {
  changeMap({ size }, ({ map }) => ([map.rows, map.columns] = size.split("x").map(Number)));
}

/** @param {Room} room */
export function drawSettings(room) {
  const { map, habits } = room;
  /** @type {(key: string) => (value: string) => void} */
  const setSeconds = (key) => (seconds) => changeOptions({ [key]: Number(seconds) });
  const rules = RULES.map(([name, label, choices]) =>
    field(
      label,
      select(name, choices, map.rules[name], (value) =>
        changeMap({ rules: [`${name}=${value}`] }, ({ map }) => (map.rules[name] = value)),
      ),
    ),
  );
  /** @type {Choices} */
  const maps = app.maps.map((name) => [name, capitalised(name).replace(/\d+/, " $&×$&")]);
  /** @type {Choices} */
  const sizes = SIZES.map((side) => [`${side}x${side}`, `${side}×${side}`]);
  return html(
    "fieldset",
    { class: "card", disabled: room.is_host ? null : "" },
    html("h2", {}, "The game"),
    html(
      "div",
      { class: "fields" },
      field(
        "Map",
        select("map", maps, room.map_name, (name) =>
          changeMap({ map: name }, (room) => (room.map_name = name)),
        ),
      ),
      field("Size", select("size", sizes, `${map.rows}x${map.columns}`, changeSize)),
    ),
    fleetEditor(room),
    html(
      "details",
      { id: "rules" },
      html("summary", {}, "Rules"),
      html("div", { class: "fields" }, ...rules),
    ),
    html(
      "details",
      { id: "clocks" },
      html("summary", {}, "Clocks, pace and hints"),
      html(
        "div",
        { class: "fields" },
        field(
          "Time to place",
          select("place-seconds", CLOCKS, habits.place_seconds, setSeconds("place_seconds")),
        ),
        field(
          "Time for a turn",
          select("turn-seconds", CLOCKS, habits.turn_seconds, setSeconds("turn_seconds")),
        ),
        paceField(room),
        toggle("allows-hints", "Allow hints", Boolean(habits.allows_hints), (allows_hints) =>
          changeOptions({ allows_hints }),
        ),
      ),
    ),
  );
}

/** @param {Room} room */
function fleetEditor({ map, is_host }) {
  /** @type {(cells: number[][], label: string, action: () => void) => HTMLElement} */
  const chip = (cells, label, action) => {
    const made = button("", action, { class: "chip", "aria-label": label, title: label });
    made.append(drawPiece(cells));
    return made;
  };
  const fleet = map.fleet.map(({ name, turns }, ship) =>
    chip(turns[0], `Take out the ${name}`, () => {
      if (map.fleet.length === 1) return;
      guardSpot();
      changeMap({ remove: name }, ({ map }) => map.fleet.splice(ship, 1));
    }),
  );
  const offers = PIECES.map((shape) => {
    const cells = shape
      .split("/")
      .flatMap((marks, row) =>
        [...marks].flatMap((mark, column) => (mark === "S" ? [[row, column]] : [])),
      );
    return chip(cells, `Add ${shape}`, () => (guardSpot(), changeMap({ add: shape })));
  });
  const more = html(
    "details",
    { id: "pieces" },
    html("summary", {}, "Add a piece"),
    html("div", { class: "chips" }, ...offers),
  );
  const title = html(
    "p",
    { class: "faint small" },
    `The ${theme().fleet}`,
    is_host && ": tap a piece to take it out",
  );
  return html(
    "div",
    { class: "p1" },
    title,
    html("div", { id: "fleet", class: "chips" }, ...fleet),
    is_host && more,
  );
}
