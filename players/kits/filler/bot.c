/* A Filler bot for both dialects. It plays legally; the EDIT mark is yours.
 * To debug, print to standard error: every line of standard output is an answer. Or play with
 * `--transcripts seen`, and step through it: `gdb --args ./bot seen/game-1.p1.stdin`. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST 1000 /* The most rows or columns. */

/* "." is free, the letters in `own` are yours, and those in `theirs` the opponent's. Any other mark
 * is a wall. */
static char board[MOST][MOST + 1];
static const char *own, *theirs;
static int rows, columns;
static struct { int down, across; } piece[MOST]; /* From the top left of its box. */
static int cells;

/* EDIT: what a legal spot costs. The cheapest is played. */
static int cost(int row, int column) {
    return abs(row - rows / 2) + abs(column - columns / 2);
}

/* Exactly one cell of the piece must cover one of yours, and the rest be free. */
static int is_legal(int row, int column) {
    int covered = 0;
    for (int i = 0; i < cells; i++) {
        int r = row + piece[i].down, c = column + piece[i].across;
        if (r < 0 || r >= rows || c < 0 || c >= columns) return 0;
        if (board[r][c] != '.' && (!strchr(own, board[r][c]) || ++covered > 1)) return 0;
    }
    return covered;
}

int main(int argc, char **argv) {
    if (argc > 1 && !freopen(argv[1], "r", stdin)) return perror(argv[1]), 1;
    char word[MOST + 1];
    int seat, first, second;
    if (scanf("$$$ exec p%d%*[^\n]", &seat) != 1) return 1;
    while (scanf("%1000s %d %d: %*s", word, &first, &second) == 3) {
        int is_42 = word[0] == 'P'; /* 42 writes the row first, and 01-edu the column. */
        const char *p1 = is_42 ? "Oo" : "@a", *p2 = is_42 ? "Xx" : "$s";
        own = seat == 1 ? p1 : p2, theirs = seat == 1 ? p2 : p1;
        rows = is_42 ? first : second, columns = is_42 ? second : first;
        for (int r = 0; r < rows; r++)
            if (scanf("%*s %1000s", board[r]) != 1) return 1;
        if (scanf(" Piece %d %d:", &first, &second) != 2) return 1;
        int height = is_42 ? first : second, width = is_42 ? second : first;
        cells = 0;
        for (int r = 0; r < height && scanf("%1000s", word) == 1; r++)
            for (int c = 0; c < width && cells < MOST; c++)
                if (word[c] != '.') piece[cells].down = r, piece[cells++].across = c;

        int found = 0, row = 0, column = 0;
        for (int r = 1 - height; r < rows; r++)
            for (int c = 1 - width; c < columns; c++)
                if (is_legal(r, c) && (!found || cost(r, c) < cost(row, column)))
                    found = 1, row = r, column = c;
        printf("%d %d\n", is_42 ? row : column, is_42 ? column : row);
        fflush(stdout);
    }
    return 0;
}
