// The WebSocket to the server, which reconnects by itself, and the latest snapshot of the room.

import { clearSeat, saveSeat } from "./storage.js";

/** @import { Heat, BoardView } from "../../../render/src/page/board_svg.js" */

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
 * @typedef {object} Room
 * @property {string} name
 * @property {string} mode
 * @property {boolean} is_host
 * @property {{name: string, bot: number | null, is_own: boolean, is_away: boolean}[]} chairs
 * @property {{map: string, size: string | null, fleet: string | null, rules: string[]}} design The map settings.
 * @property {Record<string, number | boolean>} habits The room options.
 * @property {GameMap} map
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
  onMessage: () => {},
  redraw: () => {},
};

const PING_INTERVAL_MS = 10_000;

/** @type {WebSocket | null} */
let socket = null;
/** @type {unknown} Of the seat that the socket holds or asks for. */
let heldToken = null;
let retry = 0;
let awaitsPong = false;
let onDisconnect = () => {};

/** @param {Record<string, unknown>} hello The first message. */
export function connect(hello, attempt = 0) {
  disconnect();
  heldToken = hello.token ?? null;
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onopen = () => send(hello);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    awaitsPong = false;
    if (message.type === "welcome") {
      const { code, token, bots, maps } = message;
      Object.assign(app, { code, bots, maps, isReconnecting: false });
      saveSeat({ code, token });
      [hello, attempt, heldToken] = [{ do: "resume", code, token }, 0, token];
    }
    if (message.type === "goodbye") goHome(message.has_moved);
    app.onMessage(message);
  };
  socket.onclose = onDisconnect = () => {
    disconnect();
    if (hello.do !== "resume")
      return app.onMessage({ type: "goodbye", text: "The server does not answer." });
    app.isReconnecting = true;
    retry = window.setTimeout(
      () => connect(hello, attempt + 1),
      Math.min(200 * 2 ** attempt, 4000),
    );
    app.redraw();
  };
}

/** @param {Record<string, unknown>} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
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
export function changeOptions(room, change) {
  command("set", { habits: { ...room.habits, ...change } });
}

export function leave() {
  send({ do: "leave" });
  goHome();
}

function goHome(seatHasMoved = false) {
  disconnect();
  clearSeat(heldToken, seatHasMoved);
  Object.assign(app, { room: null, code: "", isReconnecting: false });
  history.replaceState(null, "", location.pathname);
  app.redraw();
}

function disconnect() {
  clearTimeout(retry);
  if (socket) [socket.onclose, socket.onmessage] = [null, null];
  socket?.close();
  [socket, awaitsPong] = [null, false];
}

// A connection that has died silently, as when a phone changes networks, closes only much later.
setInterval(() => {
  if (socket && awaitsPong) return onDisconnect();
  awaitsPong = socket !== null;
  send({ do: "ping" });
}, PING_INTERVAL_MS);
