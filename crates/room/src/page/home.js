// The first screen: a name, and a way to play.

import { button, html, svg } from "../../../render/src/page/dom.js";
import { drawBoardSvg } from "../../../render/src/page/board_svg.js";
import { app } from "./app.js";
import { withProps } from "./dom_patch.js";
import { drawRecord } from "./record.js";
import { enter, followAddress, forgetInvite, inviteCode } from "./seat.js";
import { joinKey, loadSeat, preferences, setPreferences } from "./storage.js";

/** @import { SavedSeat } from "./storage.js" */

const MODES = [
  [
    "solo",
    "Play a bot",
    "From easy to a champion that learns where you hide.",
    "M5 8h14v11H5zM12 8V4M9 12v2m6-2v2",
  ],
  [
    "online",
    "Play online",
    "Make a room, and send its link to friends.",
    "M12 3a9 9 0 1 0 .1 0M3 12h18M12 3q-8 9 0 18q8-9 0-18",
  ],
  [
    "together",
    "Share a screen",
    "Two to four people, taking turns to look.",
    "M7 3h10v18H7zM11 18h2M2 12h2m16 0h2",
  ],
  [
    "watch",
    "Watch bots",
    "See them fight, and what they think.",
    "M2 12q10-13 20 0q-10 13-20 0M12 9a3 3 0 1 0 .1 0",
  ],
];

const HERO_BOARD = {
  rows: 4,
  columns: 9,
  marks: "o...........o.xx..o........**...o...",
  hulls: [
    { cells: [14, 15, 16, 17], isSunk: false },
    { cells: [27, 28], isSunk: true },
    { cells: [2, 11, 20], isSunk: false },
  ],
  aimedAt: [16],
};

let typedCode = "";

export function drawHome() {
  const name = withProps(
    html("input", {
      id: "name",
      type: "text",
      maxlength: 24,
      autocomplete: "nickname",
      placeholder: "Player",
    }),
    {
      value: preferences.name,
      oninput: (event) =>
        setPreferences({ name: /** @type {HTMLInputElement} */ (event.target).value }),
    },
  );
  const nameField = html("label", { class: "field" }, "Your name", name);
  const title = html(
    "div",
    {},
    html("h1", {}, "Battleship"),
    html("p", { class: "faint" }, "Hide your fleet. Find theirs first."),
  );
  const hero = html(
    "div",
    { class: "hero p1" },
    title,
    drawBoardSvg(HERO_BOARD, "Ships under fire"),
  );
  const problem =
    app.problem && html("p", { id: "problem", class: "card", role: "alert" }, app.problem);
  if (inviteCode())
    return html(
      "div",
      { id: "invitation", class: "narrow" },
      hero,
      problem,
      drawInvitation(nameField),
    );
  const savedSeat = app.backend.isRemote && loadSeat("localStorage");
  const code = withProps(
    html("input", {
      id: "code",
      type: "text",
      maxlength: 8,
      autocapitalize: "characters",
      autocomplete: "off",
      required: "",
    }),
    {
      value: typedCode,
      oninput: (event) => void (typedCode = /** @type {HTMLInputElement} */ (event.target).value),
    },
  );
  const join = joinForm(
    () => typedCode,
    html("label", { class: "field" }, "A friend’s room code", code),
    html("button", {}, "Join"),
  );
  const modes = html(
    "div",
    { class: "modes" },
    ...MODES.filter(([mode]) => app.backend.isRemote || mode !== "online").map(modeButton),
  );
  return html(
    "div",
    { id: "home", class: "narrow" },
    hero,
    problem,
    html("div", { class: "card row" }, nameField, savedSeat && resumeButton(savedSeat)),
    modes,
    app.backend.isRemote && join,
    app.backend.drawExtras?.(),
    drawRecord(),
  );
}

/** @param {HTMLElement} nameField */
function drawInvitation(nameField) {
  const [held, saved] = [
    loadSeat("sessionStorage"),
    loadSeat("localStorage", `seat.${inviteCode()}`),
  ];
  const choices = saved
    ? [resumeButton(saved, "primary"), html("button", {}, "Join as another player")]
    : [html("button", { class: "primary" }, "Join")];
  const decline = () => (forgetInvite(), followAddress());
  return joinForm(
    inviteCode,
    html("h2", {}, `You are invited to room ${inviteCode()}`),
    nameField,
    ...choices,
    button(held ? `Return to room ${held.code}` : "Not now", decline),
    held && html("p", { class: "faint small" }, `If you join, you leave room ${held.code}.`),
  );
}

/**
 * @param {SavedSeat} seat
 * @param {string} [kind]
 */
function resumeButton(seat, kind) {
  return button(`Return to room ${seat.code}`, () => enter({ do: "resume", ...seat }), {
    class: kind,
  });
}

/**
 * @param {() => string} code
 * @param {import("../../../render/src/page/dom.js").Child[]} children
 */
function joinForm(code, ...children) {
  return withProps(html("form", { class: "card row" }, ...children), {
    onsubmit(event) {
      event.preventDefault();
      enter({ do: "join", code: code(), name: preferences.name, key: joinKey() });
    },
  });
}

/** @param {string[]} mode */
function modeButton([mode, title, blurb, icon]) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: icon }),
  );
  const room = () => (mode === "online" && preferences.name ? `${preferences.name}’s room` : "");
  return withProps(
    html(
      "button",
      { id: mode, class: "card" },
      picture,
      html("b", {}, title),
      html("span", { class: "faint" }, blurb),
    ),
    {
      onclick: () => enter({ do: "create", mode, name: preferences.name, room: room() }),
    },
  );
}
