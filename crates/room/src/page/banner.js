// The game's status, the clock, and the hand-over at a shared screen.

import { button, html, seatClass } from "../../../render/src/page/dom.js";
import {
  app,
  gameKey,
  isLeavingGame,
  isOver,
  isSharedScreen,
  mayShowFleet,
  nameOf,
} from "./app.js";
import { request } from "./requests.js";
import { theme } from "./theme.js";

/** @import { Game } from "./app.js" */

/** The clock that is running: what it is for, and when it runs out. */
let clock = { key: "", end: 0 };

/**
 * At a shared screen, the seat whose player is awaited while all fleets are hidden.
 * @param {Game} game
 */
function nextViewer(game) {
  return game.viewer === null ? game.sides.findIndex((side) => side.is_own && side.asked) : -1;
}

/**
 * @param {Game} game
 * @returns {[number | null, string]} The seat that it is about, and the text.
 */
export function gameStatus(game) {
  const { viewer, sides, turn, winner, failure } = game;
  const [next, words] = [nextViewer(game), theme()];
  if (failure) return [null, failure];
  if (isOver(game)) return [hasLost(game) ? null : winner, describeWinner(game)];
  if (app.isCutOff) return [null, "No connection"];
  if (isLeavingGame()) return [null, "Leaving…"];
  // A hit would give the turn back, and the fleet with it.
  if (turn && !mayShowFleet(game) && app.room?.map.rules.again === "yes")
    return [null, `${words.firing} Keep the screen`];
  if (app.sentMove) return [null, turn ? words.firing : "Sending…"];
  if (next >= 0) return [next, `${sides[next].name} is next`];
  if (viewer !== null && sides[viewer].asked === "place")
    return [viewer, `${sides[viewer].name}, hide your ${words.fleet}`];
  const placing = sides.filter((side) => side.asked).map((side) => side.name);
  if (!turn)
    return [
      null,
      placing.length > 0 ? `Waiting for ${placing.join(" and ")}…` : "The bots are getting ready…",
    ];
  if (turn.seat !== viewer) {
    const side = sides[turn.seat];
    const doing = app.room?.habits.is_paused
      ? "Paused"
      : `${nameOf(side)} is ${side.is_away ? "away" : "aiming…"}`;
    return [turn.seat, viewer !== null && sides[viewer].out ? `You are out. ${doing}` : doing];
  }
  const call = isSharedScreen(game) ? `Your turn, ${sides[viewer].name}` : "Your turn";
  return [viewer, turn.shots > 1 ? `${call}: choose ${turn.shots} cells` : call];
}

/** @param {Game} game One that is over. */
export function hasLost(game) {
  return game.viewer !== null && !isSharedScreen(game) && game.winner !== game.viewer;
}

/** @param {Game} game */
function describeWinner(game) {
  const { viewer, sides, winner } = game;
  if (winner === null) return "Nobody wins";
  if (hasLost(game)) return `You lose to ${nameOf(sides[winner])}`;
  return winner === viewer ? "You win!" : `${nameOf(sides[winner])} wins`;
}

/**
 * Why a seat is out of the game.
 * @param {Game} game
 * @param {number} seat
 */
export function describeExit({ sides, viewer }, seat) {
  const { out, has_left } = sides[seat];
  const [name, { fleet, lost }] = [nameOf(sides[seat]), theme()];
  if (out !== "sunk") return `${name} has ${has_left ? "left" : "forfeited"}`;
  return `${seat === viewer ? "Your" : `${name}’s`} whole ${fleet} is ${lost}`;
}

/** @param {Game} game */
export function drawBanner(game) {
  const [seat, text] = gameStatus(game);
  const seconds = Math.max(0, Math.ceil((clock.end - performance.now()) / 1000));
  const isHighlighted =
    isOver(game) || (seat !== null && (seat === game.viewer || seat === nextViewer(game)));
  const timer = { id: "clock", role: "timer", class: seconds <= 5 ? "urgent" : null };
  return html(
    "div",
    {
      id: "banner",
      class: `${seat === null ? "" : seatClass(seat)} ${isHighlighted ? "called" : ""}`,
    },
    html("h1", {}, text),
    clock.key && !app.isCutOff && html("b", timer, `${seconds} s`),
    drawDismissal(game),
  );
}

/**
 * For those who wait for somebody who has closed the page.
 * @param {Game} game
 */
function drawDismissal({ sides }) {
  const seat = sides.findIndex((side) => side.is_away && side.asked);
  // The button would move the board under the finger of somebody who is still placing.
  if (sides.some((side) => side.is_own && side.asked)) return null;
  const dismiss = () => request({ do: "dismiss", seat });
  return seat >= 0 && button(`Go on without ${sides[seat].name}`, dismiss, { id: "dismiss" });
}

/** @param {Game} game */
export function drawHandOver(game) {
  const seat = nextViewer(game);
  if (seat < 0) return null;
  const { name } = game.sides[seat];
  return html(
    "div",
    { id: "hand-over", class: `card ${seatClass(seat)}`, tabindex: -1 },
    html("b", { class: "badge" }, `${seat + 1}`),
    html(
      "p",
      {},
      "Pass the screen to ",
      html("span", { class: seatClass(seat) }, name),
      ". Everybody else, look away!",
    ),
    button(`I am ${name}`, () => request({ do: "look", seat }), { id: "look", class: "large" }),
  );
}

/** @param {Game | null} game */
export function setClock(game) {
  const timed = [...(game?.sides.entries() ?? [])].filter(([, side]) => side.seconds !== null);
  const [seat, side] =
    timed.find(([seat]) => seat === game?.viewer) ??
    timed.find(([, side]) => side.is_own) ??
    timed[0] ??
    [];
  const key = side ? `${gameKey()} ${game?.fired} ${seat} ${side.asked}` : "";
  const end = performance.now() + 1000 * (side?.seconds ?? 0);
  // The seconds are rounded up, and were sent a while ago, so the earliest end is the truest.
  clock = { key, end: key === clock.key ? Math.min(end, clock.end) : end };
}

setInterval(() => clock.key && app.room && app.redraw(), 500);
