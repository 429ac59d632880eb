//! How long a verdict takes at the end of a long contest. The earlier results are simulated.

use std::time::Instant;

use arena_games::{Purpose, Rng};
use arena_players::kits::BATTLESHIP;
use rusqlite::Connection;

use crate::server::{ENTRANTS, Server};

const BASELINES: usize = 3;
/// Against the versions of its own time. A version takes about so many to settle.
const SETS: usize = 15;

pub fn run() {
    let kit = BATTLESHIP.iter().find(|kit| kit.file == "bot.c").unwrap();
    for versions in [100, 1500, 2900] {
        let server = Server::start_after("--budget 20", |league| {
            simulate(&mut Connection::open(league.join("league.db")).unwrap(), versions);
        });
        let waits = server.tokens[..5].iter().map(|token| {
            let sent = Instant::now();
            server.client().submit(token, kit.file, &format!("{}// {token}\n", kit.source));
            sent.elapsed().as_secs_f64()
        });
        let [least, median, most] = crate::support::spread(waits.collect());
        println!(
            "after {versions} versions: a verdict in {median:.1} s (from {least:.1} to {most:.1}), \
             peak memory {:.0} MB",
            server.memory("VmHWM")
        );
        server.check_log();
    }
}

/// The entrants upload in turn, and all their versions are equally strong.
fn simulate(database: &mut Connection, versions: usize) {
    let (writing, mut rng) = (database.transaction().unwrap(), Rng::new(1, Purpose::Search));
    let add_version = "INSERT INTO versions
        VALUES (?, 'earlier-' || ?, ?, ?, FALSE, FALSE, 'hunter', NULL, NULL, NULL, '', '')";
    let add_set = "INSERT INTO sets VALUES ((SELECT coalesce(max(number) + 1, 0) FROM sets),
        ?1, ?2, 50, 0, ?3, 0, 0, 0, 0, 0, 0, 50 - ?3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)";
    for id in BASELINES..versions {
        let status = if id + ENTRANTS < versions { "retired" } else { "playing" };
        writing.execute(add_version, (id, id % ENTRANTS, 1 + id / ENTRANTS, status)).unwrap();
        for set in 0..BASELINES + SETS {
            let rival = id - 1 - (rng.fraction() * id.min(ENTRANTS) as f64) as usize;
            let wins = (0..50).filter(|_| rng.fraction() < 0.5).count();
            writing
                .execute(add_set, (if set < BASELINES { set } else { rival }, id, wins))
                .unwrap();
        }
    }
    writing.commit().unwrap();
}
