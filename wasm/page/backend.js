// Starts the page with its rooms in this browser.

import { button, html } from "../../crates/render/src/page/dom.js";
import { start } from "../../crates/room/src/page/main.js";
import { loadEngine } from "./engine.js";
import { logAddresses, openLocalChannel } from "./local_channel.js";
import { MAX_LOG_MB, acceptDroppedLogs, viewLog } from "./log_viewer.js";

/** A link to a replay is this page's address with that of the log, so it works in a new tab too. */
const REPLAY_QUERY = "?replay=";

// It is outside the screen, which is drawn again while the file is being chosen.
const logInput = html("input", { id: "log-file", type: "file", hidden: "" });
logInput.onchange = () => {
  const file = logInput.files?.[0];
  if (file) viewLog(file, file.name);
  // Or the same file could not be chosen twice.
  logInput.value = "";
};

function drawLogCard() {
  const games = `Battleship, Filler or Escape, up to ${MAX_LOG_MB} MB. It stays on this device.`;
  const text = html(
    "p",
    {},
    html("b", {}, "Replay a log"),
    html("span", { class: "faint" }, `Drop one on this page: ${games}`),
  );
  const choose = button("Choose a file", () => logInput.click());
  return html("div", { id: "open-log", class: "card" }, text, choose);
}

/** @param {string} query */
async function viewLinkedLog(query) {
  if (!query.startsWith(`${REPLAY_QUERY}blob:`)) return;
  // The log ends with the tab in which its game was played.
  const response = await fetch(query.slice(REPLAY_QUERY.length)).catch(() => null);
  if (response) viewLog(await response.blob(), "Replay");
}

document.body.append(logInput);
acceptDroppedLogs(window);
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || !link.search.startsWith(REPLAY_QUERY)) return;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  viewLinkedLog(link.search);
});
if (location.search.startsWith(REPLAY_QUERY)) {
  viewLinkedLog(location.search);
  // Or a reload of a later game in this tab would open it again.
  history.replaceState(null, "", location.pathname);
}

start({
  isRemote: false,
  open: openLocalChannel,
  gameLinks(id) {
    const log = logAddresses.get(id);
    return log ? { replay: REPLAY_QUERY + log, log } : null;
  },
  drawExtras: drawLogCard,
});

// Browsers allow a service worker only over HTTPS and on loopback. The site works without one.
loadEngine()
  .then(() => navigator.serviceWorker?.register("service_worker.js", { updateViaCache: "none" }))
  .catch(() => {});
