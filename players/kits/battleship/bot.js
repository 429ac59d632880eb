#!/usr/bin/env node
// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// To debug, use console.error, or print lines that start with "#": those go into the replay. Or
// play with `--transcripts seen`, and step through it: `node inspect bot.js seen/game-1.p1.stdin`.

/** @typedef {[number, number]} Cell A row and a column, from 0. A1, top left, is [0, 0]. */
/** @typedef {{name: string, length: number, shape: string}} Ship "SSS", or bent: "SS/S.". */
/** @typedef {{seat: string, cell: Cell, outcome: string, ship: string}} Result */

class Game {
  rows = 0;
  columns = 0;
  touching = "yes"; // Whether ships may touch: "yes", "corners" or "no".
  /** @type {Cell[]} */ land = [];
  /** @type {Ship[]} */ ships = [];
  enemy = ""; // The seat that you fire at.
  /** @type {string[]} */ board = []; // The enemy's.
  /** @type {Ship[]} */ afloat = []; // The enemy's.
  /** @type {Result[]} */ results = []; // In order: "miss", "hit" or "sunk", and any ship's name.
  /** @param {Cell[][]} revealed These opponents' fleets in earlier games. */
  constructor(revealed) {
    this.revealed = revealed;
  }
}

/** @type {(game: Game) => string} */
function place(game) {
  // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
  // random spots, ship by ship. "random" leaves it to the referee: always legal.
  const gap = game.touching === "yes" ? 0 : 1;
  const taken = game.land.map(name);
  /** @type {string[]} */ const fleet = [];
  for (let tries = 0; tries < 1000; tries++) {
    const { length, shape } = game.ships[fleet.length];
    const [top, left] = [below(game.rows), below(game.columns)];
    const [bottom, right] = below(2) ? [top + length - 1, left] : [top, left + length - 1];
    const fits = !shape.includes("/") && bottom < game.rows && right < game.columns;
    if (fits && !rectangle(top, left, bottom, right).some((cell) => taken.includes(name(cell)))) {
      taken.push(...rectangle(top - gap, left - gap, bottom + gap, right + gap).map(name));
      fleet.push(`${name([top, left])}-${name([bottom, right])}`);
      if (fleet.length === game.ships.length) return fleet.join(" ");
    }
  }
  return "random"; // A ship is bent, or there is too little room.
}

/** @type {(game: Game, count: number) => Cell[]} */
function fire(game, count) {
  // EDIT 2: where you fire. game.board[row][column] is "." if you may fire there,
  // "o" for a miss, "x" for a hit, "*" for a sunk ship and "^" for land.
  const cells = rectangle(0, 0, game.rows - 1, game.columns - 1);
  const targets = cells.filter(([row, column]) => game.board[row][column] === ".");
  return Array.from({ length: count }, () => targets.splice(below(targets.length), 1)[0]);
}

/** @type {(top: number, left: number, bottom: number, right: number) => Cell[]} */
function rectangle(top, left, bottom, right) {
  /** @type {Cell[]} */ const cells = [];
  for (let r = top; r <= bottom; r++) for (let c = left; c <= right; c++) cells.push([r, c]);
  return cells;
}

/** @type {(cell: Cell) => string} */
function name([row, column]) {
  return String.fromCharCode(65 + row) + (column + 1);
}

/** The cells before any KEY=VALUE field. "A1-A3" is three. @type {(line: string) => Cell[]} */
function cellsIn(line) {
  const spans = [...line.split("=")[0].matchAll(/([A-Z])(\d+)(?:-([A-Z])(\d+))?/g)];
  return spans.flatMap(([, top, left, bottom = top, right = left]) =>
    rectangle(top.charCodeAt(0) - 65, +left - 1, bottom.charCodeAt(0) - 65, +right - 1),
  );
}

let seed = 0n; // Math.random takes no seed, so it could not play the same game again.

/** A random number from 0 to limit - 1. @type {(limit: number) => number} */
function below(limit) {
  seed = BigInt.asUintN(64, seed * 6364136223846793005n + 1442695040888963407n);
  return Number(seed >> 33n) % limit;
}

async function main() {
  const [fs, readline] = [await import("node:fs"), await import("node:readline")];
  const input = process.argv[2] ? fs.createReadStream(process.argv[2]) : process.stdin;
  let game = new Game([]);
  for await (const line of readline.createInterface({ input })) {
    const [word, ...fields] = line.split(" ");
    const value = (/** @type {string} */ key) => line.split(` ${key}=`)[1]?.split(" ")[0] ?? "";
    // keep: play many games in one process. Game 1 is against new opponents.
    if (word === "hello") console.log("ready keep");
    else if (word === "game") game = new Game(fields[0] === "1" ? [] : game.revealed);
    else if (word === "seed") seed = BigInt(fields[0]);
    else if (word === "size") [game.rows, game.columns] = fields.map(Number);
    else if (word === "rule" && fields[0] === "touching") game.touching = fields[1];
    else if (word === "land") game.land = cellsIn(line);
    else if (word === "place") console.log(place(game));
    else if (word === "fire") console.log(fire(game, Number(fields[0])).map(name).join(" "));
    else if (word === "reveal") game.revealed.push(cellsIn(line));
    else if (word === "ship") {
      game.ships.push({ name: fields[0], length: Number(fields[1]), shape: fields[2] });
    } else if (word === "result") {
      const [seat, , outcome] = fields;
      game.results.push({ seat, cell: cellsIn(line)[0], outcome, ship: value("ship") });
    } else if (word === "enemy") {
      [game.enemy, game.board] = [fields[0], []]; // The last one shown is the one that you fire at.
      game.afloat = game.ships.filter((ship) => value("afloat").split(",").includes(ship.name));
    } else if (word.length === 1) game.board.push(fields[0]); // A row: its letter, then its cells.
  }
}

main();
