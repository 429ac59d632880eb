// The end of a game: who won, the scores, every fleet, and what next.

import { button, html, seatClass } from "../../../render/src/page/dom.js";
import { nameOf } from "./app.js";
import { describeExit } from "./banner.js";
import { drawAllSides } from "./battle.js";
import { chairName, drawGameLinks, hostName, startButton } from "./lobby.js";
import { drawRecord } from "./record.js";
import { hostCommand, request } from "./requests.js";

/** @import { Game, Room } from "./app.js" */

/**
 * @param {Room} room
 * @param {Game} game
 */
export function drawResult(room, game) {
  const { sides, id } = game;
  const rows = [...sides.entries()]
    .sort(([, a], [, b]) => a.rank - b.rank)
    .map(([seat, side]) => {
      const { shots, hits, rank } = side;
      const figures = [shots, hits, shots > 0 ? `${Math.round((100 * hits) / shots)}%` : "–"];
      const who = html(
        "th",
        {},
        `${rank}. `,
        html("span", { class: seatClass(seat) }, nameOf(side)),
      );
      return html("tr", {}, who, ...figures.map((figure) => html("td", {}, `${figure}`)));
    });
  const head = html(
    "tr",
    {},
    ...["", "Shots", "Hits", "Accuracy"].map((title) => html("th", {}, title)),
  );
  const exits = [...sides.keys()]
    .filter((seat) => sides[seat].out)
    .map((seat) => ` ${describeExit(game, seat)}.`);
  const hasBotThinking = sides.some((side) => side.note || side.board.thinking);
  const replay = hasBotThinking ? "Replay, with the bots’ thinking" : "Watch the replay";
  const scores = html(
    "div",
    { class: "card stack" },
    html("p", { id: "ending" }, html("b", {}, "Game over."), ...exits),
    html("table", {}, head, ...rows),
    room.mode === "online" &&
      html("p", { class: "faint" }, `Next game: ${room.chairs.map(chairName).join(", ")}.`),
    html("div", { class: "row next" }, ...drawNext(room)),
    drawGameLinks(id, replay),
  );
  return html(
    "div",
    { id: "result", class: "stack", tabindex: -1 },
    scores,
    drawAllSides(room.map, game, { ships: true, thinking: false }),
    drawRecord(),
  );
}

/** @param {Room} room */
function drawNext(room) {
  if (!room.is_host)
    return [
      html(
        "span",
        { class: "faint" },
        `${room.host_chair === null ? "The host" : hostName(room)} can start another game.`,
      ),
    ];
  const reset = () => request(hostCommand("reset"));
  // A bot gets its own button, so that no tap on "Play again" lands on it when a friend leaves.
  if (room.chairs.some((chair) => !chair.name))
    return [
      button("Wait for a player", reset, { class: "primary" }),
      startButton(room, "Play again", { id: "again-with-bots" }),
    ];
  return [
    startButton(room, "Play again", { id: "again", class: "primary" }),
    button("Change settings", reset),
  ];
}
