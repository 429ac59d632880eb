// The browser's side of the benchmark.

import { wasm_bindgen } from "../../workers/bindings.js";

/** @typedef {{hello: string, saved: string, message: string | null}} Task */

/**
 * The result takes the place of the page.
 * @param {number[]} wasm
 * @param {Task[]} tasks
 * @param {number} count
 */
export function timeRounds(wasm, tasks, count) {
  wasm_bindgen.initSync({ module: new WebAssembly.Module(new Uint8Array(wasm)) });
  const rounds = Array.from({ length: count }, () => tasks.map(timeTask));
  document.body.textContent = JSON.stringify(rounds);
}

/**
 * As `time_task` in `main.rs`.
 * @param {Task} task
 */
function timeTask({ hello, saved, message }) {
  const room = wasm_bindgen.LocalRoom.open(hello, saved);
  const started = performance.now();
  if (message) room.receive(message);
  while (!message && room.delay() !== undefined) room.advance();
  const milliseconds = performance.now() - started;
  const answers = [room.take_messages().pop(), room.log()].filter(Boolean);
  room.free();
  return { milliseconds, answers };
}
