//! What a tournament costs beyond its games, and how far it scales.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use crate::measure::{REFEREE, ROUNDS, compare, moves_per_second, output, peak_megabytes};

/// A round robin with the default of one set a pairing, so that each set has new opponents.
pub fn against_match() {
    const ENTRIES: usize = 8;
    let games = 100 * ENTRIES * (ENTRIES - 1) / 2;
    // A tournament reads all of an entry's folder, and this program's holds the whole build.
    let home = tempfile::tempdir().unwrap();
    let program = home.path().join("bot");
    fs::copy(env::current_exe().unwrap(), &program).unwrap();
    let bot = shell_words::join([program.to_str().unwrap(), "as-bot"]);
    for sandbox in ["--sandbox", "--no-sandbox"] {
        let options = [sandbox, "-j", "2", "--seed", "1", "--json", "-q"];
        let rounds = (0..ROUNDS).map(|_| {
            let mut command = Command::new(REFEREE);
            command.args(["match", "-p1", &bot, "-p2", &bot, "-n", &games.to_string()]);
            let started = Instant::now();
            let rate = moves_per_second(command.args(options));
            // Both number their games alike, so these are the same games, with as many moves.
            let moves = rate * started.elapsed().as_secs_f64();

            let folder = tempfile::tempdir().unwrap();
            let mut tournament = Command::new(REFEREE);
            tournament.arg("tournament").args([&bot; ENTRIES]).args(options);
            let started = Instant::now();
            let printed = output(tournament.arg("--db").arg(folder.path().join("db")));
            let seconds = started.elapsed().as_secs_f64();
            assert_eq!(printed.matches(r#""faults":0,"#).count(), ENTRIES);
            (moves / seconds, rate)
        });
        compare(&format!("tournament {sandbox}"), "match", rounds.collect());
    }
}

pub fn scale() {
    for games in [10_000, 100_000, 1_000_000] {
        let options = format!("-s 2 --fleet 1 -n {}", games / 10);
        report(&format!("a round robin of {games} games"), &["random"; 5], &options);
    }
    let entries = ["random", "hunter", "parity", "hunter"].repeat(50);
    report("a Swiss event of 200 entries", &entries, "--format swiss");
}

fn report(what: &str, entries: &[&str], options: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut tournament = Command::new(REFEREE);
    tournament.current_dir(&folder).arg("tournament").args(entries).args(options.split(' '));
    tournament.args(["-j", "2", "--seed", "1", "-q", "--db", "db", "--report", "page"]);
    let started = Instant::now();
    let peak = peak_megabytes(&mut tournament);
    let seconds = started.elapsed().as_secs_f64();
    let [db, page] =
        ["db", "page"].map(|file| folder.path().join(file).metadata().unwrap().len() as f64 / 1e6);
    println!(
        "{what}: {seconds:.0} s, peak memory {peak:.1} MB, database {db:.2} MB, report {page:.2} MB"
    );
}
