//! A Battleship bot. It plays legally under every rule; the two EDIT marks are yours.
//!
//! A cell is a row letter and a column number: A1 is top left. To debug, use
//! `eprintln!`, or print lines that start with "#": those go into the replay.

use std::error::Error;

fn place() -> String {
    // EDIT 1: where your ships lie, such as "A1-A5 C1-C4 E1-E3 G1-G3 I1-I2".
    // "random" has the referee draw a fleet, and is legal on every map.
    "random".to_string()
}

fn fire(board: &[Vec<char>], count: usize, random: &mut Random) -> Vec<String> {
    // EDIT 2: where you fire. board[row][column] is '.' if you may fire there,
    // 'o' for a miss, 'x' for a hit, '*' for a sunk ship and '^' for land.
    let mut targets = Vec::new();
    for (row, marks) in board.iter().enumerate() {
        for (column, &mark) in marks.iter().enumerate() {
            if mark == '.' {
                targets.push(cell(row, column));
            }
        }
    }
    (0..count).map(|_| targets.swap_remove(random.below(targets.len()))).collect()
}

fn cell(row: usize, column: usize) -> String {
    format!("{}{}", char::from(b'A' + row as u8), column + 1)
}

/// Seeded by the referee, so that the same seed gives the same game.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = Random(0);
    let mut board = Vec::new(); // The last board shown is the one that you fire at.
    for line in std::io::stdin().lines() {
        match line?.split(' ').collect::<Vec<_>>()[..] {
            ["hello", ..] => println!("ready keep"), // keep: play many games in one process.
            ["seed", seed, ..] => random = Random(seed.parse()?),
            ["place", ..] => println!("{}", place()),
            ["enemy", ..] => board.clear(),
            [letter, marks, ..] if letter.len() == 1 => board.push(marks.chars().collect()),
            ["fire", count, ..] => {
                println!("{}", fire(&board, count.parse()?, &mut random).join(" "));
            }
            _ => {}
        }
    }
    Ok(())
}
