// What the browser stores: preferences, wins and losses, and the token to resume a seat.

/** @typedef {{code: string, token: string}} SavedSeat */

/**
 * Storage can be forbidden, full or tampered with, and the game goes on without it.
 * @template T
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
function loadItem(store, key, fallback) {
  try {
    const value = JSON.parse(window[store].getItem(`arena.${key}`) ?? "null");
    return value !== null && typeof value === typeof fallback ? value : fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {unknown} value
 */
function saveItem(store, key, value) {
  try {
    window[store].setItem(`arena.${key}`, JSON.stringify(value));
  } catch {
    // It is then forgotten with the page.
  }
}

export const preferences = {
  name: "",
  hasSound: true,
  hasMusic: false,
  ...loadItem("localStorage", "preferences", {}),
};

/** @param {Partial<typeof preferences>} change */
export function setPreferences(change) {
  saveItem("localStorage", "preferences", Object.assign(preferences, change));
}

/** @param {SavedSeat} savedSeat */
export function saveSeat(savedSeat) {
  saveItem("sessionStorage", "seat", savedSeat);
  saveItem("localStorage", "seat", savedSeat);
}

/**
 * Another seat that this browser holds is left alone, and so is one that has moved to another tab.
 * @param {unknown} token
 * @param {boolean} hasMoved
 */
export function clearSeat(token, hasMoved) {
  /** @param {"localStorage" | "sessionStorage"} store */
  const clear = (store) => loadSeat(store)?.token === token && saveItem(store, "seat", null);
  clear("sessionStorage");
  if (!hasMoved) clear("localStorage");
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
export function loadSeat(store) {
  return loadItem(store, "seat", null);
}

/** @returns {[string, {wins: number, losses: number}][]} For each opponent. */
export function loadRecord() {
  const rows = loadItem(
    "localStorage",
    "record",
    /** @type {ReturnType<typeof loadRecord>} */ ([]),
  );
  return Array.isArray(rows) ? rows.filter((row) => Array.isArray(row) && row[1]) : [];
}

/**
 * @param {string} game Its id, so that a refresh does not count it twice.
 * @param {string} opponent
 * @param {boolean} isWin
 */
export function countGame(game, opponent, isWin) {
  if (loadItem("localStorage", "counted", "") === game) return;
  const scores = new Map(loadRecord());
  const { wins, losses } = scores.get(opponent) ?? { wins: 0, losses: 0 };
  scores.set(opponent, { wins: wins + Number(isWin), losses: losses + Number(!isWin) });
  saveItem("localStorage", "record", [...scores]);
  saveItem("localStorage", "counted", game);
}
