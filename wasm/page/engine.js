// Loads the WebAssembly once, and starts workers that run it.

/** @import { WorkerReport, WorkerRequest } from "../workers/messages.js" */

/**
 * @typedef {object} Engine A worker of its own.
 * @property {(request: WorkerRequest) => void} request
 * @property {() => void} stop It ends even a search, and nothing is heard afterwards.
 */

/** @type {Promise<{module: WebAssembly.Module, script: string}> | null} */
let engineFiles = null;

/** @param {string} name */
async function fetchSiteFile(name) {
  // The page's own address for this script has the site's version.
  const response = await fetch(name + new URL(import.meta.url).search);
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** Both files stay in memory, so a page that has loaded needs neither the network nor a cache. */
export function loadEngine() {
  engineFiles ??= (async () => {
    const [wasm, script] = await Promise.all(["arena.wasm", "worker.js"].map(fetchSiteFile));
    return {
      // Not `compileStreaming`, which refuses the MIME type that many hosts send.
      module: await WebAssembly.compile(wasm),
      script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    };
  })();
  engineFiles.catch(() => (engineFiles = null));
  return engineFiles;
}

/**
 * @param {(report: WorkerReport) => void} onReport
 * @returns {Engine}
 */
export function startEngine(onReport) {
  let isStopped = false;
  /** @param {WorkerReport} report */
  const hear = (report) => isStopped || onReport(report);
  /** @param {string} cause */
  const fail = (cause) =>
    hear({
      type: "failure",
      text: `the site has not loaded (${cause}). Check the connection, and try again.`,
    });
  const started = loadEngine()
    .then(({ module, script }) => {
      const worker = new Worker(script);
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = ({ message }) => fail(message ?? "its worker did not start");
      worker.postMessage({ do: "start", module });
      return worker;
    })
    .catch(({ message }) => void fail(message));
  return {
    request: (request) => void started.then((worker) => worker?.postMessage(request)),
    stop() {
      isStopped = true;
      started.then((worker) => worker?.terminate());
    },
  };
}
