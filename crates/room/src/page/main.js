// The entry point: picks the screen, and handles the room's messages.

import { byId, followTheme, html, setChildren } from "../../../render/src/page/dom.js";
import { announceChanges, announceMissedEnd } from "./announce.js";
import { app, gameKey, isLeavingGame, isOver, mayShowFleet } from "./app.js";
import { drawBanner, drawHandOver, setClock } from "./banner.js";
import { drawBar, hasGameToLose } from "./bar.js";
import { drawBattle, drawSide, receiveHint } from "./battle.js";
import { focusBoard } from "./board.js";
import { patch } from "./dom_patch.js";
import { rememberFocus, restoreFocus } from "./focus.js";
import { drawHome } from "./home.js";
import { deliverSavedLeaves } from "./leaving.js";
import { drawLobby } from "./lobby.js";
import { toast } from "./notices.js";
import { drawPlacing, receiveSuggestion } from "./placing.js";
import { recordGame } from "./record.js";
import { forgetRequests, hostCommand, report, roomToShow } from "./requests.js";
import { drawResult } from "./result.js";
import { followAddress, receiveGoodbye, receiveWelcome, stepOut } from "./seat.js";
import { resumeAudio } from "./sound.js";
import { reloadPreferences } from "./storage.js";
import { guardScreen, guardTaps } from "./tap_guard.js";

/** @import { Backend, Game, Room } from "./app.js" */

let lastScreen = "";

/**
 * @param {Room} room
 * @param {Game} game
 */
function drawGame(room, game) {
  const { viewer, sides, turn } = game;
  if (isOver(game)) return drawResult(room, game);
  if (turn) return drawBattle(room, game);
  if (viewer === null || !mayShowFleet(game)) return html("div", { id: "waiting" });
  if (sides[viewer].asked && !app.sentMove) return drawPlacing(room.map, viewer);
  const own = drawSide(room.map, game, viewer, { showsShips: true });
  return html("div", { id: "waiting", class: "boards" }, own);
}

function drawScreen() {
  const { room, entering } = app;
  if (room) return room.game ? drawGame(room, room.game) : drawLobby(room);
  if (entering !== "resume") return drawHome();
  return html("p", { id: "returning", class: "card narrow faint" }, "Returning to your seat…");
}

function drawCutOff() {
  const advice = app.room ? "Nothing can be done until the server answers. " : "";
  return [html("b", {}, "No connection to the server"), html("p", {}, `${advice}Trying again…`)];
}

app.redraw = () => {
  const game = app.room?.game;
  const screen = drawScreen();
  const handOver = game && drawHandOver(game);
  document.documentElement.classList.toggle("sheep", app.room?.has_sheep ?? false);
  rememberFocus();
  patch(byId("bar"), drawBar());
  patch(byId("screen"), [game && drawBanner(game), screen, handOver]);
  patch(byId("cut-off"), app.isCutOff ? drawCutOff() : []);
  byId("screen").inert = app.isCutOff || app.entering !== null || isLeavingGame();
  if (!hasGameToLose()) /** @type {HTMLDialogElement} */ (byId("confirm")).close();

  const target = document.querySelector(".target")?.getAttribute("data-board");
  const name = [screen.id, gameKey(), game?.viewer, handOver?.className, target].join();
  if (name === lastScreen) return restoreFocus();
  lastScreen = name;
  guardScreen(screen.id === "result" || Boolean(handOver));
  setChildren(byId("effects"));
  if (!game || isOver(game)) setChildren(byId("headlines"));
  // The focus moves to where the action is. One Enter too many must neither skip the result
  // nor show the next player's fleet.
  focusBoard(true);
  const action = document.querySelector("#hand-over, #result, #start");
  if (action instanceof HTMLElement) action.focus({ preventScroll: true });
};

/** @param {Room | null} room */
function showRoom(room) {
  if (!room) return;
  const before = app.room?.game;
  Object.assign(app, { room, entering: null });
  recordGame(app.token, room.last_outcome);
  if (before && !isOver(before) && before.number !== room.game?.number) {
    if (before.number === room.last_outcome?.number) announceMissedEnd(room.last_outcome);
    else if (room.mode !== "online") recordGame(app.token, before);
  }
  // Again after each new connection, until it has arrived.
  if (isLeavingGame()) report(hostCommand("reset"));
  setClock(room.game);
  if (room.game) announceChanges(room.map, room.game, before);
}

/** @type {Record<string, (message: any) => void>} */
const RECEIVERS = {
  welcome: (welcome) => (forgetRequests(), receiveWelcome(welcome)),
  room: (room) => showRoom(roomToShow(room)),
  pong: () => showRoom(roomToShow()),
  suggestion: ({ ships }) => receiveSuggestion(ships),
  hint: receiveHint,
  refusal: ({ text }) => ((app.sentMove = null), toast(text)),
  goodbye: receiveGoodbye,
};

app.onMessage = (message) => {
  RECEIVERS[message.type]?.(message);
  app.redraw();
};

/** @param {Backend} backend */
export function start(backend) {
  app.backend = backend;
  reloadPreferences();
  followTheme();
  guardTaps();
  addEventListener("pointerup", resumeAudio);
  addEventListener("keydown", resumeAudio);
  addEventListener("storage", () => (reloadPreferences(), app.redraw()));
  addEventListener("hashchange", followAddress);
  // The browser keeps a page for its Forward button as it was, with any fleet that was on it.
  addEventListener("pagehide", stepOut);
  addEventListener(
    "pageshow",
    ({ persisted }) => persisted && (reloadPreferences(), followAddress()),
  );
  deliverSavedLeaves();
  followAddress();
}
