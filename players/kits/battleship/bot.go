// A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//
// To debug, print to os.Stderr, or print lines that start with "#": those go into the replay. Or
// play with `--transcripts seen`, and have the same game: `go run bot.go seen/game-1.p1.stdin`.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand"
	"os"
	"regexp"
	"strconv"
	"strings"
)

type Cell struct{ row, column int } // From 0. A1, top left, is {0, 0}.

type Ship struct {
	name   string
	length int
	shape  string // "SSS" is straight, and "SS/S." is bent.
}

type Result struct {
	seat          string
	cell          Cell
	outcome, ship string // "miss", "hit" or "sunk", and a name if you were told one.
}

type Game struct {
	rows, columns int
	touching      string // Whether ships may touch: "yes", "corners" or "no".
	land          []Cell
	ships         []Ship
	enemy         string   // The seat that you fire at.
	board         []string // The enemy's.
	afloat        []Ship   // The enemy's.
	results       []Result // Of your shots, in order.
	revealed      [][]Cell // These opponents' fleets in earlier games.
}

var random = rand.New(rand.NewSource(0))

func place(game Game) string {
	// EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
	// random spots, ship by ship. "random" leaves it to the referee: always legal.
	gap := map[string]int{"yes": 0, "corners": 1, "no": 1}[game.touching]
	taken, fleet := append([]Cell{}, game.land...), []string{}
	for tries := 0; tries < 1000; tries++ {
		ship := game.ships[len(fleet)]
		top, left, down := random.Intn(game.rows), random.Intn(game.columns), random.Intn(2)
		bottom, right := top+down*(ship.length-1), left+(1-down)*(ship.length-1)
		fits := !strings.Contains(ship.shape, "/") && bottom < game.rows && right < game.columns
		for _, c := range taken {
			fits = fits && (c.row < top || c.row > bottom || c.column < left || c.column > right)
		}
		if fits {
			taken = append(taken, rectangle(top-gap, left-gap, bottom+gap, right+gap)...)
			fleet = append(fleet, name(Cell{top, left})+"-"+name(Cell{bottom, right}))
			if len(fleet) == len(game.ships) {
				return strings.Join(fleet, " ")
			}
		}
	}
	return "random" // A ship is bent, or there is too little room.
}

func fire(game Game, count int) []Cell {
	// EDIT 2: where you fire. game.board[row][column] is '.' if you may fire there,
	// 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
	var targets []Cell
	for _, cell := range rectangle(0, 0, game.rows-1, game.columns-1) {
		if game.board[cell.row][cell.column] == '.' {
			targets = append(targets, cell)
		}
	}
	random.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	return targets[:count]
}

func rectangle(top, left, bottom, right int) (cells []Cell) {
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			cells = append(cells, Cell{row, column})
		}
	}
	return cells
}

func name(cell Cell) string { return fmt.Sprintf("%c%d", 'A'+cell.row, cell.column+1) }

var spans = regexp.MustCompile(`[A-Z][-A-Z\d]+`)

// The cells before any KEY=VALUE field. "A1-A3" is three.
func cellsIn(line string) (cells []Cell) {
	for _, span := range spans.FindAllString(strings.Split(line, "=")[0], -1) {
		var top, left, bottom, right int
		fmt.Sscanf(span+"-"+span, "%c%d-%c%d", &top, &left, &bottom, &right) // B2 is B2-B2.
		cells = append(cells, rectangle(top-'A', left-1, bottom-'A', right-1)...)
	}
	return cells
}

func value(line, key string) string {
	_, rest, _ := strings.Cut(line, " "+key+"=")
	return strings.Split(rest, " ")[0]
}

func main() {
	file, err := os.Stdin, error(nil)
	if len(os.Args) > 1 {
		if file, err = os.Open(os.Args[1]); err != nil {
			log.Fatal(err)
		}
	}
	var game Game
	for input := bufio.NewScanner(file); input.Scan(); {
		line, words := input.Text(), strings.Split(input.Text(), " ")
		number := func(i int) int { n, _ := strconv.Atoi(words[i]); return n }
		switch word := words[0]; {
		case word == "hello":
			fmt.Println("ready keep") // keep: play many games in one process.
		case word == "game" && number(1) == 1: // The opponents are new.
			game = Game{}
		case word == "game":
			game = Game{revealed: game.revealed}
		case word == "seed":
			random.Seed(int64(number(1))) // The same seed then gives the same game.
		case word == "size":
			game.rows, game.columns = number(1), number(2)
		case word == "rule" && words[1] == "touching":
			game.touching = words[2]
		case word == "ship":
			game.ships = append(game.ships, Ship{words[1], number(2), words[3]})
		case word == "land":
			game.land = cellsIn(line)
		case word == "place":
			fmt.Println(place(game))
		case word == "result":
			result := Result{words[1], cellsIn(line)[0], words[3], value(line, "ship")}
			game.results = append(game.results, result)
		case word == "enemy": // The last one shown is the one that you fire at.
			game.enemy, game.board, game.afloat = words[1], nil, nil
			for _, ship := range game.ships {
				if strings.Contains(","+value(line, "afloat")+",", ","+ship.name+",") {
					game.afloat = append(game.afloat, ship)
				}
			}
		case len(word) == 1: // A row of a board: its letter, then its cells.
			game.board = append(game.board, words[1])
		case word == "fire":
			var names []string
			for _, cell := range fire(game, number(1)) {
				names = append(names, name(cell))
			}
			fmt.Println(strings.Join(names, " "))
		case word == "reveal":
			game.revealed = append(game.revealed, cellsIn(line))
		}
	}
}
