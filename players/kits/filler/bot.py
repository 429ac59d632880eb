#!/usr/bin/env python3
"""A Filler bot for both dialects. It plays legally; the EDIT mark is yours.

To debug, print to standard error: every line of standard output is an answer. Or play
with `--transcripts seen`, and step through the same game:
`python3 -m pdb bot.py seen/game-1.p1.stdin`.
"""

import fileinput
from collections.abc import Iterator

Cell = tuple[int, int]  # A row and a column, from 0.

# Those of p1 and of p2, by the word before a board. 42 says "Plateau".
LETTERS = {"Plateau": ("Oo", "Xx"), "Anfield": ("@a", "$s")}


def choose(spots: list[Cell], board: list[str], piece: list[Cell], own: str) -> Cell:
    # EDIT: which of the legal spots to take. A spot is the top left of the piece's box.
    # In board[row][column], "." is free and the letters in `own` are yours. Any other
    # mark is the opponent's (see LETTERS), or else a wall.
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
    is_p2, own = next(lines, "").startswith("$$$ exec p2"), ""
    board: list[str] = []
    is_42 = True  # 42 writes the row first, and 01-edu the column.
    for line in lines:
        word, *fields = line.split()
        if word in LETTERS:
            board, is_42, own = [], word == "Plateau", LETTERS[word][is_p2]
        elif word == "Piece":
            height = int(fields[not is_42].rstrip(":"))
            rows = [next(lines).strip() for _ in range(height)]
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
