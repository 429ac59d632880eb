// What the page asks of its room, and what it shows until the answer comes.

import { app, gameKey } from "./app.js";
import { isUnanswered, send } from "./connection.js";
import { toast } from "./notices.js";

/** @import { Room } from "./app.js" */

/** @type {Room | null} The latest snapshot, while the page shows changes that it may lack. */
let confirmedRoom = null;
/** @type {Map<unknown, string>} The last of each kind of message that `report` has sent. */
const reported = new Map();
let hasReconnected = false;

/**
 * A second tap while the first is on its way asks for nothing more.
 * @param {Record<string, unknown>} message
 */
export function request(message) {
  if (!isUnanswered(message)) send(message);
  app.redraw();
}

/**
 * @param {string} to
 * @param {Record<string, unknown>} details
 */
export function hostCommand(to, details = {}) {
  return { do: "host", order: { to, ...details } };
}

/**
 * Shows a change at once, so that the next one builds on it however slow the link is.
 * @param {Record<string, unknown>} message
 * @param {(room: Room) => void} [show] Makes the change in the page's copy of the room.
 */
export function changeRoom(message, show) {
  if (!app.room) return;
  confirmedRoom ??= structuredClone(app.room);
  show?.(app.room);
  send(message);
  app.redraw();
}

/** @param {Room["habits"]} habits */
export function changeOptions(habits) {
  changeRoom(hostCommand("set", { habits }), (room) => Object.assign(room.habits, habits));
}

/**
 * Sends a message unless it is the same as the last of its kind.
 * @param {Record<string, unknown>} message
 * @param {string} version What else makes it new.
 */
export function report(message, version = "") {
  const text = `${gameKey()} ${version} ${JSON.stringify(message)}`;
  if (reported.get(message.do) !== text) send(message);
  reported.set(message.do, text);
}

/**
 * Sends a fleet or a shot. No other is taken until it has landed.
 * @param {{do: string, seat: number, target?: number, cells?: number[], ships?: number[][]}} move
 */
export function sendMove(move) {
  if (app.sentMove || !app.room) return;
  const { seat, cells = [] } = move;
  app.sentMove = { seat, cells, question: questionOf(app.room, seat) };
  send(move);
  app.redraw();
}

/**
 * @param {Room} room
 * @param {number} seat
 */
function questionOf({ game }, seat) {
  return `${game?.number} ${game?.fired} ${game?.sides[seat]?.asked}`;
}

/** What was sent on an earlier connection may never have arrived. */
export function forgetRequests() {
  if (confirmedRoom && app.room) toast("Your last change may not have arrived. Check it.");
  [confirmedRoom, hasReconnected] = [null, true];
  reported.clear();
}

/**
 * @param {Room} [snapshot] Without one, a pong has come.
 * @returns {Room | null} What to show now, if that is not what is shown already.
 */
export function roomToShow(snapshot) {
  if (snapshot) settleMove(snapshot);
  const latest = snapshot ?? confirmedRoom;
  confirmedRoom = confirmedRoom && isUnanswered() ? structuredClone(latest) : null;
  // A game does not wait for a change of its options.
  return confirmedRoom && !snapshot?.game ? null : latest;
}

/** @param {Room} room */
function settleMove(room) {
  const move = app.sentMove;
  const isStillAsked = move?.question === questionOf(room, move?.seat ?? 0);
  if (isStillAsked && hasReconnected) toast("Your last move did not arrive. Make it again.");
  if (!isStillAsked || hasReconnected) app.sentMove = null;
  hasReconnected = false;
}
