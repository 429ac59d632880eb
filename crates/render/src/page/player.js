// The replay page: where it stands, its controls, and its address. It knows no game's rules.

import { drawBattleship } from "./battleship.js";
import { drawAnalysis, drawChart } from "./chart.js";
import { button, capitalised, followTheme, html, part, put, seatClass } from "./dom.js";
import { drawEscape } from "./escape.js";
import { drawFiller } from "./filler.js";

/**
 * @template [Detail=any]
 * @typedef {object} Frame
 * @property {{pieces: [string, string][], viewers: number[]}[]} lines
 * @property {string | null} verdict
 * @property {number[]} progress
 * @property {number[] | null} expected
 * @property {Detail} detail
 */

/**
 * @template [Detail=any], [FrameDetail=any]
 * @typedef {object} Footage
 * @property {{name: string, move_word: string, has_secrets: boolean, landmarks: {key: string, name: string}[]}} genre
 * @property {string} title
 * @property {string[]} players
 * @property {string | null} summary
 * @property {Record<string, number[]>} landmarks
 * @property {{label: string, most: number}} chart
 * @property {boolean} has_heat
 * @property {{columns: string[], rows: string[][], worst: [number, string][][], key: string} | null} table
 * @property {Frame<FrameDetail>[]} frames
 * @property {Detail} detail
 */

/** @typedef {{seat: number | null, heat: string}} View */
/** @typedef {{boards: Element[], legend: (Node | string)[]}} Drawing */

/** @type {Record<string, (footage: Footage, at: number, view: View) => Drawing>} */
const DRAWERS = { battleship: drawBattleship, escape: drawEscape, filler: drawFiller };
const PACES = [1, 2, 3, 5, 10, 20, 50];
const LEAP = 10;
const ICONS = { play: "M4 2.5v11L13.5 8z", pause: "M4 3h3v10H4zM9 3h3v10H9z" };

/** @type {{games: [number, Footage][], at: number | null, view: View, caveat: string | null}} */
const page = JSON.parse(part("data").textContent ?? "");
const view = { ...page.view };
const swapTheme = followTheme();
const scrub = /** @type {HTMLInputElement} */ (part("scrub"));
const [pace, games] = ["pace", "games"].map((id) => /** @type {HTMLSelectElement} */ (part(id)));
let [number, footage] = page.games[0];
let at = 0;
let timer = 0;
let chart = drawChart(footage, stopAt);

function lastPosition() {
  return footage.frames.length - 1;
}

/** The choices of heat, and their labels. */
function heats() {
  const offered = [
    ["off", "No heat"],
    ["true", footage.genre.has_secrets ? "True heat" : "Heat"],
    ["compared", "Bot’s heat"],
  ];
  return offered.slice(0, footage.has_heat ? 2 + Number(footage.genre.has_secrets) : 1);
}

/** @param {number} wanted Its number in the stream. */
function openGame(wanted) {
  [number, footage] = page.games.find(([own]) => own === wanted) ?? [number, footage];
  const { players, genre, landmarks } = footage;
  const names = players.map((name, seat) => html("span", { class: seatClass(seat) }, name));
  put(
    part("players"),
    ...names.flatMap((name, seat) => [seat > 0 && html("small", {}, " vs "), name]),
  );
  document.title = `${players.join(" vs ")} · Battleship Arena`;
  put(part("title"), footage.title);
  games.value = `${number}`;
  scrub.max = `${lastPosition()}`;
  pace.value = `${PACES.find((pace) => pace >= 3 && pace * 60 >= lastPosition()) ?? PACES.at(-1)}`;

  const viewers = genre.has_secrets ? ["Everything", ...players] : [];
  put(
    part("viewers"),
    ...viewers.map((label, viewer) =>
      button(label, () => look({ seat: viewer ? viewer - 1 : null })),
    ),
  );
  put(
    part("heats"),
    ...heats()
      .filter(() => footage.has_heat)
      .map(([heat, label]) => button(label, () => look({ heat }))),
  );
  const found = genre.landmarks.filter(({ key }) => landmarks[key].length > 0);
  put(
    part("jumps"),
    ...found.map(({ key, name }) =>
      button(`${capitalised(name)} ›`, () => jump(key), { title: `The next ${name} (${key})` }),
    ),
  );
  put(
    part("ticks"),
    ...found.flatMap(({ key }) =>
      landmarks[key].map((position) =>
        html("i", {
          class: `tick-${key}`,
          style: `left: ${(100 * position) / Math.max(1, lastPosition())}%`,
        }),
      ),
    ),
  );

  chart = drawChart(footage, stopAt);
  const dashes = footage.table && html("small", { class: "faint" }, " dashed: expected by chance");
  put(part("chart-title"), footage.chart.label, dashes);
  put(part("chart"), chart.element);
  put(part("analysis"), ...drawAnalysis(footage, stopAt));
  listKeys();
}

/** @param {Partial<View>} change */
function look(change) {
  Object.assign(view, change);
  if (!footage.genre.has_secrets || footage.players[view.seat ?? -1] === undefined)
    view.seat = null;
  if (!heats().some(([heat]) => heat === view.heat)) view.heat = "off";
  show(at);
}

/** @param {number} position */
function show(position) {
  at = Math.max(0, Math.min(Math.floor(position), lastPosition()));
  const { boards, legend } = DRAWERS[footage.genre.name](footage, at, view);
  put(part("boards"), ...boards);
  put(part("legend"), ...legend);
  put(part("count"), `${capitalised(footage.genre.move_word)} ${at} of ${lastPosition()}`);
  const summary =
    at === lastPosition() && footage.summary && html("p", { class: "summary" }, footage.summary);
  put(part("story"), summary, ...[at, at - 1, at - 2].filter((told) => told >= 0).map(tell));
  scrub.value = `${at}`;
  chart.show(at);
  pressOnly("viewers", (view.seat ?? -1) + 1);
  pressOnly(
    "heats",
    heats().findIndex(([heat]) => heat === view.heat),
  );
  // Browsers limit how often the address may change.
  if (!timer) history.replaceState(null, "", address());
}

/** @param {number} position */
function tell(position) {
  const { lines, verdict } = footage.frames[position];
  const seen = lines.filter((line) => line.viewers.includes((view.seat ?? -1) + 1));
  /** @param {boolean} areNotes */
  const told = (areNotes) =>
    seen
      .filter((line) => line.pieces.some(([, kind]) => kind === "note") === areNotes)
      .map((line) =>
        html("p", {}, ...line.pieces.map(([text, kind]) => html("span", { class: kind }, text))),
      );
  const chance = position === at && verdict && html("p", { class: "faint" }, `Chance ${verdict}`);
  const start = position === 0 && html("p", { class: "faint" }, "The game begins.");
  return html(
    "div",
    { class: position === at ? "latest" : "earlier" },
    ...told(false),
    chance,
    start,
    ...told(true),
  );
}

/**
 * @param {string} id
 * @param {number} pressed
 */
function pressOnly(id, pressed) {
  [...part(id).children].forEach((choice, index) =>
    choice.setAttribute("aria-pressed", `${index === pressed}`),
  );
}

function address() {
  const words = new URLSearchParams({ at: `${at}` });
  if (page.games.length > 1) words.set("game", `${number}`);
  if (view.seat !== null) words.set("seat", seatClass(view.seat));
  if (view.heat !== "off") words.set("heat", view.heat);
  return `#${words}`;
}

function followAddress() {
  const words = new URLSearchParams(location.hash.slice(1));
  openGame(Number(words.get("game")));
  const seat = words.has("seat") ? Number(words.get("seat")?.slice(1)) - 1 : null;
  at = Number(words.get("at") ?? page.at) || 0;
  look(words.has("at") ? { seat, heat: words.get("heat") ?? "off" } : {});
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying
    ? window.setInterval(
        () => (at < lastPosition() ? show(at + 1) : stopAt(at)),
        1000 / Number(pace.value),
      )
    : 0;
  part("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  part("play")
    .querySelector("path")
    ?.setAttribute("d", isPlaying ? ICONS.pause : ICONS.play);
  // A reader would be talked over at every move.
  part("story").setAttribute("aria-live", isPlaying ? "off" : "polite");
}

/** @param {number} position */
function stopAt(position) {
  setPlaying(false);
  show(position);
}

function playOrPause() {
  if (timer) return stopAt(at);
  setPlaying(true);
  show(at < lastPosition() ? at + 1 : 0);
}

/** @param {string} key In upper case, it goes back. Past the last, it goes round. */
function jump(key) {
  const positions = footage.landmarks[key.toLowerCase()];
  const next =
    key === key.toLowerCase()
      ? (positions.find((one) => one > at) ?? positions[0])
      : (positions.filter((one) => one < at).pop() ?? positions.at(-1));
  stopAt(next ?? at);
}

/** @param {number} step */
function changePace(step) {
  pace.selectedIndex = Math.max(0, Math.min(pace.selectedIndex + step, PACES.length - 1));
  setPlaying(timer !== 0);
}

/** @param {number} wanted */
function changeGame(wanted) {
  if (!page.games.some(([own]) => own === wanted)) return;
  openGame(wanted);
  at = 0;
  look({});
}

/** @returns {[string[], string, string, (key: string) => void][]} The keys, as shown, what they do, and how. */
function bindings() {
  /** @type {(heat: string) => void} */
  const toggle = (heat) => look({ heat: view.heat === heat ? "off" : heat });
  /** @type {ReturnType<typeof bindings>} */
  const jumps = footage.genre.landmarks.map(({ key, name }) => [
    [key, key.toUpperCase()],
    `${key} ${key.toUpperCase()}`,
    `the next ${name}, the one before`,
    jump,
  ]);
  /** @type {ReturnType<typeof bindings>} */
  const secrets = [
    [["b"], "b", "a bot’s heat beside the true one", () => toggle("compared")],
    [["v"], "v", "everything, or what one seat knows", () => look({ seat: (view.seat ?? -1) + 1 })],
  ];
  return [
    [[" "], "space", "play or pause", playOrPause],
    [
      ["ArrowLeft", "ArrowRight"],
      "← →",
      "one step",
      (key) => stopAt(at + (key === "ArrowLeft" ? -1 : 1)),
    ],
    [
      ["PageUp", "PageDown"],
      "PgUp PgDn",
      "ten steps",
      (key) => stopAt(at + (key === "PageUp" ? -LEAP : LEAP)),
    ],
    [
      ["Home", "End"],
      "Home End",
      "the start, the end",
      (key) => stopAt(key === "Home" ? 0 : lastPosition()),
    ],
    [["+", "=", "-"], "+ -", "faster, slower", (key) => changePace(key === "-" ? -1 : 1)],
    ...jumps,
    [["h"], "h", "the heat", () => toggle("true")],
    ...(footage.genre.has_secrets ? secrets : []),
    [
      ["n", "N"],
      "n N",
      "the next game, the one before",
      (key) => changeGame(number + (key === "n" ? 1 : -1)),
    ],
    [["t"], "t", "light or dark", swapTheme],
    [["?"], "?", "these keys", showKeys],
  ];
}

function listKeys() {
  const list = /** @type {Element} */ (part("keys").querySelector("dl"));
  put(
    list,
    ...bindings().flatMap(([, shown, does]) => [html("dt", {}, shown), html("dd", {}, does)]),
  );
}

function showKeys() {
  /** @type {HTMLDialogElement} */ (part("keys")).showModal();
}

async function copyLink() {
  stopAt(at);
  const copied = await navigator.clipboard?.writeText(location.href).then(
    () => true,
    () => false,
  );
  put(part("link"), copied ? "Copied" : "See the address");
  setTimeout(() => put(part("link"), "Link"), 1500);
}

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const isTaken =
    target.closest("select, dialog") || (event.key === " " && target.closest("button"));
  const binding = bindings().find(([keys]) => keys.includes(event.key));
  if (isTaken || !binding || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  binding[3](event.key);
});

/** @type {Record<string, () => void>} */
const CLICKS = {
  start: () => stopAt(0),
  back: () => stopAt(at - 1),
  play: playOrPause,
  forward: () => stopAt(at + 1),
  end: () => stopAt(lastPosition()),
  link: copyLink,
  theme: swapTheme,
  "show-keys": showKeys,
};
for (const [id, action] of Object.entries(CLICKS)) part(id).addEventListener("click", action);
// A button that kept the focus of a click would take the space bar. One reached by Tab keeps it.
document.addEventListener("click", ({ detail, target }) => {
  if (detail > 0) /** @type {Element} */ (target).closest("button")?.blur();
});
scrub.addEventListener("input", () => stopAt(scrub.valueAsNumber));
pace.addEventListener("change", () => changePace(0));
games.addEventListener("change", () => changeGame(Number(games.value)));
addEventListener("hashchange", followAddress);

put(pace, ...PACES.map((value) => html("option", { value }, `${value}/s`)));
put(
  games,
  ...page.games.map(([value, { summary }]) =>
    html("option", { value }, `${value}. ${summary ?? "Unfinished"}`),
  ),
);
games.hidden = page.games.length < 2;
put(part("caveat"), page.caveat);
setPlaying(false);
followAddress();
