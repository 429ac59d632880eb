// The bar at the top: the room's name, the sound switches, and the way out.

import { button, byId, html } from "../../../render/src/page/dom.js";
import { app, gameKey, isOver } from "./app.js";
import { send } from "./connection.js";
import { recordGame } from "./record.js";
import { hostCommand, report } from "./requests.js";
import { leaveRoom } from "./seat.js";
import { preferences, setPreferences } from "./storage.js";
import { guardScreen } from "./tap_guard.js";

export function drawBar() {
  const { room, entering } = app;
  /** @type {(label: string, key: "hasSound" | "hasMusic") => HTMLElement} */
  const audioSwitch = (label, key) =>
    button(label, () => (setPreferences({ [key]: !preferences[key] }), app.redraw()), {
      id: key,
      "aria-pressed": preferences[key],
    });
  const title = room?.mode === "online" ? room.name : "Battleship Arena";
  return [
    html("b", {}, entering ? "Connecting…" : title),
    audioSwitch("Sound", "hasSound"),
    audioSwitch("Music", "hasMusic"),
    (room || entering === "resume") && button("Leave", askToLeave),
  ];
}

/** Whether to leave now would be to forfeit. */
export function hasGameToLose() {
  const game = app.room?.game;
  return Boolean(game && !isOver(game) && game.sides.some((side) => side.is_own && !side.out));
}

function askToLeave() {
  if (!hasGameToLose()) return leave();
  /** @type {HTMLDialogElement} */
  const dialog = byId("confirm");
  byId("confirm-leave").onclick = () => (dialog.close(), leave());
  byId("confirm-stay").onclick = () => (dialog.close(), guardScreen(false));
  dialog.showModal();
  guardScreen(false);
}

/** A game with nobody elsewhere in it is left for its settings, if the room can be reached. */
function leave() {
  const { room, isCutOff } = app;
  guardScreen(false);
  if (room?.game && !isOver(room.game) && room.mode !== "online" && !isCutOff) {
    app.leftGame = gameKey();
    report(hostCommand("reset"));
    return app.redraw();
  }
  recordGame(app.token, room?.game);
  // At once, as the page may be closed next.
  send({ do: "leave" });
  leaveRoom();
}
