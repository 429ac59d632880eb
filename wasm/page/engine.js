// Loads the WebAssembly once, and starts workers that run it.

/** @import { WorkerReport, WorkerRequest } from "../workers/messages.js" */

/**
 * @typedef {object} Engine A worker of its own.
 * @property {(request: WorkerRequest) => void} request
 * @property {() => void} stop It ends even a search, and nothing is heard afterwards.
 */

/** @type {Promise<{module: WebAssembly.Module, script: string}> | null} */
let engineFiles = null;

/** Its message is the name of the file. */
class DownloadError extends Error {}

/** @param {string} name */
async function fetchSiteFile(name) {
  // The page's own address for this script has the site's version.
  const contents = await fetch(name + new URL(import.meta.url).search)
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  if (!contents) throw new DownloadError(name);
  return contents;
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
  /** @param {{message?: string}} error */
  const fail = (error) => {
    const isOfNetwork = error instanceof DownloadError;
    const text = isOfNetwork
      ? `the site's ${error.message} has not loaded. Check the connection, and try again.`
      : `this browser cannot run the site's WebAssembly (${error.message ?? "it is blocked"}).`;
    hear({ type: "failure", text, isOfNetwork });
  };
  const started = loadEngine()
    .then(({ module, script }) => {
      const worker = new Worker(script);
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = fail;
      worker.postMessage({ do: "start", module });
      return worker;
    })
    .catch(fail);
  return {
    request: (request) => void started.then((worker) => worker?.postMessage(request)),
    stop() {
      isStopped = true;
      started.then((worker) => worker?.terminate());
    },
  };
}
