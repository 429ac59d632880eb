// The waiting room: the seats, and the link to join.

import { button, html, seatClass } from "../../../render/src/page/dom.js";
import { app } from "./app.js";
import { changeOptions, command } from "./connection.js";
import { preferences } from "./storage.js";
import { withProps } from "./dom_patch.js";
import { drawSettings, select, toggle } from "./settings.js";

/** @import { Room } from "./app.js" */

const MAX_SEATS = 4;

/** @param {Room} room */
export function drawLobby(room) {
  const { chairs, mode, is_host } = room;
  const hasEmptyChair = chairs.some((chair) => !chair.name);
  /** @type {Record<string, unknown>} */
  const newcomers = { online: "nobody", together: { person: `Player ${chairs.length + 1}` } };
  const add = () => command("seat", { index: chairs.length, with: newcomers[mode] ?? { bot: 1 } });
  const seats = html(
    "div",
    { class: "card" },
    html("h2", {}, room.habits.draws_order ? "Players" : "Players, in turn order"),
    html("ol", { class: "chairs" }, ...chairs.map((_, index) => drawChair(room, index))),
    is_host &&
      html(
        "div",
        { class: "row" },
        button("Add a seat", add, { disabled: chairs.length < MAX_SEATS ? null : "" }),
        toggle("draws-order", "Draw the order", Boolean(room.habits.draws_order), (draws_order) =>
          changeOptions(room, { draws_order }),
        ),
      ),
  );
  const start = is_host
    ? button(
        hasEmptyChair ? "Start, with bots in the empty seats" : "Start",
        () => command("start", { with_bots: hasEmptyChair }),
        { id: "start", class: "primary large" },
      )
    : html("p", { class: "card faint" }, "Waiting for the host to start…");
  const left = html("div", { class: "stack" }, mode === "online" && invitation(room), seats);
  return html(
    "div",
    { id: "lobby" },
    left,
    drawSettings(room),
    html("div", { class: "dock" }, start),
  );
}

/** @param {Room} room */
function invitation({ name, is_host }) {
  const link = `${location.origin}${location.pathname}#${app.code}`;
  const address = html("input", {
    id: "join-link",
    type: "text",
    readonly: "",
    value: link,
    "aria-label": "The link to join",
  });
  const copy = async () => {
    /** @type {HTMLInputElement} */ (document.getElementById("join-link")).select();
    // Pages that come over plain HTTP have only `execCommand`.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy"))
      app.onMessage({ type: "notice", text: "The link is copied." });
  };
  const title = is_host
    ? withProps(
        html("input", {
          id: "room-name",
          type: "text",
          maxlength: 24,
          "aria-label": "The room’s name",
        }),
        {
          value: name,
          onchange: (event) =>
            command("name", { name: /** @type {HTMLInputElement} */ (event.target).value }),
        },
      )
    : html("h2", {}, name);
  const code = html("p", { class: "code" }, html("small", { class: "faint" }, "Code "), app.code);
  return html(
    "div",
    { class: "card" },
    html("div", { class: "row" }, title, code),
    html("div", { class: "row" }, address, button("Copy", copy)),
    ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname) &&
      html(
        "p",
        { class: "faint small" },
        "This link works on this machine only. For others, start the server with --host 0.0.0.0, and open this page by the machine’s name or address.",
      ),
  );
}

/**
 * @param {Room} room
 * @param {number} index
 */
function drawChair(room, index) {
  const { name, bot, is_own, is_away } = room.chairs[index];
  const badge = html("b", { class: "badge" }, `${index + 1}`);
  if (!room.is_host) {
    const label = [
      name || "An empty seat",
      bot !== null && "(bot)",
      is_own && "(you)",
      is_away && "(away)",
    ];
    return html(
      "li",
      { class: seatClass(index) },
      badge,
      html("span", { class: "who" }, label.filter(Boolean).join(" ")),
    );
  }
  /** @param {unknown} occupant */
  const seat = (occupant) => command("seat", { index, with: occupant });
  const isGuest = name !== "" && bot === null && !is_own;
  const hasOwnChair = room.chairs.some((chair) => chair.is_own);
  /** @type {import("./settings.js").Choices} */
  const choices = app.bots.map(({ name, level }, bot) => [
    bot,
    level ? `${level}: ${name}` : `Bot: ${name}`,
  ]);
  choices.unshift(["own", is_own || !hasOwnChair ? "Here" : "A person here"]);
  if (room.mode === "online") choices.unshift(["nobody", "Open to a friend"]);
  if (isGuest) choices.unshift(["guest", is_away ? `${name} (away)` : name]);
  const person = hasOwnChair ? `Player ${index + 1}` : preferences.name;
  const who = select(
    `seat-${index}`,
    choices,
    isGuest ? "guest" : (bot ?? (is_own ? "own" : "nobody")),
    (value) =>
      seat(value === "own" ? { person } : value === "nobody" ? value : { bot: Number(value) }),
  );
  who.setAttribute("aria-label", `Who has seat ${index + 1}`);
  const nameField =
    is_own &&
    withProps(
      html("input", {
        id: `name-${index}`,
        type: "text",
        maxlength: 24,
        "aria-label": `The name in seat ${index + 1}`,
      }),
      {
        value: name,
        onchange: (event) => seat({ person: /** @type {HTMLInputElement} */ (event.target).value }),
      },
    );
  /** @type {(sign: string, to: string, label: string, isPossible: boolean) => HTMLElement} */
  const tool = (sign, to, label, isPossible) =>
    button(sign, () => command(to, { index }), {
      "aria-label": `${label} seat ${index + 1}`,
      disabled: isPossible ? null : "",
    });
  const tools = [
    tool("↑", "raise", "Move up", index > 0),
    room.chairs.length > 2 && tool("×", "remove", "Remove", true),
  ];
  return html(
    "li",
    { class: seatClass(index) },
    badge,
    html("span", { class: "who" }, nameField, who),
    ...tools,
  );
}
