// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// To debug, print to std::cerr, or print lines that start with "#": those go into the replay. Or
// play with `--transcripts seen`, and step through it: `gdb --args ./bot seen/game-1.p1.stdin`.

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using std::string, std::vector;

struct Cell { int row, column; }; // From 0. A1, top left, is {0, 0}.
struct Ship { string name; int length; string shape; }; // "SSS" is straight, and "SS/S." is bent.
// The outcome is "miss", "hit" or "sunk". The ship is a name, or "" if you were not told.
struct Result { string seat; Cell cell; string outcome, ship; };

struct Game {
    int rows = 0, columns = 0;
    string touching; // Whether ships may touch: "yes", "corners" or "no".
    vector<Cell> land;
    vector<Ship> ships;
    string enemy;                  // The seat that you fire at.
    vector<string> board;          // The enemy's.
    vector<Ship> afloat;           // The enemy's.
    vector<Result> results;        // Of your shots, in order.
    vector<vector<Cell>> revealed; // These opponents' fleets in earlier games.
};

std::mt19937_64 generator; // Seeded by the referee, so that the same seed gives the same game.

vector<Cell> rectangle(int top, int left, int bottom, int right) {
    vector<Cell> cells;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++) cells.push_back({row, column});
    return cells;
}

string name(Cell cell) { return char('A' + cell.row) + std::to_string(cell.column + 1); }

string place(const Game& game) {
    // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
    // random spots, ship by ship. "random" leaves it to the referee: always legal.
    int gap = game.touching == "yes" ? 0 : 1;
    vector<Cell> taken = game.land;
    string fleet;
    auto ship = game.ships.begin();
    for (int tries = 0; tries < 1000; tries++) {
        int top = generator() % game.rows, left = generator() % game.columns;
        int down = generator() % 2 ? ship->length - 1 : 0, across = ship->length - 1 - down;
        int bottom = top + down, right = left + across;
        bool fits = ship->shape.find('/') == string::npos;
        for (auto [row, column] : taken)
            if (row >= top && row <= bottom && column >= left && column <= right) fits = false;
        if (fits && bottom < game.rows && right < game.columns) {
            for (Cell cell : rectangle(top - gap, left - gap, bottom + gap, right + gap))
                taken.push_back(cell);
            fleet += name({top, left}) + "-" + name({bottom, right}) + " ";
            if (++ship == game.ships.end()) return fleet;
        }
    }
    return "random"; // A ship is bent, or there is too little room.
}

vector<Cell> fire(const Game& game, int count) {
    // EDIT 2: where you fire. game.board[row][column] is '.' if you may fire there,
    // 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
    vector<Cell> targets;
    for (Cell cell : rectangle(0, 0, game.rows - 1, game.columns - 1))
        if (game.board[cell.row][cell.column] == '.') targets.push_back(cell);
    std::shuffle(targets.begin(), targets.end(), generator);
    targets.resize(count);
    return targets;
}

// The cells before any KEY=VALUE field. "A1-A3" is three.
vector<Cell> cells_in(string line) {
    std::replace(line.begin(), line.end(), ',', ' ');
    std::istringstream spans(line.substr(0, line.find('=')));
    vector<Cell> cells;
    for (string span; spans >> span;) {
        char top, bottom;
        int left, right;
        span += "-" + span; // So B2 is read as B2-B2.
        if (span[0] < 'A' || span[0] > 'Z') continue;
        if (std::sscanf(span.c_str(), "%c%d-%c%d", &top, &left, &bottom, &right) < 4) continue;
        for (Cell cell : rectangle(top - 'A', left - 1, bottom - 'A', right - 1))
            cells.push_back(cell);
    }
    return cells;
}

string value(const string& line, const string& key) {
    size_t at = line.find(" " + key + "="), start = at + key.size() + 2;
    return at == string::npos ? "" : line.substr(start, line.find(' ', start) - start);
}

int main(int argc, char** argv) {
    if (argc > 1 && !std::freopen(argv[1], "r", stdin)) return std::perror(argv[1]), 1;
    Game game;
    for (string line; std::getline(std::cin, line);) {
        string word, first, second, third;
        std::istringstream(line) >> word >> first >> second >> third;
        if (word == "hello") std::cout << "ready keep\n"; // keep: play many games in one process.
        else if (word == "seed") generator.seed(std::stoull(first));
        else if (word == "size") game.rows = std::stoi(first), game.columns = std::stoi(second);
        else if (word == "rule" && first == "touching") game.touching = second;
        else if (word == "ship") game.ships.push_back({first, std::stoi(second), third});
        else if (word == "land") game.land = cells_in(line);
        else if (word == "place") std::cout << place(game) << "\n";
        else if (word == "reveal") game.revealed.push_back(cells_in(line));
        else if (word.size() == 1) game.board.push_back(first); // A row: its letter, its cells.
        else if (word == "game") {
            Game next;
            if (first != "1") next.revealed.swap(game.revealed); // Game 1 has new opponents.
            game = std::move(next);
        } else if (word == "result") {
            game.results.push_back({first, cells_in(line)[0], third, value(line, "ship")});
        } else if (word == "enemy") { // The last one shown is the one that you fire at.
            game.enemy = first, game.board.clear(), game.afloat.clear();
            string names = "," + value(line, "afloat") + ",";
            for (const Ship& ship : game.ships)
                if (names.find("," + ship.name + ",") != string::npos) game.afloat.push_back(ship);
        } else if (word == "fire") {
            for (Cell cell : fire(game, std::stoi(first))) std::cout << name(cell) << " ";
            std::cout << "\n";
        }
        std::cout.flush(); // Or the answer waits in a buffer, and the referee never sees it.
    }
}
