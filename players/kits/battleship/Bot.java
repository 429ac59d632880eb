// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// A cell is a row letter and a column number: A1 is top left. To debug, print to
// System.err, or print lines that start with "#": those go into the replay.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

public class Bot {
    static final Random random = new Random();

    static String place() {
        // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2".
        // "random" has the referee draw a fleet, and is legal on every map.
        return "random";
    }

    static List<String> fire(List<String> board, int count) {
        // EDIT 2: where you fire. board.get(row).charAt(column) is '.' if you may fire there,
        // 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
        List<String> targets = new ArrayList<>();
        for (int row = 0; row < board.size(); row++) {
            for (int column = 0; column < board.get(row).length(); column++) {
                if (board.get(row).charAt(column) == '.') targets.add(cell(row, column));
            }
        }
        Collections.shuffle(targets, random);
        return targets.subList(0, count);
    }

    static String cell(int row, int column) {
        return Character.toString((char) ('A' + row)) + (column + 1);
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        List<String> board = new ArrayList<>(); // The last board shown is the one that you fire at.
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ");
            if (words[0].equals("hello")) {
                System.out.println("ready keep"); // keep: play many games in one process.
            } else if (words[0].equals("seed")) {
                random.setSeed(Long.parseLong(words[1])); // The same seed gives the same game.
            } else if (words[0].equals("place")) {
                System.out.println(place());
            } else if (words[0].equals("enemy")) {
                board.clear();
            } else if (words[0].length() == 1) { // A row of a board: its letter, then its cells.
                board.add(words[1]);
            } else if (words[0].equals("fire")) {
                System.out.println(String.join(" ", fire(board, Integer.parseInt(words[1]))));
            }
        }
    }
}
