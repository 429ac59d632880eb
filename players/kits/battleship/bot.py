#!/usr/bin/env python3
"""A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.

A cell is a row letter and a column number: A1 is top left. To debug, print to
standard error, or print lines that start with "#": those go into the replay.
"""

import random
import sys


def place() -> str:
    # EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2".
    # "random" has the referee draw a fleet, and is legal on every map.
    return "random"


def fire(board: list[str], count: int) -> list[str]:
    # EDIT 2: where you fire. board[row][column] is "." if you may fire there,
    # "o" for a miss, "x" for a hit, "*" for a sunk ship and "^" for land.
    targets = [
        cell(row, column)
        for row, marks in enumerate(board)
        for column, mark in enumerate(marks)
        if mark == "."
    ]
    return random.sample(targets, count)


def cell(row: int, column: int) -> str:
    return f"{chr(ord('A') + row)}{column + 1}"


def main() -> None:
    board: list[str] = []  # The last board shown is the one that you fire at.
    for line in sys.stdin:
        word, *fields = line.split() or [""]
        if word == "hello":
            print("ready keep", flush=True)  # keep: play many games in one process.
        elif word == "seed":
            random.seed(int(fields[0]))  # The same seed then gives the same game.
        elif word == "place":
            print(place(), flush=True)
        elif word == "enemy":
            board = []
        elif len(word) == 1:  # A row of a board: its letter, then its cells.
            board.append(fields[0])
        elif word == "fire":
            print(*fire(board, int(fields[0])), flush=True)


if __name__ == "__main__":
    main()
