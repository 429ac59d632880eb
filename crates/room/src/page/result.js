// The end of a game: who won, the scores, every fleet, and what next.

import { button, html, seatClass } from "../../../render/src/page/dom.js";
import { drawAllSides } from "./battle.js";
import { drawRecord } from "./home.js";
import { app } from "./app.js";
import { command } from "./connection.js";

/** @import { Game, Room } from "./app.js" */

/**
 * @param {Room} room
 * @param {Game} game
 */
export function drawResult(room, game) {
  const { sides, id } = game;
  const rows = [...sides.entries()]
    .sort(([, a], [, b]) => a.rank - b.rank)
    .map(([seat, { name, shots, hits, rank }]) => {
      const figures = [shots, hits, shots > 0 ? `${Math.round((100 * hits) / shots)}%` : "–"];
      const who = html("th", {}, `${rank}. `, html("span", { class: seatClass(seat) }, name));
      return html("tr", {}, who, ...figures.map((figure) => html("td", {}, `${figure}`)));
    });
  const head = html(
    "tr",
    {},
    ...["", "Shots", "Hits", "Accuracy"].map((title) => html("th", {}, title)),
  );
  const next = room.is_host
    ? [
        button("Play again", () => command("start"), { id: "again", class: "primary" }),
        button("Change settings", () => command("reset")),
      ]
    : [html("span", { class: "faint" }, "The host can start another game.")];
  const hasBotThinking = sides.some((side) => side.note || side.board.thinking);
  const replay = hasBotThinking ? "Replay, with the bots’ thinking" : "Watch the replay";
  const addresses = id && app.backend.gameLinks(id);
  const links = addresses && [
    html("a", { id: "replay", href: addresses.replay, target: "_blank" }, replay),
    html("a", { id: "log", href: addresses.log, download: "battleship.log" }, "Download the log"),
  ];
  const scores = html(
    "div",
    { class: "card stack" },
    html("table", {}, head, ...rows),
    html("div", { class: "row" }, ...next),
    links && html("div", { class: "row" }, ...links),
  );
  return html(
    "div",
    { id: "result", class: "stack", tabindex: -1 },
    scores,
    drawAllSides(room.map, game, { ships: true, thinking: false }),
    drawRecord(),
  );
}
