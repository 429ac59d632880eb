// The entry point: picks the screen, draws the top bar, and handles the server's messages.

import {
  button,
  capitalised,
  followTheme,
  html,
  byId,
  setChildren,
} from "../../../render/src/page/dom.js";
import { drawBanner, drawHandOver, isOver, setClock, gameStatus } from "./banner.js";
import { drawBattle, drawSide, receiveHint } from "./battle.js";
import { animate, focusBoard } from "./board.js";
import { drawHome, inviteCode } from "./home.js";
import { app } from "./app.js";
import { command, connect, leave } from "./connection.js";
import { drawLobby } from "./lobby.js";
import { countGame, setPreferences, preferences, loadSeat } from "./storage.js";
import { describeShot } from "./shot_list.js";
import { patch } from "./dom_patch.js";
import { drawPlacing, receiveSuggestion } from "./placing.js";
import { drawResult } from "./result.js";
import { playEffect, resumeAudio } from "./sound.js";
import { isSheepMap, theme } from "./theme.js";

/** @import { Game, Room } from "./app.js" */

const SALVO_GAP_MS = 160;

let toastTimer = 0;
let lastScreen = "";

/**
 * @param {Room} room
 * @param {Game} game
 */
function drawGame(room, game) {
  const { viewer, sides, turn } = game;
  if (isOver(game)) return drawResult(room, game);
  if (turn) return drawBattle(room, game);
  if (viewer !== null && sides[viewer].asked) return drawPlacing(room.map, game, viewer);
  const own = viewer !== null && drawSide(room.map, game, viewer, { showsShips: true });
  return html("div", { id: "waiting", class: "boards" }, own);
}

function drawBar() {
  const { room } = app;
  /** @type {(label: string, key: "hasSound" | "hasMusic") => HTMLElement} */
  const audioSwitch = (label, key) =>
    button(label, () => (setPreferences({ [key]: !preferences[key] }), app.redraw()), {
      id: key,
      "aria-pressed": preferences[key],
    });
  const title = app.isReconnecting
    ? "Reconnecting…"
    : room?.mode === "online"
      ? room.name
      : "Battleship Arena";
  return [
    html("b", { class: app.isReconnecting ? "alarm" : null }, title),
    audioSwitch("Sound", "hasSound"),
    audioSwitch("Music", "hasMusic"),
    room && button("Leave", askToLeave),
  ];
}

function askToLeave() {
  const game = app.room?.game;
  if (!game || isOver(game)) return leave();
  const goBack = () => (app.room?.mode === "online" ? leave() : command("reset"));
  if (!game.sides.some((side) => side.is_own && !side.out)) {
    recordResult(game, `${app.code} ${game.number}`);
    return goBack();
  }
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (dialog.returnValue !== "leave") return;
    const latest = app.room?.game;
    if (latest?.turn) recordResult(latest, `${app.code} ${latest.number}`);
    goBack();
  };
  dialog.showModal();
}

app.redraw = () => {
  const { room } = app;
  const game = room?.game;
  const screen = !room ? drawHome() : game ? drawGame(room, game) : drawLobby(room);
  const handOver = game && drawHandOver(game);
  const name = `${screen.id} ${game?.viewer} ${handOver?.className}`;
  document.documentElement.classList.toggle("sheep", isSheepMap());
  const focused = document.activeElement;
  patch(byId("bar"), drawBar());
  patch(byId("screen"), [game && drawBanner(game), screen, handOver]);
  if (name === lastScreen) return restoreFocus(focused);
  lastScreen = name;
  setChildren(byId("effects"));
  // The focus moves to where the action is. One Enter too many must neither skip the result
  // nor show the next player's fleet.
  focusBoard(true);
  const action = document.querySelector("#hand-over, #result, #start");
  if (action instanceof HTMLElement) action.focus({ preventScroll: true });
};

/**
 * Adding or removing a seat can take away the very button that did it.
 * @param {Element | null} before What had the focus.
 */
function restoreFocus(before) {
  const lastSeat = document.querySelector(".chairs li:last-child select");
  const isLost = before && (!before.isConnected || before.matches(":disabled"));
  if (isLost && lastSeat instanceof HTMLElement) lastSeat.focus({ preventScroll: true });
}

/**
 * Sounds, animations and notices for what has happened since `before`.
 * @param {Room} room
 * @param {Game} game
 * @param {Game | null | undefined} before
 */
function announceChanges({ map }, game, before) {
  const { sides, viewer, id } = game;
  const isFollowed = before?.number === game.number;
  const fresh =
    isFollowed && game.fired > before.fired
      ? game.latest.slice(before.fired - game.fired).slice(-8)
      : [];
  fresh.forEach((shot, index) =>
    setTimeout(() => {
      animate(shot, map);
      playEffect(theme().sounds + shot.outcome);
    }, index * SALVO_GAP_MS),
  );
  const text = [
    ...fresh.map((shot) => describeShot(map, game, shot).textContent),
    gameStatus(game)[1],
  ].join(". ");
  if (byId("narrator").textContent !== text) setChildren(byId("narrator"), text);

  if (
    isFollowed &&
    sides.some((side, seat) => side.is_own && side.lapses > before.sides[seat].lapses)
  )
    toast("Time ran out, so the move was made at random.");
  const own = sides.filter((side) => side.is_own);
  if (id) recordResult(game, id);
  if (isFollowed && id && !before.id)
    playEffect(own.length === 1 && game.winner !== viewer ? "loss" : "win");
  else if (fresh.length > 0 && viewer !== null && sides[viewer].asked) playEffect("turn");
}

/**
 * Adds a game to the record, unless this screen has several seats or none.
 * @param {Game} game
 * @param {string} id
 */
function recordResult({ sides, winner, viewer }, id) {
  const opponents = sides.filter((side) => !side.is_own);
  if (opponents.length !== sides.length - 1) return;
  const opponent =
    opponents.length > 1 ? "several at once" : opponents[0].is_bot ? opponents[0].name : "people";
  countGame(id, opponent, winner === viewer);
}

/** @param {string} text */
function toast(text) {
  setChildren(byId("toast"), capitalised(text));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => setChildren(byId("toast")), 2000 + 40 * text.length);
}

app.onMessage = (message) => {
  if (message.type === "room") {
    const before = app.room?.game;
    app.room = message;
    setClock(message.game);
    if (message.game) announceChanges(message, message.game, before);
  }
  if (message.type === "suggestion") receiveSuggestion(message.ships);
  if (message.type === "hint") receiveHint(message);
  if (message.text) toast(message.text);
  app.redraw();
};

followTheme();
addEventListener("pointerup", resumeAudio);
addEventListener("keydown", resumeAudio);
// A key that is held down would go on to play the next turn.
addEventListener(
  "keydown",
  (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
);
addEventListener("hashchange", app.redraw);

/** @param {import("./app.js").Backend} backend */
export function start(backend) {
  app.backend = backend;
  const savedSeat = loadSeat("sessionStorage");
  if (savedSeat && [savedSeat.code, ""].includes(inviteCode()))
    connect({ do: "resume", ...savedSeat });
  else app.redraw();
}
