/* A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
 *
 * To debug, print to stderr, or print lines that start with "#": those go into the replay. Or
 * play with `--transcripts seen`, and step through it: `gdb --args ./bot seen/game-1.p1.stdin`.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 26, AREA = SIDE * SIDE, WORD = 64 }; /* No board is larger, and no name longer. */

typedef struct { int row, column; } Cell; /* From 0. A1, top left, is {0, 0}. */
typedef struct { Cell at[AREA]; int count; } Cells;
/* The shape "SSS" is straight, and "SS/S." is bent. */
typedef struct { char name[WORD]; int length; char shape[AREA + SIDE]; } Ship;
/* The outcome is "miss", "hit" or "sunk". The ship is a name, or "" if you were not told. */
typedef struct { char seat[WORD]; Cell cell; char outcome[WORD], ship[WORD]; } Result;

static struct {
    int rows, columns, ship_count, afloat_count, result_count, revealed_count;
    char touching[WORD]; /* Whether ships may touch: "yes", "corners" or "no". */
    Cells land;
    Ship ships[AREA];
    char enemy[WORD];           /* The seat that you fire at. */
    char board[SIDE][SIDE + 1]; /* The enemy's. */
    const Ship *afloat[AREA];   /* The enemy's. */
    Result results[3 * AREA];   /* Of your shots, in order. */
    Cells *revealed;            /* These opponents' fleets in earlier games. */
} game;

static void add_rectangle(Cells *cells, int top, int left, int bottom, int right) {
    for (int r = top; r <= bottom; r++)
        for (int c = left; c <= right; c++) cells->at[cells->count++] = (Cell){r, c};
}

static int overlaps(const Cells *cells, int top, int left, int bottom, int right) {
    for (const Cell *c = cells->at; c < cells->at + cells->count; c++)
        if (c->row >= top && c->row <= bottom && c->column >= left && c->column <= right) return 1;
    return 0;
}

static void place(void) {
    /* EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
     * random spots, ship by ship. "random" leaves it to the referee: always legal. */
    int gap = strcmp(game.touching, "yes") == 0 ? 0 : 1, placed = 0;
    char fleet[8 * AREA + 1], *end = fleet;
    Cells taken = {.count = 0};
    for (int tries = 0; tries < 1000 && placed < game.ship_count; tries++) {
        const Ship *ship = &game.ships[placed];
        int top = rand() % game.rows, left = rand() % game.columns;
        int down = rand() % 2 ? ship->length - 1 : 0, across = ship->length - 1 - down;
        int bottom = top + down, right = left + across;
        int fits = !strchr(ship->shape, '/') && bottom < game.rows && right < game.columns;
        if (fits && !overlaps(&game.land, top, left, bottom, right) &&
            !overlaps(&taken, top - gap, left - gap, bottom + gap, right + gap)) {
            add_rectangle(&taken, top, left, bottom, right);
            end += sprintf(end, "%c%d-%c%d ", 'A' + top, left + 1, 'A' + bottom, right + 1);
            placed++;
        }
    }
    puts(placed == game.ship_count ? fleet : "random"); /* A ship may be bent, or room short. */
}

static void fire(int count) {
    /* EDIT 2: where you fire. game.board[row][column] is '.' if you may fire there,
     * 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land. */
    while (count > 0) {
        int row = rand() % game.rows, column = rand() % game.columns;
        if (game.board[row][column] == '.') {
            game.board[row][column] = '?'; /* Not twice in one salvo. */
            printf("%c%d%c", 'A' + row, column + 1, --count > 0 ? ' ' : '\n');
        }
    }
}

/* The cells before any KEY=VALUE field. "A1-A3" is three. */
static Cells cells_in(const char *line) {
    Cells cells = {.count = 0};
    for (const char *at = line; (at = strpbrk(at, " ,=")) && *at++ != '=';) {
        char top, bottom;
        int left, right, found = sscanf(at, "%c%d-%c%d", &top, &left, &bottom, &right);
        if (found < 2 || top < 'A' || top > 'Z') continue;
        if (found < 4) bottom = top, right = left;
        add_rectangle(&cells, top - 'A', left - 1, bottom - 'A', right - 1);
    }
    return cells;
}

int main(int argc, char **argv) {
    if (argc > 1 && !freopen(argv[1], "r", stdin)) return perror(argv[1]), 1;
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        char word[WORD] = "", first[WORD] = "", *value;
        sscanf(line, "%63s %63s", word, first);
        if (strcmp(word, "hello") == 0) {
            puts("ready keep"); /* keep: play many games in one process. */
        } else if (strcmp(word, "game") == 0) {
            game.land.count = game.ship_count = game.afloat_count = game.result_count = 0;
            if (atoi(first) == 1) game.revealed_count = 0; /* The opponents are new. */
        } else if (strcmp(word, "seed") == 0) {
            srand((unsigned)atoll(first)); /* The same seed then gives the same game. */
        } else if (strcmp(word, "size") == 0) {
            sscanf(line, "size %d %d", &game.rows, &game.columns);
        } else if (strcmp(word, "rule") == 0) {
            sscanf(line, "rule touching %63s", game.touching);
        } else if (strcmp(word, "ship") == 0) {
            Ship *ship = &game.ships[game.ship_count++];
            sscanf(line, "ship %63s %d %701s", ship->name, &ship->length, ship->shape);
        } else if (strcmp(word, "land") == 0) {
            game.land = cells_in(line);
        } else if (strcmp(word, "place") == 0) {
            place();
        } else if (strcmp(word, "result") == 0) {
            Result result = {.cell = cells_in(line).at[0]};
            sscanf(line, "result %63s %*s %63s", result.seat, result.outcome);
            if ((value = strstr(line, " ship="))) sscanf(value, " ship=%63s", result.ship);
            game.results[game.result_count++] = result;
        } else if (strcmp(word, "enemy") == 0) { /* The last one shown is the one you fire at. */
            strcpy(game.enemy, first);
            game.afloat_count = 0;
            value = strtok(strstr(line, " afloat=") + strlen(" afloat="), " \r\n");
            for (char *name = strtok(value, ","); name; name = strtok(NULL, ","))
                for (const Ship *ship = game.ships; ship < game.ships + game.ship_count; ship++)
                    if (strcmp(ship->name, name) == 0) game.afloat[game.afloat_count++] = ship;
        } else if (word[0] >= 'A' && word[0] <= 'Z' && word[1] == '\0') {
            sscanf(first, "%26s", game.board[word[0] - 'A']); /* A row: its letter, its cells. */
        } else if (strcmp(word, "fire") == 0) {
            fire(atoi(first));
        } else if (strcmp(word, "reveal") == 0) {
            game.revealed = realloc(game.revealed, (game.revealed_count + 1) * sizeof(Cells));
            if (!game.revealed) return perror("reveal"), 1;
            game.revealed[game.revealed_count++] = cells_in(line);
        }
        fflush(stdout); /* Or the answer waits in a buffer, and the referee never sees it. */
    }
    return 0;
}
