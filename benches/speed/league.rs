//! What a league costs beyond its games, and how far it scales.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::measure::{REFEREE, ROUNDS, output, peak_megabytes};
use crate::support::spread;

const GAMES: u64 = 4000;
const VERSIONS: usize = 500;

/// The quickest built-in players, as the less the bots do, the more the league's own cost shows.
pub fn against_match() {
    let folder = tempfile::tempdir().unwrap();
    let sandbox = "--sandbox --hide-referee --total-memory 2048 --temp-space 256";
    let in_sets_of = |set: u64| {
        let bots = "-p1 hunter -p2 parity";
        seconds(folder.path(), &format!("match {bots} {sandbox} -n {GAMES} --set {set} -j 2 -q"))
    };
    let rounds = Vec::from_iter((0..ROUNDS).map(|round| {
        seconds(folder.path(), &format!("league init {round} --baselines hunter,parity -q"));
        let league = seconds(folder.path(), &format!("league run {round} -n {GAMES} -j 2 -q"));
        [league, in_sets_of(50), in_sets_of(100)]
    }));
    for (side, name) in [(1, "match --set 50"), (2, "match, in its own sets of 100")] {
        let [least, ratio, most] = spread(rounds.iter().map(|it| it[side] / it[0]).collect());
        println!("league run against {name}: {ratio:.2} (from {least:.2} to {most:.2})");
    }
}

/// Every version plays, and every game is really played, on a small board.
pub fn scale() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for league in ["full", "empty"] {
        seconds(folder, &format!("league init {league} -s 4 --fleet 3 --seed 1 -q"));
    }
    for (number, player) in (3..VERSIONS).zip(["random", "hunter", "parity"].iter().cycle()) {
        seconds(folder, &format!("league add full {player} --name entry-{number} -q"));
    }
    let started = Instant::now();
    let peak = peak_megabytes(&mut referee(folder, "league run full -n 1000000 -j 2 -q"));
    let size = folder.join("full/league.db").metadata().unwrap().len() as f64 / 1e6;
    println!(
        "a million games of {VERSIONS} versions: {:.0} s, peak memory {peak:.1} MB, database {size:.1} MB",
        started.elapsed().as_secs_f64()
    );

    let [least, median, most] =
        spread((0..ROUNDS).map(|_| seconds(folder, "league show full --json")).collect());
    let peak = peak_megabytes(&mut referee(folder, "league show full --json"));
    println!("show: {median:.2} s (from {least:.2} to {most:.2}), peak memory {peak:.1} MB");

    let add = |league: &str, round: usize| {
        let source = include_str!("../../players/kits/battleship/bot.sh");
        std::fs::write(folder.join("bot.sh"), format!("{source}# {round}\n")).unwrap();
        seconds(folder, &format!("league add {league} bot.sh -q"))
    };
    let [least, ratio, most] =
        spread((0..ROUNDS).map(|round| add("full", round) / add("empty", round)).collect());
    println!("add's time against an empty league: {ratio:.2} (from {least:.2} to {most:.2})");

    let started = Instant::now();
    let pages = "league show full --report page.html --feedback private";
    let peak = peak_megabytes(&mut referee(folder, pages));
    println!("all pages: {:.0} s, peak memory {peak:.1} MB", started.elapsed().as_secs_f64());
}

fn referee(folder: &Path, words: &str) -> Command {
    let mut command = Command::new(REFEREE);
    command.current_dir(folder).args(words.split(' '));
    command
}

fn seconds(folder: &Path, words: &str) -> f64 {
    let started = Instant::now();
    output(&mut referee(folder, words));
    started.elapsed().as_secs_f64()
}
