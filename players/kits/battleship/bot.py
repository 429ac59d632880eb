#!/usr/bin/env python3
"""A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.

To debug, print to standard error, or print lines that start with "#": those go into
the replay. Or play with `--transcripts seen`, and step through the same game:
`python3 -m pdb bot.py seen/game-1.p1.stdin`.
"""

import fileinput
import random
import re
from collections.abc import Iterable
from typing import NamedTuple

Cell = tuple[int, int]  # A row and a column, from 0. A1, top left, is (0, 0).


class Ship(NamedTuple):
    name: str
    length: int
    shape: str  # "SSS" is straight, and "SS/S." is bent.


class Result(NamedTuple):
    seat: str
    cell: Cell
    outcome: str  # "miss", "hit" or "sunk".
    ship: str  # Its name, or "" if you were not told.


class Game:
    def __init__(self, revealed: list[list[Cell]]) -> None:
        self.rows = self.columns = 0
        self.touching = "yes"  # Whether ships may touch: "yes", "corners" or "no".
        self.land: list[Cell] = []
        self.ships: list[Ship] = []
        self.enemy = ""  # The seat that you fire at.
        self.board: list[str] = []  # The enemy's.
        self.afloat: list[Ship] = []  # The enemy's.
        self.results: list[Result] = []  # Of your shots, in order.
        self.revealed = revealed  # These opponents' fleets in earlier games.


def place(game: Game) -> str:
    # EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
    # random spots, ship by ship. "random" leaves it to the referee: always legal.
    gap = 0 if game.touching == "yes" else 1
    taken = set(game.land)
    fleet: list[str] = []
    for _ in range(1000):
        ship = game.ships[len(fleet)]
        top, left = random.randrange(game.rows), random.randrange(game.columns)
        down, across = random.choice([(ship.length - 1, 0), (0, ship.length - 1)])
        bottom, right = top + down, left + across
        fits = "/" not in ship.shape and bottom < game.rows and right < game.columns
        if fits and taken.isdisjoint(rectangle(top, left, bottom, right)):
            taken.update(rectangle(top - gap, left - gap, bottom + gap, right + gap))
            fleet.append(f"{name((top, left))}-{name((bottom, right))}")
            if len(fleet) == len(game.ships):
                return " ".join(fleet)
    return "random"  # A ship is bent, or there is too little room.


def fire(game: Game, count: int) -> list[Cell]:
    # EDIT 2: where you fire. game.board[row][column] is "." if you may fire there,
    # "o" for a miss, "x" for a hit, "*" for a sunk ship and "^" for land.
    cells = rectangle(0, 0, game.rows - 1, game.columns - 1)
    targets = [(row, column) for row, column in cells if game.board[row][column] == "."]
    return random.sample(targets, count)


def rectangle(top: int, left: int, bottom: int, right: int) -> list[Cell]:
    return [(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)]


def name(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


def cells_in(line: str) -> list[Cell]:
    """The cells before any KEY=VALUE field. "A1-A3" is three."""
    cells: list[Cell] = []
    for span in re.findall(r"[A-Z][-A-Z\d]+", line.split("=")[0]):
        ends = [(ord(end[0]) - ord("A"), int(end[1:]) - 1) for end in span.split("-")]
        cells += rectangle(*ends[0], *ends[-1])
    return cells


def main(lines: Iterable[str]) -> None:
    game = Game([])
    for line in lines:
        word, *fields = line.split() or [""]
        values = dict(field.split("=", 1) for field in fields if "=" in field)
        if word == "hello":
            print("ready keep", flush=True)  # keep: play many games in one process.
        elif word == "game":  # Game 1 is against new opponents.
            game = Game([] if fields[0] == "1" else game.revealed)
        elif word == "seed":
            random.seed(int(fields[0]))  # The same seed then gives the same game.
        elif word == "size":
            game.rows, game.columns = int(fields[0]), int(fields[1])
        elif word == "rule" and fields[0] == "touching":
            game.touching = fields[1]
        elif word == "ship":
            game.ships.append(Ship(fields[0], int(fields[1]), fields[2]))
        elif word == "land":
            game.land = cells_in(line)
        elif word == "place":
            print(place(game), flush=True)
        elif word == "result":
            cell, ship = cells_in(line)[0], values.get("ship", "")
            game.results.append(Result(fields[0], cell, fields[2], ship))
        elif word == "enemy":  # The last one shown is the one that you fire at.
            game.enemy, game.board = fields[0], []
            names = values["afloat"].split(",")
            game.afloat = [ship for ship in game.ships if ship.name in names]
        elif len(word) == 1:  # A row of a board: its letter, then its cells.
            game.board.append(fields[0])
        elif word == "fire":
            print(*map(name, fire(game, int(fields[0]))), flush=True)
        elif word == "reveal":
            game.revealed.append(cells_in(line))


if __name__ == "__main__":
    with fileinput.input() as lines:  # A transcript if one is named, or else stdin.
        main(lines)
