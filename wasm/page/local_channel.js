// A connection to a room in a worker. The room is saved after every change, and opened from that.

import { startEngine } from "./engine.js";

/** @import { Backend } from "../../crates/room/src/page/app.js" */
/** @import { RoomReport } from "../workers/messages.js" */

const SAVED_ROOM_KEY = "arena.room";

/** @type {string | undefined} Also in memory, for a page that comes back without storage. */
let savedRoom;

/** @type {Map<string, string>} The address of each finished game's log, by its id. */
export const logAddresses = new Map();

function loadSavedRoom() {
  try {
    return savedRoom ?? sessionStorage.getItem(SAVED_ROOM_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string | undefined} saved */
function storeSavedRoom(saved) {
  if (saved === savedRoom) return;
  savedRoom = saved;
  try {
    // First, so that a full storage does not bring an earlier move back.
    sessionStorage.removeItem(SAVED_ROOM_KEY);
    if (saved) sessionStorage.setItem(SAVED_ROOM_KEY, saved);
  } catch {
    // The room then ends with the page.
  }
}

/** @type {Backend["open"]} */
export function openLocalChannel(hello, onMessage, onClose) {
  let [timer, isOpen] = [0, true];
  /** @param {RoomReport} report */
  const follow = ({ messages, saved, delay, log }) => {
    storeSavedRoom(saved);
    if (log && !logAddresses.has(log.id))
      logAddresses.set(log.id, URL.createObjectURL(new Blob([log.text], { type: "text/plain" })));
    // The page keeps the time, so that bots cannot move faster than it draws.
    clearTimeout(timer);
    if (delay !== undefined)
      timer = window.setTimeout(() => engine.request({ do: "advance" }), delay);
    for (const message of messages) if (isOpen) onMessage(message);
  };
  const engine = startEngine((report) => {
    if (report.type === "room") follow(report);
    if (report.type !== "failure") return;
    // The page then tries again, where a goodbye would end the game.
    if (report.isOfNetwork) onClose();
    else onMessage(JSON.stringify({ type: "goodbye", text: report.text }));
  });
  engine.request({ do: "open_room", hello, saved: loadSavedRoom() });
  return {
    send: (message) => engine.request({ do: "receive", message }),
    close() {
      isOpen = false;
      clearTimeout(timer);
      engine.stop();
    },
  };
}
