// The browser's side of the benchmark.

import { wasm_bindgen } from "../../workers/bindings.js";

/**
 * As `time_natively` in `main.rs`. The result takes the place of the page.
 * @param {number[]} wasm
 * @param {{hello: string, saved: string, message: string | null}[]} tasks
 */
export function timeTasks(wasm, tasks) {
  wasm_bindgen.initSync({ module: new WebAssembly.Module(new Uint8Array(wasm)) });
  let milliseconds = 0;
  const answers = tasks.flatMap(({ hello, saved, message }) => {
    const room = wasm_bindgen.LocalRoom.open(hello, saved);
    const started = performance.now();
    if (message) room.receive(message);
    while (!message && room.delay() !== undefined) room.advance();
    milliseconds += performance.now() - started;
    return [room.take_messages().pop(), room.log()].filter(Boolean);
  });
  document.body.textContent = JSON.stringify({ milliseconds, answers });
}
