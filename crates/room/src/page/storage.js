// What the browser stores: preferences, a half-laid fleet, and the token to resume a seat.

/** @typedef {{code: string, token: string}} SavedSeat */

/**
 * Storage can be forbidden, full or tampered with, and the game goes on without it.
 * @template T
 * @param {"localStorage" | "sessionStorage"} store
 * @param {(storage: Storage) => T} use
 */
function withStore(store, use) {
  try {
    return use(window[store]);
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function loadItem(store, key, fallback) {
  const value = withStore(store, (storage) => JSON.parse(`${storage.getItem(`arena.${key}`)}`));
  return value !== null && typeof value === typeof fallback ? value : fallback;
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {unknown} value
 */
export function saveItem(store, key, value) {
  withStore(store, (storage) => storage.setItem(`arena.${key}`, JSON.stringify(value)));
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 */
export function removeItem(store, key) {
  withStore(store, (storage) => storage.removeItem(`arena.${key}`));
}

/**
 * The objects in the local storage whose keys begin with `prefix`.
 * @template T
 * @param {string} prefix
 * @returns {T[]}
 */
export function loadItems(prefix) {
  return (withStore("localStorage", Object.keys) ?? [])
    .filter((key) => key.startsWith(`arena.${prefix}`))
    .flatMap((key) => loadItem("localStorage", key.slice("arena.".length), null) ?? []);
}

export const preferences = { name: "", hasSound: true, hasMusic: false };

/** Another tab may have changed them. */
export function reloadPreferences() {
  return Object.assign(preferences, loadItem("localStorage", "preferences", {}));
}

/** @param {Partial<typeof preferences>} change */
export function setPreferences(change) {
  saveItem("localStorage", "preferences", Object.assign(reloadPreferences(), change));
}

/** The same until a join has been answered, so that a second try cannot take a second seat. */
export function joinKey() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  const fresh = Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
  const key = loadItem("sessionStorage", "join", fresh);
  saveItem("sessionStorage", "join", key);
  return key;
}

export function clearJoinKey() {
  removeItem("sessionStorage", "join");
}

/** @param {SavedSeat} savedSeat */
export function saveSeat(savedSeat) {
  saveItem("sessionStorage", "seat", savedSeat);
  saveItem("localStorage", "seat", savedSeat);
  // For its join link, when a later room has become the latest.
  saveItem("localStorage", `seat.${savedSeat.code}`, savedSeat);
}

/**
 * Another seat that this browser holds is left alone, and so is one that has moved to another tab.
 * @param {SavedSeat} savedSeat
 * @param {boolean} hasMoved
 */
export function clearSeat({ code, token }, hasMoved) {
  /** @type {(store: "localStorage" | "sessionStorage", key: string) => unknown} */
  const clear = (store, key) => loadSeat(store, key)?.token === token && removeItem(store, key);
  clear("sessionStorage", "seat");
  if (!hasMoved) ["seat", `seat.${code}`].forEach((key) => clear("localStorage", key));
}

/**
 * @param {string} key Of the game and the seat.
 * @param {number[][]} ships
 */
export function saveDraft(key, ships) {
  saveItem("sessionStorage", "draft", { [key]: ships });
}

/**
 * The fleet that this tab was laying out before a refresh.
 * @param {string} key
 * @returns {number[][] | undefined}
 */
export function loadDraft(key) {
  return loadItem("sessionStorage", "draft", /** @type {Record<string, number[][]>} */ ({}))[key];
}

/**
 * This tab's own seat is resumed at once. That of another tab is only offered, as a second tab may
 * be a second player.
 * @param {"sessionStorage" | "localStorage"} store
 * @returns {SavedSeat | null}
 */
export function loadSeat(store, key = "seat") {
  return loadItem(store, key, null);
}
