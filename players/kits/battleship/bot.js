#!/usr/bin/env node
// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// A cell is a row letter and a column number: A1 is top left. To debug, use
// console.error, or print lines that start with "#": those go into the replay.

/** @returns {string} */
function place() {
  // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2".
  // "random" has the referee draw a fleet, and is legal on every map.
  return "random";
}

/** @type {(board: string[], count: number) => string[]} */
function fire(board, count) {
  // EDIT 2: where you fire. board[row][column] is "." if you may fire there,
  // "o" for a miss, "x" for a hit, "*" for a sunk ship and "^" for land.
  const targets = board.flatMap((marks, row) =>
    [...marks].flatMap((mark, column) => (mark === "." ? [cell(row, column)] : [])),
  );
  return Array.from({ length: count }, () => targets.splice(below(targets.length), 1)[0]);
}

/** @type {(row: number, column: number) => string} */
function cell(row, column) {
  return String.fromCharCode(65 + row) + (column + 1);
}

let state = 0n; // Math.random takes no seed, so it could not play the same game again.

/** A random number from 0 to limit - 1. @type {(limit: number) => number} */
function below(limit) {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return Number(state >> 33n) % limit;
}

async function main() {
  const { createInterface } = await import("node:readline");
  /** @type {string[]} The last board shown is the one that you fire at. */
  let board = [];
  for await (const line of createInterface({ input: process.stdin })) {
    const [word, ...fields] = line.split(" ");
    if (word === "hello") console.log("ready keep"); // keep: play many games in one process.
    else if (word === "seed") state = BigInt(fields[0]);
    else if (word === "place") console.log(place());
    else if (word === "enemy") board = [];
    else if (word.length === 1) board.push(fields[0]); // A row: its letter, then its cells.
    else if (word === "fire") console.log(fire(board, Number(fields[0])).join(" "));
  }
}

main();
