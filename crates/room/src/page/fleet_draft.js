// A fleet that is being laid out. The server sends each piece's orientations and the space that
// it needs, and makes the final check.

/** @import { GameMap } from "./app.js" */

export class FleetDraft {
  /**
   * @param {GameMap} map
   * @param {number[][]} [ships] As they were before a refresh.
   */
  constructor(map, ships) {
    this.map = map;
    /** @type {number[][]} The cells of each ship, or none while it is in the tray. */
    this.ships = map.fleet.map(() => []);
    this.turns = map.fleet.map(() => 0);
    /** The ship that the next drop or turn is for. */
    this.held = 0;
    /** Which of its cells goes under the finger. */
    this.grip = 0;
    /** All are placed and none is picked up, so a stray tap moves nothing. */
    this.isIdle = false;
    if (ships?.length === map.fleet.length) this.setShips(ships);
    this.holdNext();
  }

  /**
   * @param {number} ship
   * @param {number | null} cell Where it is gripped, unless by its middle.
   */
  hold(ship, cell = null) {
    [this.held, this.isIdle] = [ship, false];
    this.grip =
      cell === null ? (this.map.fleet[ship].length - 1) >> 1 : this.ships[ship].indexOf(cell);
  }

  /** @param {number} cell */
  shipAt(cell) {
    return this.ships.findIndex((cells) => cells.includes(cell));
  }

  isComplete() {
    return this.ships.every((cells) => cells.length > 0);
  }

  /** @param {number} ship */
  shape(ship) {
    return this.map.fleet[ship].turns[this.turns[ship]];
  }

  /**
   * Where the held ship would lie if it were dropped on `cell`, pushed in from the edges.
   * @param {number} cell
   * @returns {number[]} None if it is too long to lie this way round.
   */
  footprint(cell) {
    const { rows, columns } = this.map;
    const shape = this.shape(this.held);
    const [top, left] = [Math.floor(cell / columns), cell % columns].map((wanted, axis) => {
      const room = [rows, columns][axis] - 1 - Math.max(...shape.map((offset) => offset[axis]));
      return Math.min(Math.max(wanted - shape[this.grip][axis], 0), room);
    });
    return top < 0 || left < 0
      ? []
      : shape.map(([row, column]) => (top + row) * columns + left + column);
  }

  /** @returns {(cell: number) => boolean} Whether the held ship may be dropped on a cell. */
  fitTest() {
    const { columns, halo, land } = this.map;
    const others = this.ships.filter((_, ship) => ship !== this.held).flat();
    const near = others.flatMap((cell) =>
      halo
        .filter(
          ([, across]) => (cell % columns) + across >= 0 && (cell % columns) + across < columns,
        )
        .map(([down, across]) => cell + down * columns + across),
    );
    const taken = new Set([...land, ...near]);
    return (cell) =>
      this.footprint(cell).length > 0 && !this.footprint(cell).some((own) => taken.has(own));
  }

  /**
   * Puts the held ship down if it may lie there, and holds the next from the tray.
   * @param {number} cell
   */
  drop(cell) {
    if (!this.fitTest()(cell)) return false;
    this.ships[this.held] = this.footprint(cell);
    this.holdNext();
    return true;
  }

  holdNext() {
    const next = this.ships.findIndex((cells) => cells.length === 0);
    if (next >= 0) this.hold(next);
    this.isIdle = next < 0;
  }

  /** Turns the held ship. If placed, it moves to the nearest spot that fits, or else to the tray. */
  turn() {
    const { rows, columns, fleet } = this.map;
    const pivot = this.ships[this.held][this.grip];
    this.turns[this.held] = (this.turns[this.held] + 1) % fleet[this.held].turns.length;
    this.isIdle = false;
    if (pivot === undefined) return;
    /** @param {number} cell */
    const distance = (cell) =>
      Math.hypot(
        Math.floor(cell / columns) - Math.floor(pivot / columns),
        (cell % columns) - (pivot % columns),
      );
    const [nearest] = [...Array(rows * columns).keys()]
      .filter(this.fitTest())
      .sort((a, b) => distance(a) - distance(b));
    this.ships[this.held] = nearest === undefined ? [] : this.footprint(nearest);
  }

  /** @param {number[][]} ships */
  setShips(ships) {
    const { columns, fleet } = this.map;
    /** @param {number[]} cells */
    const outline = (cells) => cells.map((cell) => cell - cells[0]).join();
    [this.ships, this.isIdle] = [ships, true];
    this.turns = ships.map((cells, ship) =>
      Math.max(
        0,
        fleet[ship].turns.findIndex(
          (turn) => outline(turn.map(([row, column]) => row * columns + column)) === outline(cells),
        ),
      ),
    );
  }
}
