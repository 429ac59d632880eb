// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// To debug, print to System.err, or print lines that start with "#": those go into the replay. Or
// play with `--transcripts seen`, and have the same game again: `java Bot seen/game-1.p1.stdin`.

import java.io.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.Collectors;

public class Bot {
    static class Cell {
        final int row, column; // From 0. A1, top left, is (0, 0).
        Cell(int row, int column) { this.row = row; this.column = column; }
        @Override public int hashCode() { return row * 100 + column; }
        @Override public boolean equals(Object it) {
            return it instanceof Cell && ((Cell) it).row == row && ((Cell) it).column == column;
        }
    }

    static class Ship { String name, shape; int length; } // "SSS" is straight, and "SS/S." is bent.

    // The outcome is "miss", "hit" or "sunk". The ship is a name, or "" if you were not told.
    static class Result { String seat, outcome, ship; Cell cell; }

    static class Game {
        int rows, columns;
        String touching; // Whether ships may touch: "yes", "corners" or "no".
        List<Cell> land = new ArrayList<>();
        List<Ship> ships = new ArrayList<>();
        String enemy; // The seat that you fire at.
        List<String> board = new ArrayList<>(); // The enemy's.
        List<Ship> afloat = new ArrayList<>(); // The enemy's.
        List<Result> results = new ArrayList<>(); // Of your shots, in order.
        List<List<Cell>> revealed; // These opponents' fleets in earlier games.
        Game(List<List<Cell>> revealed) { this.revealed = revealed; }
    }

    static final Random random = new Random();

    static String place(Game game) {
        // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
        // random spots, ship by ship. "random" leaves it to the referee: always legal.
        int gap = game.touching.equals("yes") ? 0 : 1;
        Set<Cell> taken = new HashSet<>(game.land);
        List<String> fleet = new ArrayList<>();
        for (int tries = 0; tries < 1000; tries++) {
            Ship ship = game.ships.get(fleet.size());
            int top = random.nextInt(game.rows), left = random.nextInt(game.columns);
            int down = random.nextBoolean() ? ship.length - 1 : 0, across = ship.length - 1 - down;
            int bottom = top + down, right = left + across;
            boolean fits = !ship.shape.contains("/") && bottom < game.rows && right < game.columns;
            if (fits && Collections.disjoint(taken, rectangle(top, left, bottom, right))) {
                taken.addAll(rectangle(top - gap, left - gap, bottom + gap, right + gap));
                fleet.add(name(new Cell(top, left)) + "-" + name(new Cell(bottom, right)));
                if (fleet.size() == game.ships.size()) return String.join(" ", fleet);
            }
        }
        return "random"; // A ship is bent, or there is too little room.
    }

    static List<Cell> fire(Game game, int count) {
        // EDIT 2: where you fire. game.board.get(row).charAt(column) is '.' if you may fire there,
        // 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
        List<Cell> targets = rectangle(0, 0, game.rows - 1, game.columns - 1);
        targets.removeIf(cell -> game.board.get(cell.row).charAt(cell.column) != '.');
        Collections.shuffle(targets, random);
        return targets.subList(0, count);
    }

    static List<Cell> rectangle(int top, int left, int bottom, int right) {
        List<Cell> cells = new ArrayList<>();
        for (int row = top; row <= bottom; row++)
            for (int column = left; column <= right; column++) cells.add(new Cell(row, column));
        return cells;
    }

    static String name(Cell cell) { return "" + (char) ('A' + cell.row) + (cell.column + 1); }

    /** The cells before any KEY=VALUE field. "A1-A3" is three. */
    static List<Cell> cellsIn(String line) {
        List<Cell> cells = new ArrayList<>();
        Matcher spans = Pattern.compile("[A-Z][-A-Z\\d]+").matcher(line.split("=")[0]);
        while (spans.find()) {
            String[] ends = spans.group().split("-");
            String first = ends[0], last = ends[ends.length - 1];
            cells.addAll(rectangle(first.charAt(0) - 'A', Integer.parseInt(first.substring(1)) - 1,
                    last.charAt(0) - 'A', Integer.parseInt(last.substring(1)) - 1));
        }
        return cells;
    }

    static String value(String line, String key) {
        String[] parts = line.split(" " + key + "=");
        return parts.length > 1 ? parts[1].split(" ")[0] : "";
    }

    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(args.length > 0 ? new FileInputStream(args[0]) : System.in);
        Game game = new Game(new ArrayList<>());
        while (input.hasNextLine()) {
            String line = input.nextLine();
            String[] words = line.split(" ");
            switch (words[0]) {
                case "hello": System.out.println("ready keep"); break; // keep: play many games.
                case "game": // Game 1 is against new opponents.
                    game = new Game(words[1].equals("1") ? new ArrayList<>() : game.revealed);
                    break;
                case "seed": random.setSeed(Long.parseLong(words[1])); break; // For the same game.
                case "size":
                    game.rows = Integer.parseInt(words[1]);
                    game.columns = Integer.parseInt(words[2]);
                    break;
                case "rule": if (words[1].equals("touching")) game.touching = words[2]; break;
                case "ship":
                    Ship ship = new Ship();
                    ship.name = words[1];
                    ship.length = Integer.parseInt(words[2]);
                    ship.shape = words[3];
                    game.ships.add(ship);
                    break;
                case "land": game.land = cellsIn(line); break;
                case "place": System.out.println(place(game)); break;
                case "result":
                    Result result = new Result();
                    result.seat = words[1];
                    result.cell = cellsIn(line).get(0);
                    result.outcome = words[3];
                    result.ship = value(line, "ship");
                    game.results.add(result);
                    break;
                case "enemy": // The last one shown is the one that you fire at.
                    game.enemy = words[1];
                    game.board.clear();
                    List<String> names = Arrays.asList(value(line, "afloat").split(","));
                    game.afloat = new ArrayList<>(game.ships);
                    game.afloat.removeIf(it -> !names.contains(it.name));
                    break;
                case "fire":
                    System.out.println(fire(game, Integer.parseInt(words[1])).stream()
                            .map(Bot::name).collect(Collectors.joining(" ")));
                    break;
                case "reveal": game.revealed.add(cellsIn(line)); break;
                default: if (words[0].length() == 1) game.board.add(words[1]); // A row of a board.
            }
        }
    }
}
