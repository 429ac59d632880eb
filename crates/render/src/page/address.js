// The part of the replay's address after the `#`, which links to a move and a view of it.

import { seatClass } from "./dom.js";
import { heatChoices } from "./heat_choices.js";

/** @import { Page, PageData, ViewOptions } from "./types.js" */

/** @typedef {{number: number, at: number, view: ViewOptions}} Link */

/** Safari throws if the address is changed over 100 times in 30 s. These allow at most 80. */
const ADDRESS_LIMIT = { spanMs: 30_000, atOnce: 50, thenEveryMs: 1000 };

/** A `blob:` or `data:` address is of no use as a link. */
export const hasAddress = ["file:", "http:", "https:"].includes(location.protocol);

/** @type {number[]} When the address was last changed. */
let addressChanges = [];
let addressTimer = 0;
let wantedHash = "";

/**
 * @param {Page} page
 * @param {Link} link
 */
export function linkHash(page, { number, at, view }) {
  const params = new URLSearchParams({ at: `${at}` });
  if (page.games.length > 1) params.set("game", `${number}`);
  if (view.seat !== null) params.set("seat", seatClass(view.seat));
  if (view.heat !== "off") params.set("heat", view.heat);
  return `#${params}`;
}

/** @param {string} hash It goes into the address at once, or soon after a burst of changes. */
export function setAddress(hash) {
  wantedHash = hash;
  if (!hasAddress || addressTimer) return;
  addressChanges = addressChanges.filter((time) => time > performance.now() - ADDRESS_LIMIT.spanMs);
  if (addressChanges.length < ADDRESS_LIMIT.atOnce) replaceAddress();
  else addressTimer = window.setTimeout(replaceAddress, ADDRESS_LIMIT.thenEveryMs);
}

function replaceAddress() {
  addressTimer = 0;
  if (location.hash === wantedHash) return;
  addressChanges.push(performance.now());
  history.replaceState(null, "", wantedHash);
}

/**
 * What the address asks for, as far as the page has it, and a sentence for each part that it lacks.
 * @param {Page} page
 * @returns {{link: Link, problems: string[]}}
 */
export function readAddress(page) {
  const params = new URLSearchParams(location.hash.slice(1));
  const [first] = page.games[0];
  const opening = { number: first, at: page.at ?? 0, view: page.view };
  const wanted = params.get("game") ?? `${first}`;
  const held = page.games.find(([number]) => `${number}` === wanted);
  if (!held) return { link: opening, problems: [missingGame(page, wanted)] };

  const [number, game] = held;
  // A link to a move leaves out the parts of its view that are off.
  const view = params.has("at") ? { seat: null, heat: "off" } : { ...page.view };
  const link = { number, at: number === first ? opening.at : 0, view };
  const problems = [...params].flatMap(([key, value]) => applyPart(link, game, key, value) ?? []);
  return { link, problems };
}

/**
 * @param {Page} page
 * @param {string} wanted
 */
function missingGame({ games }, wanted) {
  const [[first], [last]] = [games[0], games[games.length - 1]];
  const held = first === last ? `only game ${first}` : `games ${first} to ${last}`;
  return `The link asks for game ${wanted}, but this page holds ${held}. This is game ${first}.`;
}

/**
 * @param {Link} link
 * @param {PageData} game
 * @param {string} key
 * @param {string} value
 * @returns {string | undefined} What is wrong with the part.
 */
function applyPart(link, game, key, value) {
  const { frames, info, players } = game;
  if (key === "at" && /^\d+$/.test(value)) {
    link.at = Math.min(Number(value), frames.length - 1);
    if (link.at < Number(value))
      return `The link asks for ${info.move_word} ${value}, but the last is ${link.at}.`;
  } else if (key === "seat") {
    const seat = players.findIndex((_, seat) => seatClass(seat) === value);
    if (seat < 0 || !info.has_secrets)
      return `This game has no view for the link’s seat, “${value}”.`;
    link.view.seat = seat;
  } else if (key === "heat") {
    if (value !== "off" && !heatChoices(game).some(([heat]) => heat === value))
      return `This game does not have the link’s heat, “${value}”.`;
    link.view.heat = value;
  } else if (key !== "game") {
    return `The link’s “${value ? `${key}=${value}` : key}” means nothing here.`;
  }
}
