// What the page knows of its room, and the types of what it is sent.

/** @import { Heat, BoardView } from "../../../render/src/page/board_svg.js" */
/** @import { Child } from "../../../render/src/page/dom.js" */

/**
 * @typedef {object} Backend Where the rooms are: on a server, or in this browser.
 * @property {boolean} isRemote Whether friends can join, and the connection can fail.
 * @property {(hello: string, onMessage: (text: string) => void, onClose: () => void) => Channel} open
 * @property {(id: string) => {replay: string, log: string} | null} gameLinks Of a finished game.
 * @property {() => Child} [drawExtras] For the first screen.
 */

/**
 * @typedef {object} Channel A connection to a room. What is sent before the room's welcome may be lost.
 * @property {(text: string) => void} send
 * @property {() => void} close Nothing is heard from it afterwards, not even that it is closed.
 */

/**
 * @typedef {object} GameMap Cells are numbered row by row.
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} land
 * @property {{name: string, length: number, shape: string, turns: number[][][]}[]} fleet
 * @property {Record<string, string>} rules
 * @property {number[][]} halo The offsets from a ship's cell at which no other ship may lie.
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {string | null} level Of a built-in bot.
 * @property {boolean} is_own
 * @property {boolean} is_bot
 * @property {boolean} is_away
 * @property {boolean} has_left
 * @property {"place" | "fire" | null} asked
 * @property {number | null} seconds
 * @property {number} lapses How often its clock has run out.
 * @property {string | null} out
 * @property {string | null} fault What it forfeited for.
 * @property {number} rank
 * @property {number} shots
 * @property {number} hits
 * @property {string | null} note
 * @property {{told: BoardView, truth: BoardView | null, thinking: Heat | null}} board
 */

/** @typedef {{seat: number, target: number, cell: number, outcome: string, ship: string | null}} Shot */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {number | null} viewer The seat whose hidden fleet this screen shows.
 * @property {Side[]} sides
 * @property {{seat: number, shots: number} | null} turn
 * @property {number} fired
 * @property {Shot[]} latest
 * @property {number | null} winner
 * @property {string | null} id Of its log, once it is over.
 * @property {string | null} failure
 */

/**
 * @typedef {Pick<Game, "number" | "id" | "winner" | "viewer"> &
 *   {sides: Pick<Side, "name" | "level" | "is_own" | "is_bot">[]}} Outcome
 */

/** @typedef {{name: string, bot: number | null, is_own: boolean, is_away: boolean}} Chair */

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {string} mode
 * @property {boolean} is_host
 * @property {Chair[]} chairs
 * @property {number | null} host_chair
 * @property {number} default_bot The one that fills an empty chair.
 * @property {string} map_name
 * @property {boolean} has_sheep
 * @property {string | null} last_log The id of the last game that was played out.
 * @property {Outcome | null} last_outcome Of that game.
 * @property {Record<string, number | boolean>} habits The room options.
 * @property {GameMap} map
 * @property {Game | null} game
 */

export const app = {
  backend: /** @type {Backend} */ ({}),
  /** @type {Room | null} */
  room: null,
  code: "",
  token: "",
  /** @type {{name: string, level: string | null}[]} */
  bots: [],
  /** @type {string[]} */
  maps: [],
  /** @type {"create" | "join" | "resume" | null} The hello that has yet to bring a room. */
  entering: null,
  /** Why the last room was lost or refused. */
  problem: "",
  isCutOff: false,
  /** @type {string | null} The key of the last game that was left for its settings. */
  leftGame: null,
  /** @type {{seat: number, cells: number[], question: string} | null} One that has yet to land. */
  sentMove: null,
  /** @type {(message: any) => void} */
  onMessage: () => {},
  redraw: () => {},
};

/** Whatever is kept for one game is kept under this. */
export function gameKey() {
  const game = app.room?.game;
  return game ? `${app.code} ${game.number}` : "";
}

export function isLeavingGame() {
  return app.leftGame === gameKey();
}

/** @param {Game} game */
export function isOver(game) {
  return game.id !== null || game.failure !== null;
}

/** @param {Game} game */
export function isSharedScreen(game) {
  return game.sides.filter((side) => side.is_own).length > 1;
}

/**
 * A shared screen is passed on as soon as a move is made, however long that takes to land.
 * @param {Game} game
 */
export function mayShowFleet(game) {
  return !(app.sentMove && isSharedScreen(game));
}

/** @param {{name: string, level?: string | null}} player */
export function nameOf({ name, level }) {
  return level ? `${level} (${name})` : name;
}
