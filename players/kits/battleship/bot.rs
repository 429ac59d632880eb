//! A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//!
//! To debug, use `eprintln!`, or print lines that start with "#": those go into the replay. Or play
//! with `--transcripts seen`, and have the same game again: `./bot seen/game-1.p1.stdin`.
#![allow(dead_code)] // Some of the state waits for you to use it.

use std::io::{BufRead, BufReader};

type Cell = (i32, i32); // A row and a column, from 0. A1, top left, is (0, 0).

#[derive(Clone)]
struct Ship {
    name: String,
    length: i32,
    shape: String, // "SSS" is straight, and "SS/S." is bent.
}

struct ShotResult {
    seat: String,
    cell: Cell,
    outcome: String, // "miss", "hit" or "sunk".
    ship: String,    // Its name, or "" if you were not told.
}

#[derive(Default)]
struct Game {
    rows: i32,
    columns: i32,
    touching: String, // Whether ships may touch: "yes", "corners" or "no".
    land: Vec<Cell>,
    ships: Vec<Ship>,
    enemy: String,            // The seat that you fire at.
    board: Vec<Vec<char>>,    // The enemy's.
    afloat: Vec<Ship>,        // The enemy's.
    results: Vec<ShotResult>, // Of your shots, in order.
    revealed: Vec<Vec<Cell>>, // These opponents' fleets in earlier games.
}

fn place(game: &Game, random: &mut Random) -> String {
    // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2". This tries
    // random spots, ship by ship. "random" leaves it to the referee: always legal.
    let gap = if game.touching == "yes" { 0 } else { 1 };
    let (mut taken, mut fleet) = (game.land.clone(), Vec::new());
    for _ in 0..1000 {
        let Ship { length, shape, .. } = &game.ships[fleet.len()];
        let (top, left) = (random.below(game.rows), random.below(game.columns));
        let (down, across) = if random.below(2) == 0 { (length - 1, 0) } else { (0, length - 1) };
        let (bottom, right) = (top + down, left + across);
        let fits = !shape.contains('/') && bottom < game.rows && right < game.columns;
        if fits && !rectangle(top, left, bottom, right).iter().any(|cell| taken.contains(cell)) {
            taken.extend(rectangle(top - gap, left - gap, bottom + gap, right + gap));
            fleet.push(format!("{}-{}", name((top, left)), name((bottom, right))));
            if fleet.len() == game.ships.len() {
                return fleet.join(" ");
            }
        }
    }
    "random".into() // A ship is bent, or there is too little room.
}

fn fire(game: &Game, count: usize, random: &mut Random) -> Vec<Cell> {
    // EDIT 2: where you fire. game.board[row][column] is '.' if you may fire there,
    // 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
    let mut targets = rectangle(0, 0, game.rows - 1, game.columns - 1);
    targets.retain(|&(row, column)| game.board[row as usize][column as usize] == '.');
    (0..count).map(|_| targets.swap_remove(random.below(targets.len() as i32) as usize)).collect()
}

fn rectangle(top: i32, left: i32, bottom: i32, right: i32) -> Vec<Cell> {
    (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column))).collect()
}

fn name((row, column): Cell) -> String {
    format!("{}{}", char::from(b'A' + row as u8), column + 1)
}

/// The cells before any KEY=VALUE field. "A1-A3" is three.
fn cells_in(line: &str) -> Vec<Cell> {
    let cell = |text: &str| {
        let row = ('A'..='Z').position(|letter| text.starts_with(letter))?;
        Some((row as i32, text[1..].parse::<i32>().ok()? - 1))
    };
    let spans = line.split([' ', ',']).take_while(|span| !span.contains('='));
    let ends = spans.map(|span| span.split_once('-').unwrap_or((span, span)));
    let ends = ends.filter_map(|(first, last)| cell(first).zip(cell(last)));
    ends.flat_map(|((top, left), (bottom, right))| rectangle(top, left, bottom, right)).collect()
}

/// Seeded by the referee, so that the same seed gives the same game.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i32 % limit
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input: Box<dyn BufRead> = match std::env::args().nth(1) {
        Some(transcript) => Box::new(BufReader::new(std::fs::File::open(transcript)?)),
        None => Box::new(std::io::stdin().lock()),
    };
    let (mut game, mut random) = (Game::default(), Random(0));
    for line in input.lines() {
        let line = line?;
        let words = Vec::from_iter(line.split(' '));
        let value = |key| words.iter().find_map(|word| word.strip_prefix(key)).unwrap_or("");
        match words[..] {
            ["hello", ..] => println!("ready keep"), // keep: play many games in one process.
            ["game", "1", ..] => game = Game::default(), // The opponents are new.
            ["game", ..] => game = Game { revealed: game.revealed, ..Game::default() },
            ["seed", seed, ..] => random = Random(seed.parse()?),
            ["size", r, c, ..] => (game.rows, game.columns) = (r.parse()?, c.parse()?),
            ["rule", "touching", touching, ..] => game.touching = touching.into(),
            ["ship", name, length, shape, ..] => {
                let length = length.parse()?;
                game.ships.push(Ship { name: name.into(), length, shape: shape.into() });
            }
            ["land", ..] => game.land = cells_in(&line),
            ["place", ..] => println!("{}", place(&game, &mut random)),
            ["result", seat, cell, outcome, ..] => {
                let (seat, outcome, ship) = (seat.into(), outcome.into(), value("ship=").into());
                game.results.push(ShotResult { seat, cell: cells_in(cell)[0], outcome, ship });
            }
            // The last one shown is the one that you fire at.
            ["enemy", seat, ..] => {
                (game.enemy, game.board, game.afloat) = (seat.into(), vec![], game.ships.clone());
                game.afloat.retain(|ship| value("afloat=").split(',').any(|it| it == ship.name));
            }
            [letter, marks, ..] if letter.len() == 1 => game.board.push(marks.chars().collect()),
            ["fire", count, ..] => {
                let cells = fire(&game, count.parse()?, &mut random);
                println!("{}", Vec::from_iter(cells.into_iter().map(name)).join(" "));
            }
            ["reveal", ..] => game.revealed.push(cells_in(&line)),
            _ => {}
        }
    }
    Ok(())
}
