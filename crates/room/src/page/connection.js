// The connection to a room, which is opened again by itself when it is lost.

import { app } from "./app.js";
import { clearSeat, saveSeat } from "./storage.js";

/** @import { Channel, Room } from "./app.js" */

const PING_INTERVAL_MS = 10_000;

/** @type {Channel | null} */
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
  /** @param {string} data */
  const receive = (data) => {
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
  onDisconnect = () => {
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
  socket = app.backend.open(JSON.stringify(hello), receive, onDisconnect);
}

/** @param {Record<string, unknown>} message */
export function send(message) {
  socket?.send(JSON.stringify(message));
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
  socket?.close();
  [socket, awaitsPong] = [null, false];
}

// A connection that has died silently, as when a phone changes networks, closes only much later.
setInterval(() => {
  if (!app.backend.isRemote) return;
  if (socket && awaitsPong) return onDisconnect();
  awaitsPong = socket !== null;
  send({ do: "ping" });
}, PING_INTERVAL_MS);
