// Keeps one version of the site for use offline.
//
// A browser installs a new version beside it, and uses that once the site's last tab is closed.
// So no game is resumed by another version than the one that has saved it.

import { SITE } from "./bindings.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// All of a host's sites share their caches, and it may have this one under several paths.
const CACHE_PREFIX = `battleship-arena ${scope} `;
const CACHE = CACHE_PREFIX + SITE.version;
const INDEX = "index.html";

/** It fails unless every file is of this version. The browser tries again at the next visit. */
async function install() {
  const cache = await caches.open(CACHE);
  const store = async (/** @type {string} */ name) => {
    // Some hosts add to a page.
    const integrity = name === INDEX ? "" : SITE.hashes[name];
    const response = await fetch(`${name}?v=${SITE.version}`, { integrity, cache: "no-cache" });
    if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
    // A copy, as a response that was redirected cannot be shown as a page.
    await cache.put(name, new Response(response.body, response));
  };
  await Promise.all(Object.keys(SITE.hashes).map(store));
}

async function deleteOtherVersions() {
  const names = await caches.keys();
  const others = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.split(/[?#]/)[0].slice(scope.length) || INDEX;
  if (!request.url.startsWith(scope) || !Object.hasOwn(SITE.hashes, name)) return;
  const cached = caches.match(name, { cacheName: CACHE });
  event.respondWith(cached.then((response) => response ?? fetch(request)));
});
