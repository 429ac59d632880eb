// The data in a replay page, as `page_data.rs` writes it. Only the type checker reads this file.

/**
 * @template [Detail=any]
 * @typedef {object} Frame
 * @property {{spans: [string, string][], viewers: number[]}[]} lines
 * @property {string | null} rating
 * @property {number[]} progress
 * @property {number[] | null} expected
 * @property {Detail} detail
 */

/**
 * @template [Detail=any], [FrameDetail=any]
 * @typedef {object} PageData
 * @property {{name: string, move_word: string, has_secrets: boolean, jump_targets: JumpTarget[]}} info
 * @property {string} title
 * @property {string[]} players
 * @property {string | null} summary
 * @property {Record<string, number[]>} jump_positions
 * @property {{label: string, max: number}} chart
 * @property {boolean} has_heat
 * @property {{columns: string[], rows: string[][], worst: [number, string][][], explanation: string} | null} table
 * @property {Frame<FrameDetail>[]} frames
 * @property {Detail} detail
 */

/**
 * @typedef {object} Page
 * @property {[number, PageData][]} games Each with its number in the log.
 * @property {number | null} at
 * @property {ViewOptions} view
 * @property {string | null} caveat
 * @property {string | null} contents
 * @property {ListedGame[]} list
 */

/** @typedef {{key: string, name: string, heat: string | null}} JumpTarget */
/** @typedef {{players: string, result: string, moves: number, faults: number}} ListedGame */
/** @typedef {{seat: number | null, heat: string}} ViewOptions */
/** @typedef {{boards: Element[], legend: (Node | string)[]}} Drawing */

export {};
