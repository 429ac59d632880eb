// The game's status, the clock, and the hand-over at a shared screen.

import { button, html, seatClass } from "../../../render/src/page/dom.js";
import { submitSalvo } from "./battle.js";
import { app } from "./app.js";
import { send } from "./connection.js";
import { submitFleet } from "./placing.js";
import { theme } from "./theme.js";

/** @import { Game } from "./app.js" */

/** The clock that is running: what it is for, and when it runs out. */
let clock = { key: "", end: 0, hasSubmitted: false };

/** @param {Game} game */
export function isOver(game) {
  return game.id !== null || game.failure !== null;
}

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
  if (isOver(game))
    return [
      winner,
      winner === null
        ? "Nobody wins"
        : winner === viewer
          ? "You win!"
          : `${sides[winner].name} wins`,
    ];
  if (next >= 0) return [next, `${sides[next].name} is next`];
  if (viewer !== null && sides[viewer].asked === "place")
    return [viewer, `${sides[viewer].name}, hide your ${words.fleet}`];
  const placing = sides.filter((side) => side.asked).map((side) => side.name);
  if (!turn)
    return [
      null,
      placing.length > 0 ? `Waiting for ${placing.join(" and ")}…` : "The bots are getting ready…",
    ];
  if (turn.seat !== viewer)
    return [
      turn.seat,
      app.room?.habits.is_paused ? "Paused" : `${sides[turn.seat].name} is aiming…`,
    ];
  const isShared = sides.filter((side) => side.is_own).length > 1;
  const call = isShared ? `Your turn, ${sides[viewer].name}` : "Your turn";
  return [viewer, turn.shots > 1 ? `${call}: choose ${turn.shots} cells` : call];
}

/** @param {Game} game */
export function drawBanner(game) {
  const [seat, text] = gameStatus(game);
  const seconds = Math.max(0, Math.ceil((clock.end - performance.now()) / 1000));
  const isHighlighted =
    seat !== null && (seat === game.viewer || seat === nextViewer(game) || isOver(game));
  const timer = { id: "clock", role: "timer", class: seconds <= 5 ? "urgent" : null };
  return html(
    "div",
    {
      id: "banner",
      class: `${seat === null ? "" : seatClass(seat)} ${isHighlighted ? "called" : ""}`,
    },
    html("h1", {}, text),
    clock.key && html("b", timer, `${seconds} s`),
  );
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
    button(`I am ${name}`, () => send({ do: "look", seat }), { id: "look", class: "large" }),
  );
}

/** @param {Game | null} game */
export function setClock(game) {
  const timed = game?.sides.filter((side) => side.seconds !== null) ?? [];
  const side = timed.find((side) => side.is_own) ?? timed[0];
  const key = side ? `${game?.number} ${game?.fired} ${side.asked}` : "";
  if (key !== clock.key)
    clock = { key, end: performance.now() + 1000 * (side?.seconds ?? 0), hasSubmitted: false };
}

setInterval(() => {
  if (!clock.key || !app.room) return;
  // A fleet or a salvo that is complete but not confirmed is better than a random one.
  if (clock.end - performance.now() < 2000)
    clock.hasSubmitted ||= document.getElementById("placing") ? submitFleet() : submitSalvo();
  app.redraw();
}, 500);
