/* A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
 *
 * A cell is a row letter and a column number: A1 is top left. To debug, print to
 * stderr, or print lines that start with "#": those go into the replay.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 26 }; /* No board is larger. */

static char board[SIDE][SIDE + 1]; /* The last board shown is the one that you fire at. */
static int rows, columns;

static void place(void) {
    /* EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2".
     * "random" has the referee draw a fleet, and is legal on every map. */
    puts("random");
}

static void fire(int count) {
    /* EDIT 2: where you fire. board[row][column] is '.' if you may fire there,
     * 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land. */
    while (count > 0) {
        int row = rand() % rows, column = rand() % columns;
        if (board[row][column] == '.') {
            board[row][column] = '?'; /* Not twice in one salvo. */
            printf("%c%d%c", 'A' + row, column + 1, --count > 0 ? ' ' : '\n');
        }
    }
}

int main(void) {
    static char line[1 << 16];
    unsigned long long seed;
    int count;
    while (fgets(line, sizeof line, stdin)) {
        char word[16] = "";
        sscanf(line, "%15s", word);
        if (strcmp(word, "hello") == 0)
            puts("ready keep"); /* keep: play many games in one process. */
        else if (sscanf(line, "seed %llu", &seed) == 1)
            srand((unsigned)seed); /* The same seed then gives the same game. */
        else if (strcmp(word, "size") == 0)
            sscanf(line, "size %d %d", &rows, &columns);
        else if (strcmp(word, "place") == 0)
            place();
        else if (word[0] >= 'A' && word[0] <= 'Z' && word[1] == '\0')
            sscanf(line, "%*s %26s", board[word[0] - 'A']); /* A row: its letter, its cells. */
        else if (sscanf(line, "fire %d", &count) == 1)
            fire(count);
        fflush(stdout); /* Or the answer waits in a buffer, and the referee never sees it. */
    }
    return 0;
}
