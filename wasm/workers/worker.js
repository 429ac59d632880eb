// Runs the WebAssembly apart from the page, which so never waits for a search.

import { wasm_bindgen } from "./bindings.js";

/** @import { LocalRoom, LogFile } from "./bindings.js" */
/** @import { WorkerReport, WorkerRequest } from "./messages.js" */

/** While it computes heat, it looks for new requests this often. */
const SLICE_MS = 100;

/** @type {LocalRoom} */
let room;
/** @type {string | undefined} */
let reportedLog;
/** @type {LogFile} */
let log;
/** The last request for a game. An earlier one is dropped. */
let wanted = { hasHeat: true };

/** @param {WorkerReport} message */
function report(message) {
  postMessage(message);
}

function reportRoom() {
  const id = room.log_id();
  report({
    type: "room",
    messages: room.take_messages(),
    saved: room.save(),
    delay: room.delay(),
    log: id && id !== reportedLog ? { id, text: room.log() ?? "" } : undefined,
  });
  reportedLog = id;
}

/** @param {number} number */
async function showGame(number) {
  const request = (wanted = { hasHeat: true });
  const game = log.game(number);
  let sliceEnd = performance.now() + SLICE_MS;
  for (let done = 1; request === wanted && request.hasHeat && game.compute_heat(); done++) {
    if (performance.now() < sliceEnd) continue;
    report({ type: "progress", number, share: done / (game.moves() + 1) });
    await new Promise((resolve) => setTimeout(resolve));
    sliceEnd = performance.now() + SLICE_MS;
  }
  if (request === wanted)
    report({ type: "replay", number, page: new Blob([game.html()], { type: "text/html" }) });
  game.free();
}

/** @param {WorkerRequest} request */
async function carryOut(request) {
  switch (request.do) {
    case "start":
      return wasm_bindgen.initSync({ module: request.module });
    case "open_room":
      room = wasm_bindgen.LocalRoom.open(request.hello, request.saved);
      return reportRoom();
    case "receive":
      room.receive(request.message);
      return reportRoom();
    case "advance":
      room.advance();
      return reportRoom();
    case "open_log":
      log = wasm_bindgen.LogFile.read(await readBytes(request.file));
      return report({ type: "log", count: log.count(), damage: log.damage() });
    case "list_games": {
      const { first, count } = request;
      return report({ type: "titles", first, titles: log.titles(first, count) });
    }
    case "show_game":
      return showGame(request.number);
    case "skip_heat":
      wanted.hasHeat = false;
  }
}

/** @param {Blob} file */
async function readBytes(file) {
  const buffer = await file.arrayBuffer().catch(() => {
    throw "the browser cannot read it; it may be a folder, or have changed since it was chosen";
  });
  return new Uint8Array(buffer);
}

// What is thrown as a string is meant for people. Anything else is a lack of memory, or a bug.
onmessage = ({ data }) =>
  carryOut(data).catch((error) => {
    const text = typeof error === "string" ? error : `the browser had to stop (${error})`;
    report({ type: "failure", text });
  });
