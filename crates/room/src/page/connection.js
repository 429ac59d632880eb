// The connection to a room. It notices when it is lost, and then opens itself again.

import { app } from "./app.js";

/** @import { Channel } from "./app.js" */

const PING = JSON.stringify({ do: "ping" });
const PING_INTERVAL_MS = 5000;
/** After so long without an answer the player is told, or on a slow link after twice the usual time. */
const SILENCE_MS = 3000;
/** After so much longer the connection is given up: one that has died silently closes only much later. */
const GIVE_UP_MS = 9000;

/** @type {Channel | null} */
let channel = null;
let isWelcomed = false;
/** @type {{text: string, time: number}[]} What was sent, and has had no welcome or pong yet. */
let unanswered = [];
let roundTrip = 0;
let connectionTimer = 0;
let onLoss = () => {};

/** @param {Record<string, unknown>} hello The first message. */
export function connect(hello, attempt = 0) {
  disconnect();
  /** @param {string} text */
  const receive = (text) => {
    const message = JSON.parse(text);
    const { type, code, token } = message;
    if (type === "welcome") [hello, attempt, isWelcomed] = [{ do: "resume", code, token }, 0, true];
    const isNews = type !== "pong" || unanswered[0]?.text !== PING || app.isCutOff;
    if (type === "welcome" || type === "pong") takeAnswer();
    if (isNews) app.onMessage(message);
  };
  onLoss = () => {
    disconnect();
    if (hello.do !== "resume")
      return app.onMessage({ type: "goodbye", text: "The server does not answer. Try again." });
    connectionTimer = window.setTimeout(() => connect(hello, attempt + 1), retryDelay(attempt));
    app.isCutOff = true;
    app.redraw();
  };
  awaitAnswer(JSON.stringify(hello));
  channel = app.backend.open(JSON.stringify(hello), receive, onLoss);
}

export function disconnect() {
  clearTimeout(connectionTimer);
  channel?.close();
  [channel, isWelcomed, unanswered] = [null, false, []];
}

/** @param {number} attempt From 0. */
export function retryDelay(attempt) {
  return Math.min(200 * 2 ** attempt, 4000);
}

/**
 * A ping follows it. Messages are carried out in order, so the pong says that it has been.
 * @param {Record<string, unknown>} message
 */
export function send(message) {
  if (!isWelcomed) return;
  const text = JSON.stringify(message);
  if (text !== PING) channel?.send(text);
  channel?.send(PING);
  awaitAnswer(text);
}

/** @param {Record<string, unknown>} [message] Without one, whether any is. */
export function isUnanswered(message) {
  return unanswered.some(({ text }) =>
    message ? text === JSON.stringify(message) : text !== PING,
  );
}

/** @param {string} text */
function awaitAnswer(text) {
  if (unanswered.push({ text, time: performance.now() }) === 1) watchSilence();
}

function takeAnswer() {
  roundTrip = performance.now() - (unanswered.shift()?.time ?? 0);
  app.isCutOff = false;
  clearTimeout(connectionTimer);
  if (unanswered.length > 0) watchSilence();
}

function watchSilence() {
  if (!app.backend.isRemote) return;
  const silence = Math.max(SILENCE_MS, Math.min(2 * roundTrip, GIVE_UP_MS));
  connectionTimer = window.setTimeout(() => {
    connectionTimer = window.setTimeout(onLoss, GIVE_UP_MS);
    app.isCutOff = true;
    app.redraw();
  }, silence);
}

setInterval(
  () => app.backend.isRemote && unanswered.length === 0 && send({ do: "ping" }),
  PING_INTERVAL_MS,
);
