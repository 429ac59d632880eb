// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// A cell is a row letter and a column number: A1 is top left. To debug, print to
// os.Stderr, or print lines that start with "#": those go into the replay.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

var random = rand.New(rand.NewSource(0))

func place() string {
	// EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2".
	// "random" has the referee draw a fleet, and is legal on every map.
	return "random"
}

func fire(board []string, count int) []string {
	// EDIT 2: where you fire. board[row][column] is '.' if you may fire there,
	// 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
	var targets []string
	for row, marks := range board {
		for column, mark := range marks {
			if mark == '.' {
				targets = append(targets, cell(row, column))
			}
		}
	}
	random.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	return targets[:count]
}

func cell(row, column int) string {
	return fmt.Sprintf("%c%d", 'A'+row, column+1)
}

func main() {
	var board []string // The last board shown is the one that you fire at.
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		switch words := strings.Split(input.Text(), " "); {
		case words[0] == "hello":
			fmt.Println("ready keep") // keep: play many games in one process.
		case words[0] == "seed":
			seed, _ := strconv.ParseInt(words[1], 10, 64)
			random.Seed(seed) // The same seed then gives the same game.
		case words[0] == "place":
			fmt.Println(place())
		case words[0] == "enemy":
			board = nil
		case len(words[0]) == 1: // A row of a board: its letter, then its cells.
			board = append(board, words[1])
		case words[0] == "fire":
			count, _ := strconv.Atoi(words[1])
			fmt.Println(strings.Join(fire(board, count), " "))
		}
	}
}
