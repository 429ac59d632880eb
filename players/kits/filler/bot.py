#!/usr/bin/env python3
"""A Filler bot for both dialects. It plays legally; the EDIT mark is yours.

To debug, print to standard error: every line of standard output is an answer. Or play
with `--transcripts seen`, and step through the same game:
`python3 -m pdb bot.py seen/game-1.p1.stdin`.
"""

import fileinput
from collections.abc import Iterator

Cell = tuple[int, int]  # A row and a column, from 0.


def choose(spots: list[Cell], board: list[str], piece: list[Cell], own: str) -> Cell:
    # EDIT: which of the legal spots to take. A spot is the top left of the piece's box.
    # In board[row][column], "." is free and the letters in `own` are yours.
    middle = (len(board) // 2, len(board[0]) // 2)
    return min(spots, key=lambda at: abs(at[0] - middle[0]) + abs(at[1] - middle[1]))


def legal_spots(board: list[str], piece: list[Cell], own: str) -> list[Cell]:
    """Exactly one cell of the piece must cover one of yours, and the rest be free."""
    cells = {(r, c): mark for r, row in enumerate(board) for c, mark in enumerate(row)}
    mine = [cell for cell, mark in cells.items() if mark in own]
    spots = sorted({(r - down, c - across) for r, c in mine for down, across in piece})
    return [
        (r, c)
        for r, c in spots
        if sum(cells.get((r + down, c + across)) == "." for down, across in piece)
        == len(piece) - 1
    ]


def main(lines: Iterator[str]) -> None:
    own = "Oo@a" if next(lines, "").startswith("$$$ exec p1") else "Xx$s"
    board: list[str] = []
    is_42 = True  # 42 writes the row first, and 01-edu the column.
    for line in lines:
        word, *fields = line.replace(":", "").split()
        if word in ("Plateau", "Anfield"):
            board, is_42 = [], word == "Plateau"
        elif word == "Piece":
            rows = [next(lines).strip() for _ in range(int(fields[not is_42]))]
            piece = [
                (r, c)
                for r, row in enumerate(rows)
                for c, mark in enumerate(row)
                if mark != "."
            ]
            spots = legal_spots(board, piece, own)
            r, c = choose(spots, board, piece, own) if spots else (0, 0)
            print(*((r, c) if is_42 else (c, r)), flush=True)
        elif fields:  # A row of the board: its number, then its cells.
            board.append(fields[0])


if __name__ == "__main__":
    with fileinput.input() as lines:  # A transcript if one is named, or else stdin.
        main(lines)
