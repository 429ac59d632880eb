// The line to the server, which mends itself, and the state that comes down it.

import { forgetSeat, rememberSeat } from "./storage.js";

/** @import { Heat, Sight } from "../../../views/src/page/sea.js" */

/**
 * @typedef {object} Chart The map. Cells are numbered row by row.
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} land
 * @property {{name: string, length: number, shape: string, turns: number[][][]}[]} fleet
 * @property {Record<string, string>} rules
 * @property {number[][]} halo The steps from a ship to where no other may lie.
 */

/**
 * @typedef {object} Side
 * @property {string} name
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
 * @property {{told: Sight, truth: Sight | null, thinking: Heat | null}} board
 */

/** @typedef {{seat: number, target: number, cell: number, outcome: string, ship: string | null}} Shot */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {number | null} viewer The seat whose secrets this screen has.
 * @property {Side[]} sides
 * @property {{seat: number, shots: number} | null} turn
 * @property {number} fired
 * @property {Shot[]} latest
 * @property {number | null} winner
 * @property {string | null} id Of its log, once it is over.
 * @property {string | null} failure
 */

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {string} mode
 * @property {boolean} is_host
 * @property {{name: string, bot: number | null, is_own: boolean, is_away: boolean}[]} chairs
 * @property {{map: string, size: string | null, fleet: string | null, rules: string[]}} design
 * @property {Record<string, number | boolean>} habits
 * @property {Chart} map
 * @property {Game | null} game
 */

export const app = {
  /** @type {Room | null} */
  room: null,
  code: "",
  /** @type {{name: string, level: string | null}[]} */
  bots: [],
  /** @type {string[]} */
  maps: [],
  isReconnecting: false,
  /** @type {(message: any) => void} */
  hear: () => {},
  redraw: () => {},
};

const PING_EVERY = 10_000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {unknown} Of the seat that the socket holds or asks for. */
let heldToken = null;
let retry = 0;
let awaitsPong = false;
let onLoss = () => {};

/** @param {Record<string, unknown>} knock The first message. */
export function connect(knock, attempt = 0) {
  hangUp();
  heldToken = knock.token ?? null;
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onopen = () => send(knock);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    awaitsPong = false;
    if (message.type === "welcome") {
      const { code, token, bots, maps } = message;
      Object.assign(app, { code, bots, maps, isReconnecting: false });
      rememberSeat({ code, token });
      [knock, attempt, heldToken] = [{ do: "resume", code, token }, 0, token];
    }
    if (message.type === "goodbye") goHome(message.has_moved);
    app.hear(message);
  };
  socket.onclose = onLoss = () => {
    hangUp();
    if (knock.do !== "resume")
      return app.hear({ type: "goodbye", text: "The server does not answer." });
    app.isReconnecting = true;
    retry = window.setTimeout(
      () => connect(knock, attempt + 1),
      Math.min(200 * 2 ** attempt, 4000),
    );
    app.redraw();
  };
}

/** @param {Record<string, unknown>} order */
export function send(order) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
}

/**
 * @param {string} to
 * @param {Record<string, unknown>} details
 */
export function command(to, details = {}) {
  send({ do: "host", order: { to, ...details } });
}

/**
 * @param {Room} room
 * @param {Room["habits"]} change
 */
export function changeHabits(room, change) {
  command("set", { habits: { ...room.habits, ...change } });
}

export function leave() {
  send({ do: "leave" });
  goHome();
}

function goHome(seatHasMoved = false) {
  hangUp();
  forgetSeat(heldToken, seatHasMoved);
  Object.assign(app, { room: null, code: "", isReconnecting: false });
  history.replaceState(null, "", location.pathname);
  app.redraw();
}

function hangUp() {
  clearTimeout(retry);
  if (socket) [socket.onclose, socket.onmessage] = [null, null];
  socket?.close();
  [socket, awaitsPong] = [null, false];
}

// A connection that has died in silence, as when a phone changes networks, closes only much later.
setInterval(() => {
  if (socket && awaitsPong) return onLoss();
  awaitsPong = socket !== null;
  send({ do: "ping" });
}, PING_EVERY);
