// The waiting room: the seats, and the link to join.

import { button, byId, html, seatClass } from "../../../render/src/page/dom.js";
import { app, nameOf } from "./app.js";
import { isUnanswered } from "./connection.js";
import { withProps } from "./dom_patch.js";
import { toast } from "./notices.js";
import { changeOptions, changeRoom, hostCommand, request } from "./requests.js";
import { drawSettings, select, toggle } from "./settings.js";
import { preferences } from "./storage.js";
import { guardSpot } from "./tap_guard.js";

/** @import { Chair, Room } from "./app.js" */
/** @typedef {"nobody" | {bot: number} | {person: string}} Occupant */

const MAX_SEATS = 4;

/** @param {Room} room */
export function drawLobby(room) {
  const { chairs, mode, is_host } = room;
  /** @type {Record<string, Occupant>} */
  const newcomers = { online: "nobody", together: { person: `Player ${chairs.length + 1}` } };
  const occupant = newcomers[mode] ?? { bot: 1 };
  const add = () =>
    changeRoom(hostCommand("add", { with: occupant }), ({ chairs }) =>
      chairs.push(chairOf(occupant)),
    );
  const seats = html(
    "div",
    { class: "card" },
    html("h2", {}, room.habits.draws_order ? "Players" : "Players, in turn order"),
    html("ol", { class: "chairs" }, ...chairs.map((_, index) => drawChair(room, index))),
    is_host &&
      html(
        "div",
        { class: "row" },
        seatButton("Add a seat", add, chairs.length < MAX_SEATS),
        toggle("draws-order", "Draw the order", Boolean(room.habits.draws_order), (draws_order) =>
          changeOptions({ draws_order }),
        ),
      ),
  );
  const start = is_host
    ? startButton(room, "Start", { id: "start", class: "primary large" })
    : html("p", { class: "card faint" }, `Waiting for ${hostName(room)} to start…`);
  const links = drawGameLinks(room.last_log, "Replay the last game");
  const left = html(
    "div",
    { class: "stack" },
    mode === "online" && invitation(room),
    seats,
    links && html("div", { class: "card" }, links),
  );
  return html(
    "div",
    { id: "lobby" },
    left,
    drawSettings(room),
    html("div", { class: "dock" }, start),
  );
}

/**
 * It says so if bots will take seats.
 * @param {Room} room
 * @param {string} label
 * @param {import("../../../render/src/page/dom.js").Attributes} attributes
 */
export function startButton({ chairs, default_bot }, label, attributes) {
  const empty = chairs.filter((chair) => !chair.name).length;
  const bots = `with ${nameOf(app.bots[default_bot])} in the empty seat${empty > 1 ? "s" : ""}`;
  const start = hostCommand("start", { with_bots: empty > 0 });
  const text = isUnanswered(start) ? "Starting…" : empty > 0 ? `${label}, ${bots}` : label;
  return button(text, () => request(start), attributes);
}

/** @param {Room} room */
export function hostName({ chairs, host_chair }) {
  return host_chair === null ? "the host" : `${chairs[host_chair].name}, the host,`;
}

/** @param {Chair} chair */
export function chairName({ name, bot }) {
  return bot === null ? name || "an empty seat" : nameOf(app.bots[bot]);
}

/**
 * @param {string | null} id Of a finished game.
 * @param {string} label
 */
export function drawGameLinks(id, label) {
  const links = id && app.backend.gameLinks(id);
  if (!links) return null;
  return html(
    "div",
    { class: "row" },
    html("a", { id: "replay", href: links.replay, target: "_blank" }, label),
    html("a", { id: "log", href: links.log, download: "battleship.log" }, "Download the log"),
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
    if (copied || document.execCommand("copy")) toast("The link is copied.");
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
          onchange(event) {
            const name = /** @type {HTMLInputElement} */ (event.target).value;
            changeRoom(hostCommand("name", { name }), (room) => (room.name = name));
          },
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
  const isHosts = room.mode === "online" && index === room.host_chair;
  const hostTag = isHosts && html("small", { class: "tag" }, "host");
  if (!room.is_host) {
    const label = [
      name ? chairName(room.chairs[index]) : "An empty seat",
      bot !== null && !app.bots[bot].level && "(bot)",
      is_own && "(you)",
      is_away && "(away)",
    ];
    return html(
      "li",
      { class: seatClass(index) },
      badge,
      html("span", { class: "who" }, label.filter(Boolean).join(" "), hostTag),
    );
  }
  /** @param {Occupant} occupant */
  const seat = (occupant) =>
    changeRoom(
      hostCommand("seat", { index, with: occupant }),
      ({ chairs }) => (chairs[index] = chairOf(occupant)),
    );
  const isGuest = name !== "" && bot === null && !is_own;
  const hasOwnChair = room.chairs.some((chair) => chair.is_own);
  /** @type {import("./settings.js").Choices} */
  const choices = app.bots.map(({ name, level }, bot) => [
    bot,
    level ? nameOf({ name, level }) : `Bot: ${name}`,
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
  return html(
    "li",
    { class: seatClass(index) },
    badge,
    html("span", { class: "who" }, nameField, who, hostTag),
    ...chairButtons(room, index),
  );
}

/**
 * @param {Room} room
 * @param {number} index
 */
function chairButtons({ chairs }, index) {
  const raise = () => {
    changeRoom(hostCommand("raise", { index }), ({ chairs }) =>
      chairs.splice(index - 1, 2, chairs[index], chairs[index - 1]),
    );
    byId(`raise-${index - 1}`).focus();
  };
  const remove = () =>
    changeRoom(hostCommand("remove", { index }), ({ chairs }) => chairs.splice(index, 1));
  return [
    seatButton("↑", raise, index > 0, {
      id: `raise-${index}`,
      "aria-label": `Move up seat ${index + 1}`,
    }),
    chairs.length > 2 &&
      seatButton("×", remove, true, { "aria-label": `Remove seat ${index + 1}` }),
  ];
}

/**
 * When it is not possible it still takes the focus, which would otherwise jump.
 * @param {string} label
 * @param {() => void} action
 * @param {boolean} isPossible
 * @param {Record<string, string>} [attributes]
 */
function seatButton(label, action, isPossible, attributes) {
  const press = () => isPossible && (guardSpot(), action());
  return button(label, press, { ...attributes, "aria-disabled": !isPossible });
}

/**
 * @param {Occupant} occupant
 * @returns {Chair}
 */
function chairOf(occupant) {
  const empty = { name: "", bot: null, is_own: false, is_away: false };
  if (occupant === "nobody") return empty;
  if ("bot" in occupant) return { ...empty, name: app.bots[occupant.bot].name, bot: occupant.bot };
  return { ...empty, name: occupant.person || "Player", is_own: true };
}
