// Tells a server of a seat that has been left, for as long as it takes, so that nobody waits in vain.

import { app } from "./app.js";
import { retryDelay } from "./connection.js";
import { recordGame } from "./record.js";
import { loadItems, removeItem, saveItem } from "./storage.js";

/** @import { SavedSeat } from "./storage.js" */

/** A connection that has had no goodbye by then has died silently. */
const LEAVE_TIME_MS = 12_000;

/** @param {SavedSeat} seat */
export function deliverLeave(seat, attempt = 0) {
  if (!app.backend.isRemote) return;
  const key = `left.${seat.token}`;
  saveItem("localStorage", key, seat);
  const stop = () => (clearTimeout(timer), channel.close());
  const retry = () => {
    stop();
    setTimeout(() => deliverLeave(seat, attempt + 1), retryDelay(attempt));
  };
  /** @param {string} text */
  const receive = (text) => {
    const message = JSON.parse(text);
    if (message.type === "welcome") channel.send(JSON.stringify({ do: "leave" }));
    if (message.type === "room")
      [message.last_outcome, message.game].forEach((game) => recordGame(seat.token, game));
    if (message.type !== "goodbye") return;
    if (message.has_moved) return retry();
    stop();
    removeItem("localStorage", key);
    app.redraw();
  };
  const channel = app.backend.open(JSON.stringify({ do: "resume", ...seat }), receive, retry);
  const timer = setTimeout(retry, LEAVE_TIME_MS);
}

/** For the seats of pages that were closed before the server had heard. */
export function deliverSavedLeaves() {
  /** @type {SavedSeat[]} */
  const seats = loadItems("left.");
  seats.forEach((seat) => deliverLeave(seat));
}
