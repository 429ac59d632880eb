// The replay page: its position and its controls. It knows no game's rules.

import { hasAddress, linkHash, readAddress, setAddress } from "./address.js";
import { drawBattleship } from "./battleship.js";
import { revealMove, showBoards } from "./boards_pane.js";
import { drawAnalysis, drawChart } from "./chart.js";
import { button, capitalised, followTheme, html, byId, setChildren, seatClass } from "./dom.js";
import { drawEscape } from "./escape.js";
import { drawFiller } from "./filler.js";
import { drawGameList } from "./game_list.js";
import { heatChoices } from "./heat_choices.js";

/** @import { Drawing, Page, PageData, ViewOptions } from "./types.js" */

/** @type {Record<string, (game: PageData, at: number, view: ViewOptions) => Drawing>} */
const DRAWERS = { battleship: drawBattleship, escape: drawEscape, filler: drawFiller };
const SPEEDS = [1, 2, 3, 5, 10, 20, 50];
const PAGE_STEP = 10;
const ICONS = { play: "M4 2.5v11L13.5 8z", pause: "M4 3h3v10H4zM9 3h3v10H9z" };

/** @type {Page} */
const page = JSON.parse(byId("data").textContent ?? "");
const view = { ...page.view };
const swapTheme = followTheme();
const slider = /** @type {HTMLInputElement} */ (byId("scrub"));
const [speed, games] = ["pace", "games"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
let [number, game] = page.games[0];
let at = 0;
let timer = 0;
let chart = drawChart(game, stopAt);
/** @type {Element | null} A control keeps the focus of a click, but the keys are not meant for it. */
let clicked = null;

function lastPosition() {
  return game.frames.length - 1;
}

/** @param {number} wanted The game's number in the log. */
function openGame(wanted) {
  [number, game] = page.games.find(([other]) => other === wanted) ?? [number, game];
  const { players, info, jump_positions } = game;
  const names = players.map((name, seat) => html("span", { class: seatClass(seat) }, name));
  setChildren(
    byId("players"),
    ...names.flatMap((name, seat) => [seat > 0 && html("small", {}, " vs "), name]),
  );
  document.title = `${players.join(" vs ")} · Battleship Arena`;
  const place = page.games.length > 1 || page.contents ? `Game ${number} · ` : "";
  setChildren(byId("title"), place + game.title);
  games.value = `${number}`;
  slider.max = `${lastPosition()}`;
  speed.value = `${SPEEDS.find((speed) => speed >= 3 && speed * 60 >= lastPosition()) ?? SPEEDS.at(-1)}`;

  const viewers = info.has_secrets ? ["Everything", ...players] : [];
  setChildren(
    byId("viewers"),
    ...viewers.map((label, viewer) =>
      button(label, () => changeView({ seat: viewer ? viewer - 1 : null })),
    ),
  );
  setChildren(
    byId("heats"),
    ...heatChoices(game).map(([heat, label]) => button(label, () => changeView({ heat }))),
  );
  const found = info.jump_targets.filter(({ key }) => jump_positions[key].length > 0);
  setChildren(
    byId("jumps"),
    ...found.map(({ key, name }) =>
      button(`${capitalised(name)} ›`, () => jump(key), { title: `The next ${name} (${key})` }),
    ),
  );
  setChildren(
    byId("ticks"),
    ...found.flatMap(({ key }) =>
      jump_positions[key].map((position) =>
        html("i", {
          class: `tick-${key}`,
          style: `left: ${(100 * position) / Math.max(1, lastPosition())}%`,
        }),
      ),
    ),
  );

  chart = drawChart(game, stopAt);
  const dashes = game.table && html("small", { class: "faint" }, " dashed: expected by chance");
  setChildren(byId("chart-title"), game.chart.label, dashes);
  setChildren(byId("chart"), chart.element);
  setChildren(byId("analysis"), ...drawAnalysis(game, openWorst));
  listKeys();
}

/** @param {Partial<ViewOptions>} change */
function changeView(change) {
  Object.assign(view, change);
  if (!game.info.has_secrets || game.players[view.seat ?? -1] === undefined) view.seat = null;
  if (!heatChoices(game).some(([heat]) => heat === view.heat)) view.heat = "off";
  show(at);
}

/** @param {number} position */
function show(position) {
  at = Math.max(0, Math.min(Math.floor(position), lastPosition()));
  const { boards, legend } = DRAWERS[game.info.name](game, at, view);
  setChildren(byId("legend"), ...legend);
  setChildren(byId("count"), `${capitalised(game.info.move_word)} ${at} of ${lastPosition()}`);
  const summary =
    at === lastPosition() && game.summary && html("p", { class: "summary" }, game.summary);
  const recent = [at, at - 1, at - 2].filter((one) => one >= 0);
  setChildren(byId("story"), summary, ...recent.map(describeMove));
  byId("story").scrollTop = 0;
  slider.value = `${at}`;
  chart.show(at);
  pressOnly("viewers", (view.seat ?? -1) + 1);
  pressOnly(
    "heats",
    heatChoices(game).findIndex(([heat]) => heat === view.heat),
  );
  setChildren(byId("problems"));
  // Last, as the boards get the room that the text leaves.
  showBoards(boards);
  if (!timer) setAddress(currentHash());
}

/** @param {number} position */
function describeMove(position) {
  const { lines, rating } = game.frames[position];
  const seen = lines.filter((line) => line.viewers.includes((view.seat ?? -1) + 1));
  /** @param {boolean} areNotes */
  const paragraphs = (areNotes) =>
    seen
      .filter((line) => line.spans.some(([, kind]) => kind === "note") === areNotes)
      .map((line) =>
        html("p", {}, ...line.spans.map(([text, kind]) => html("span", { class: kind }, text))),
      );
  const chance = position === at && rating && html("p", { class: "faint" }, `Chance ${rating}`);
  const start = position === 0 && html("p", { class: "faint" }, "The game begins.");
  return html(
    "div",
    { class: position === at ? "latest" : "earlier" },
    ...paragraphs(false),
    chance,
    start,
    ...paragraphs(true),
  );
}

/**
 * @param {string} id
 * @param {number} pressed
 */
function pressOnly(id, pressed) {
  [...byId(id).children].forEach((choice, index) =>
    choice.setAttribute("aria-pressed", `${index === pressed}`),
  );
}

function currentHash() {
  return linkHash(page, { number, at, view });
}

function followAddress() {
  const { link, problems } = readAddress(page);
  setPlaying(false);
  openGame(link.number);
  at = link.at;
  changeView(link.view);
  setChildren(byId("problems"), problems.join(" "));
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying
    ? window.setInterval(
        () => (at < lastPosition() ? show(at + 1) : stopAt(at)),
        1000 / Number(speed.value),
      )
    : 0;
  byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  byId("play")
    .querySelector("path")
    ?.setAttribute("d", isPlaying ? ICONS.pause : ICONS.play);
  // A screen reader would be interrupted at every move.
  byId("story").setAttribute("aria-live", isPlaying ? "off" : "polite");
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

/** @param {string} key In upper case, it goes back. It wraps at either end. */
function jump(key) {
  const positions = game.jump_positions[key.toLowerCase()];
  const next =
    key === key.toLowerCase()
      ? (positions.find((one) => one > at) ?? positions[0])
      : (positions.filter((one) => one < at).pop() ?? positions.at(-1));
  const target = game.info.jump_targets.find((target) => target.key === key.toLowerCase());
  if (next !== undefined) view.heat = target?.heat ?? view.heat;
  stopAt(next ?? at);
}

/** @param {number} position Of a worst shot. Its rating speaks of the heat before it. */
function openWorst(position) {
  view.heat = "before";
  stopAt(position);
  scrollToBoards();
}

/** And to the move's text, which may scroll apart from them. */
function scrollToBoards() {
  for (const id of ["move", "stage"]) byId(id).scrollIntoView({ block: "nearest" });
}

/** @param {number} step */
function changeSpeed(step) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + step, SPEEDS.length - 1));
  setPlaying(timer !== 0);
}

/** @param {number} wanted */
function changeGame(wanted) {
  if (!page.games.some(([other]) => other === wanted)) return;
  openGame(wanted);
  at = 0;
  changeView({});
}

/** @param {number} wanted */
function openFromList(wanted) {
  changeGame(wanted);
  scrollToBoards();
}

/** @returns {[string[], string, string, (key: string) => void][]} Keys, label, description, action. */
function bindings() {
  /** @type {(heat: string) => void} */
  const toggle = (heat) => changeView({ heat: view.heat === heat ? "off" : heat });
  /** @type {ReturnType<typeof bindings>} */
  const jumps = game.info.jump_targets.map(({ key, name }) => [
    [key, key.toUpperCase()],
    `${key} ${key.toUpperCase()}`,
    `the next ${name}, the one before`,
    jump,
  ]);
  /** @type {ReturnType<typeof bindings>} */
  const hasSecretsKeys = [
    [["H"], "H", "the heat before the shot, by which it is rated", () => toggle("before")],
    [["b"], "b", "a bot’s heat beside the true one", () => toggle("compared")],
    [
      ["v"],
      "v",
      "everything, or what one seat knows",
      () => changeView({ seat: (view.seat ?? -1) + 1 }),
    ],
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
      (key) => stopAt(at + (key === "PageUp" ? -PAGE_STEP : PAGE_STEP)),
    ],
    [
      ["Home", "End"],
      "Home End",
      "the start, the end",
      (key) => stopAt(key === "Home" ? 0 : lastPosition()),
    ],
    [["+", "=", "-"], "+ -", "faster, slower", (key) => changeSpeed(key === "-" ? -1 : 1)],
    ...jumps,
    [["h"], "h", "the heat", () => toggle("true")],
    ...(game.info.has_secrets ? hasSecretsKeys : []),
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
  const list = /** @type {Element} */ (byId("keys").querySelector("dl"));
  setChildren(
    list,
    ...bindings().flatMap(([, shown, does]) => [html("dt", {}, shown), html("dd", {}, does)]),
  );
}

function showKeys() {
  /** @type {HTMLDialogElement} */ (byId("keys")).showModal();
}

async function copyLink() {
  stopAt(at);
  const copied = await navigator.clipboard
    ?.writeText(new URL(currentHash(), location.href).href)
    .then(
      () => true,
      () => false,
    );
  setChildren(byId("link"), copied ? "Copied" : "See the address");
  setTimeout(() => setChildren(byId("link"), "Link"), 1500);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const target = /** @type {HTMLElement} */ (event.target);
  if (key === "Tab") clicked = null;
  if (ctrlKey || metaKey || altKey || target.closest("dialog")) return;
  if (target === clicked && key !== "Shift") {
    target.blur();
    // A menu would still act on this one.
    if (key.startsWith("Arrow")) event.preventDefault();
  } else if (key === " " && target.closest("button, select")) {
    return;
  }
  const binding = bindings().find(([keys]) => keys.includes(key));
  if (!binding) return;
  event.preventDefault();
  binding[3](key);
}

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
for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", pressKey);
document.addEventListener("pointerdown", ({ target }) => {
  clicked = /** @type {Element} */ (target).closest("button, select");
});
slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
speed.addEventListener("change", () => changeSpeed(0));
games.addEventListener("change", () => changeGame(Number(games.value)));
addEventListener("hashchange", followAddress);
new ResizeObserver(revealMove).observe(byId("boards"));

setChildren(speed, ...SPEEDS.map((value) => html("option", { value }, `${value}/s`)));
setChildren(
  games,
  ...page.games.map(([value, { summary }]) =>
    html("option", { value }, `${value}. ${summary ?? "Unfinished"}`),
  ),
);
byId("link").hidden = !hasAddress;
games.hidden = page.games.length < 2;
setChildren(byId("caveat"), page.caveat);
const held = page.games.map(([value]) => value);
setChildren(byId("list"), ...drawGameList(page.contents, page.list, held, openFromList));
followAddress();
