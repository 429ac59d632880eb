// What the browser keeps: a name, switches, wins and losses, and the way back to a seat.

/** @typedef {{code: string, token: string}} Ticket */

/**
 * Storage can be forbidden, full or tampered with, and the game goes on without it.
 * @template T
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {T} usual
 * @returns {T}
 */
function recall(store, key, usual) {
  try {
    const value = JSON.parse(window[store].getItem(`arena.${key}`) ?? "null");
    return value !== null && typeof value === typeof usual ? value : usual;
  } catch {
    return usual;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {unknown} value
 */
function keep(store, key, value) {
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
  ...recall("localStorage", "preferences", {}),
};

/** @param {Partial<typeof preferences>} change */
export function prefer(change) {
  keep("localStorage", "preferences", Object.assign(preferences, change));
}

/** @param {Ticket} ticket */
export function rememberSeat(ticket) {
  keep("sessionStorage", "seat", ticket);
  keep("localStorage", "seat", ticket);
}

/**
 * Another seat that this browser holds is left alone, and so is one that has moved to another tab.
 * @param {unknown} token
 * @param {boolean} hasMoved
 */
export function forgetSeat(token, hasMoved) {
  /** @param {"localStorage" | "sessionStorage"} store */
  const forget = (store) => recallSeat(store)?.token === token && keep(store, "seat", null);
  forget("sessionStorage");
  if (!hasMoved) forget("localStorage");
}

/**
 * @param {string} key Of the game and the seat.
 * @param {number[][]} ships
 */
export function rememberDraft(key, ships) {
  keep("sessionStorage", "draft", { [key]: ships });
}

/**
 * The fleet that this tab was laying out before a refresh.
 * @param {string} key
 * @returns {number[][] | undefined}
 */
export function recallDraft(key) {
  return recall("sessionStorage", "draft", /** @type {Record<string, number[][]>} */ ({}))[key];
}

/**
 * This tab's own seat is taken again at once. That of any tab is only offered, as a second tab may
 * be a second player.
 * @param {"sessionStorage" | "localStorage"} store
 * @returns {Ticket | null}
 */
export function recallSeat(store) {
  return recall(store, "seat", null);
}

/** @returns {[string, {wins: number, losses: number}][]} For each opponent. */
export function record() {
  const rows = recall("localStorage", "record", /** @type {ReturnType<typeof record>} */ ([]));
  return Array.isArray(rows) ? rows.filter((row) => Array.isArray(row) && row[1]) : [];
}

/**
 * @param {string} game Its id, so that a refresh does not count it twice.
 * @param {string} opponent
 * @param {boolean} isWin
 */
export function countGame(game, opponent, isWin) {
  if (recall("localStorage", "counted", "") === game) return;
  const scores = new Map(record());
  const { wins, losses } = scores.get(opponent) ?? { wins: 0, losses: 0 };
  scores.set(opponent, { wins: wins + Number(isWin), losses: losses + Number(!isWin) });
  keep("localStorage", "record", [...scores]);
  keep("localStorage", "counted", game);
}
