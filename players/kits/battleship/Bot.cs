// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// To debug, print to Console.Error, or print lines that start with "#": those go into the replay.
// Or play with `--transcripts seen`, and have the same game: `mono Bot.exe seen/game-1.p1.stdin`.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

public struct Cell {
    public int Row, Column; // From 0. A1, top left, is (0, 0).
    public Cell(int row, int column) { Row = row; Column = column; }
}

// The shape "SSS" is straight, and "SS/S." is bent.
public class Ship { public string Name, Shape; public int Length; }

// The outcome is "miss", "hit" or "sunk". The ship is a name, or "" if you were not told.
public class Result { public string Seat, Outcome, Ship; public Cell Cell; }

public class Game {
    public int Rows, Columns;
    public string Touching; // Whether ships may touch: "yes", "corners" or "no".
    public List<Cell> Land = new List<Cell>();
    public List<Ship> Ships = new List<Ship>();
    public string Enemy; // The seat that you fire at.
    public List<string> Board = new List<string>(); // The enemy's.
    public List<Ship> Afloat = new List<Ship>(); // The enemy's.
    public List<Result> Results = new List<Result>(); // Of your shots, in order.
    public List<List<Cell>> Revealed = new List<List<Cell>>(); // These opponents' earlier fleets.
}

public static class Bot {
    static Random random = new Random(0);

    static string Place(Game game) {
        // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
        // random spots, ship by ship. "random" leaves it to the referee: always legal.
        int gap = game.Touching == "yes" ? 0 : 1;
        var taken = new HashSet<Cell>(game.Land);
        var fleet = new List<string>();
        for (int tries = 0; tries < 1000; tries++) {
            Ship ship = game.Ships[fleet.Count];
            int top = random.Next(game.Rows), left = random.Next(game.Columns);
            int down = random.Next(2) * (ship.Length - 1), across = ship.Length - 1 - down;
            int bottom = top + down, right = left + across;
            bool fits = !ship.Shape.Contains("/") && bottom < game.Rows && right < game.Columns;
            if (fits && !taken.Overlaps(Rectangle(top, left, bottom, right))) {
                taken.UnionWith(Rectangle(top - gap, left - gap, bottom + gap, right + gap));
                fleet.Add(Name(new Cell(top, left)) + "-" + Name(new Cell(bottom, right)));
                if (fleet.Count == game.Ships.Count) return string.Join(" ", fleet);
            }
        }
        return "random"; // A ship is bent, or there is too little room.
    }

    static IEnumerable<Cell> Fire(Game game, int count) {
        // EDIT 2: where you fire. game.Board[row][column] is '.' if you may fire there,
        // 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
        var cells = Rectangle(0, 0, game.Rows - 1, game.Columns - 1);
        var targets = cells.Where(cell => game.Board[cell.Row][cell.Column] == '.');
        return targets.OrderBy(cell => random.Next()).Take(count);
    }

    static IEnumerable<Cell> Rectangle(int top, int left, int bottom, int right) {
        for (int row = top; row <= bottom; row++)
            for (int column = left; column <= right; column++) yield return new Cell(row, column);
    }

    static string Name(Cell cell) => $"{(char)('A' + cell.Row)}{cell.Column + 1}";

    // The cells before any KEY=VALUE field. "A1-A3" is three.
    static List<Cell> CellsIn(string line) {
        var cells = new List<Cell>();
        foreach (Match span in Regex.Matches(line.Split('=')[0], @"[A-Z][-A-Z\d]+")) {
            string first = span.Value.Split('-').First(), last = span.Value.Split('-').Last();
            int left = int.Parse(first.Substring(1)) - 1, right = int.Parse(last.Substring(1)) - 1;
            cells.AddRange(Rectangle(first[0] - 'A', left, last[0] - 'A', right));
        }
        return cells;
    }

    static string Value(string line, string key) => Regex.Match(line, $@"(?<= {key}=)\S+").Value;

    static void Main(string[] args) {
        TextReader input = args.Length > 0 ? File.OpenText(args[0]) : Console.In;
        var game = new Game();
        for (string line; (line = input.ReadLine()) != null;) {
            string[] words = line.Split(' ');
            switch (words[0]) {
                case "hello": Console.WriteLine("ready keep"); break; // keep: play many games.
                case "game": // Game 1 is against new opponents.
                    game = words[1] == "1" ? new Game() : new Game { Revealed = game.Revealed };
                    break;
                case "seed": random = new Random(long.Parse(words[1]).GetHashCode()); break;
                case "size":
                    game.Rows = int.Parse(words[1]);
                    game.Columns = int.Parse(words[2]);
                    break;
                case "rule": if (words[1] == "touching") game.Touching = words[2]; break;
                case "ship":
                    int length = int.Parse(words[2]);
                    game.Ships.Add(new Ship { Name = words[1], Length = length, Shape = words[3] });
                    break;
                case "land": game.Land = CellsIn(line); break;
                case "place": Console.WriteLine(Place(game)); break;
                case "result":
                    game.Results.Add(new Result { Seat = words[1], Cell = CellsIn(line)[0],
                                                  Outcome = words[3], Ship = Value(line, "ship") });
                    break;
                case "enemy": // The last one shown is the one that you fire at.
                    game.Enemy = words[1];
                    game.Board.Clear();
                    string[] names = Value(line, "afloat").Split(',');
                    game.Afloat = game.Ships.FindAll(ship => names.Contains(ship.Name));
                    break;
                case "fire":
                    var cells = Fire(game, int.Parse(words[1]));
                    Console.WriteLine(string.Join(" ", cells.Select(Name)));
                    break;
                case "reveal": game.Revealed.Add(CellsIn(line)); break;
                default: if (words[0].Length == 1) game.Board.Add(words[1]); break; // A row.
            }
        }
    }
}
