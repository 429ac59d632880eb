// This tab's seat in a room: taking it, coming back to it, and losing it.

import { app } from "./app.js";
import { connect, disconnect } from "./connection.js";
import { deliverLeave } from "./leaving.js";
import { clearJoinKey, clearSeat, loadSeat, saveSeat } from "./storage.js";

/** @import { SavedSeat } from "./storage.js" */

/** The code in the join link, if this page was opened by one. */
export function inviteCode() {
  return app.backend.isRemote ? location.hash.slice(1).toUpperCase() : "";
}

export function forgetInvite() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

/** @param {{do: "create" | "join" | "resume", token?: string} & Record<string, unknown>} hello */
export function enter(hello) {
  if (app.entering || app.room) return;
  const { code = "", token = "" } = hello;
  Object.assign(app, { entering: hello.do, code, token, problem: "" });
  connect(hello);
  app.redraw();
}

/** Returns to this tab's seat, unless the address invites to another room. */
export function followAddress() {
  const seat = loadSeat("sessionStorage");
  app.problem = "";
  if (seat && [seat.code, ""].includes(inviteCode())) enter({ do: "resume", ...seat });
  else stepOut();
}

/** Takes the room off the screen. The seat is kept. */
export function stepOut() {
  disconnect();
  Object.assign(app, { room: null, entering: null, sentMove: null, isCutOff: false });
  app.redraw();
}

/** @param {SavedSeat & Pick<typeof app, "bots" | "maps">} welcome */
export function receiveWelcome({ code, token, bots, maps }) {
  const earlier = loadSeat("sessionStorage");
  if (earlier && earlier.token !== token) deliverLeave(earlier);
  Object.assign(app, { code, token, bots, maps });
  saveSeat({ code, token });
  clearJoinKey();
  if (inviteCode() !== code) forgetInvite();
}

/** @param {{text: string, has_moved?: boolean}} goodbye */
export function receiveGoodbye({ text, has_moved = false }) {
  // An invitation that is refused stays, as the room may have space later.
  if (app.entering !== "join" && inviteCode() === app.code) forgetInvite();
  clearSeat(app, has_moved);
  app.problem = text;
  stepOut();
}

export function leaveRoom() {
  deliverLeave({ code: app.code, token: app.token });
  receiveGoodbye({ text: "" });
}
