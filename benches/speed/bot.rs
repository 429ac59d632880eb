//! A bot for the classic board that does as little as a bot can: one read and one write a move.
//! The less it does, the more the referee's own cost shows.

use rustix::io::{read, write};
use rustix::stdio::{stdin, stdout};

pub fn play() {
    let cells: Vec<String> = ('A'..='J')
        .flat_map(|row| (1..=10).map(move |column| format!("{row}{column}\n")))
        .collect();
    let mut next = 0;
    let mut buffer = [0; 16 * 1024];
    let mut filled = 0;
    while let Ok(count @ 1..) = read(stdin(), &mut buffer[filled..]) {
        filled += count;
        let input = &buffer[..filled];
        let answer = if input.ends_with(b"\nfire 1\n") {
            next += 1;
            &cells[next - 1]
        } else if input.ends_with(b"\nplace\n") {
            next = 0;
            "random\n"
        } else if input == b"hello battleship 1\n" {
            "ready keep\n"
        } else {
            continue;
        };
        filled = 0;
        write(stdout(), answer.as_bytes()).unwrap();
    }
}
