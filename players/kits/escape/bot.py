#!/usr/bin/env python3
"""An Escape bot. It plays legally on every map; the EDIT mark is yours.

A cell is "ROW,COLUMN". To debug, print to standard error, or print lines that
start with "#": those go into the replay. Or play with `--transcripts seen`, and step
through the same game: `python3 -m pdb bot.py seen/game-1.p1.stdin`.
"""

import fileinput
import random
import sys
from collections.abc import Iterable

Move = tuple[str, str]  # From a cell, to a cell.


def choose(legal: list[Move], exits: list[str]) -> Move:
    # EDIT: which move to make. This one heads for an exit as the crow flies.
    # Beware: a side whose last piece has left without the winning score loses.
    random.shuffle(legal)
    return min(legal, key=lambda move: distance(move[1], exits))


def distance(cell: str, exits: list[str]) -> int:
    x, y = map(int, cell.split(","))
    places = [map(int, way_out.split(",")) for way_out in exits]
    return min((abs(x - row) + abs(y - column) for row, column in places), default=0)


def main(lines: Iterable[str]) -> None:
    exits: list[str] = []
    legal: list[Move] = []
    for line in lines:
        word, *fields = line.split() or [""]
        if word == "hello":
            if fields[0] != "escape":
                sys.exit("this bot plays Escape: add `--game escape`")
            print("ready keep", flush=True)  # keep: play many games in one process.
        elif word == "seed":
            random.seed(int(fields[0]))  # The same seed then gives the same game.
        elif word == "board":
            exits = []
        elif word == "exit":
            exits.append(fields[0])
        elif word == "turn":
            legal = []
        elif word == "legal":
            legal.append((fields[0], fields[1]))
        elif word == "move":
            print(*choose(legal, exits), flush=True)


if __name__ == "__main__":
    with fileinput.input() as lines:  # A transcript if one is named, or else stdin.
        main(lines)
