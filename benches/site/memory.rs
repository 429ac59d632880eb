//! The server's memory as the games go by. They are all really played, on a small board.

use std::thread::sleep;
use std::time::{Duration, Instant};

use arena_players::kits::BATTLESHIP;

use crate::server::Server;

const GAMES: u64 = 1_000_000;
const STEP: u64 = 200_000;

pub fn run() {
    // The sets are long enough for the ladder to reach a million games before it rests.
    let server = Server::start("-s 3 --fleet 2 --budget 20 --set 3500");
    let kit = BATTLESHIP.iter().find(|kit| kit.file == "bot.c").unwrap();
    for (index, token) in server.tokens.iter().enumerate() {
        server.client().submit(token, kit.file, &format!("{}// {index}\n", kit.source));
    }
    let (started, mut next) = (Instant::now(), STEP);
    while next <= GAMES {
        sleep(Duration::from_secs(1));
        server.client().get("/", "");
        let (games, is_settled) = server.progress();
        if games >= next {
            let (seconds, memory) = (started.elapsed().as_secs(), server.memory("VmRSS"));
            println!("{games} games, after {seconds} s: {memory:.1} MB");
            next += STEP;
        }
        assert!(!is_settled || games >= GAMES, "it rests after {games} games");
    }
    server.check_log();
}
