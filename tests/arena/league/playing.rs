//! `run`, by itself and beside the other commands.

use rustix::process::Signal;

use super::{bot, games, league_of, row, rows, show};
use crate::support::processes::{Background, wait_until};
use crate::support::{Scratch, assert_contains};

#[test]
fn it_plays_until_all_have_settled_and_the_baselines_average_zero() {
    let scratch = league_of(&["ann"]);
    assert_contains(&scratch.run("referee league run term").ok(), "all ratings have settled");
    let results = show(&scratch, "term");
    let number = |name, key| row(&results, name, 1)[key].as_f64().unwrap();
    assert!(number("ann", "error") <= 30.0, "{results}");
    assert!(number("hunter", "elo") > 0.0);
    assert!((number("hunter", "elo") + number("random", "elo")).abs() < 0.02);
    assert_eq!(Vec::from_iter(rows(&results).map(|row| row["rank"].clone())), [1, 2, 3]);
    let sum = |key| rows(&results).map(|row| row[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!([sum("wins"), sum("losses"), sum("games") / 2], [games(&scratch); 3]);
    assert_contains(&scratch.run("referee league run term").stderr, "Played and stored 0 games");

    scratch.write("ben.sh", bot(": ben"));
    scratch.run("referee league add term ben.sh").ok();
    scratch.run("referee league run term -n 55").ok();
    assert_eq!(games(&scratch), results["games"].as_u64().unwrap() + 55);
    assert_eq!(row(&show(&scratch, "term"), "ben", 1)["games"], 55);
}

#[test]
fn filler_and_escape_have_leagues_too() {
    for (options, baseline) in [("--game filler", "heat"), ("-f prism", "runner")] {
        let scratch = Scratch::new();
        scratch.run(&format!("referee league init term {options} -t 0 --set 1 --seed 1")).ok();
        scratch.run("referee league add term random").ok();
        scratch.run("referee league run term -n 2").ok();
        let results = show(&scratch, "term --feedback private");
        assert_eq!(row(&results, baseline, 1)["elo"], 0.0);
        assert_eq!(row(&results, "random", 1)["losses"], 2);
        assert_contains(&scratch.read("private/random.html"), &format!("Loses to <bdi>{baseline}"));
    }
}

#[test]
fn entries_are_added_removed_and_shown_while_it_runs() {
    let scratch = league_of(&["ann"]);
    let run = Background::start(&scratch, "referee league run term --for 600 -j 1");
    let games_of = |name| row(&show(&scratch, "term --all-versions"), name, 1)["games"].as_u64();
    wait_until("ann has played", || games_of("ann") > Some(0));
    let second = scratch.run("referee league run term -n 1").assert_status(2);
    assert_contains(&second.stderr, "another run");

    scratch.run("referee league remove term ann").ok();
    scratch.write("ben.sh", bot(": ben"));
    scratch.run("referee league add term ben.sh").ok();
    wait_until("ben has played", || games_of("ben") > Some(0));
    let (ann, ben) = (games_of("ann"), games_of("ben"));
    wait_until("ben has played on", || games_of("ben") > ben);
    run.signal(Signal::INT);
    let stderr = run.finish().assert_status(130).stderr;
    assert_eq!(games_of("ann"), ann);
    assert_contains(&stderr, &format!("Played and stored {} games", games(&scratch)));
}

#[test]
fn when_the_time_is_up_the_games_of_an_unfinished_set_are_kept() {
    let scratch = Scratch::with_file("ann.sh", bot("[ $game = 5 ] && sleep 600"));
    scratch.run("referee league init term -t 0 -s 3 --fleet 2 --baselines random").ok();
    scratch.run("referee league add term ann.sh").ok();
    // The bot hangs in its fifth game, so only the time can end a run.
    wait_until("a run got as far", || {
        let before = games(&scratch);
        scratch.run("referee league run term --for 0.5 -j 1").ok();
        games(&scratch) == before + 4
    });
}

#[test]
fn a_version_that_no_longer_starts_sits_out_and_does_not_forfeit() {
    let scratch = Scratch::with_file("library", "");
    let library = scratch.path("library");
    let library = library.display();
    scratch.write("ann.sh", format!("cat {library} || exit\n{}", bot(":")));
    scratch.run(&format!("referee league init term {} --allow library", super::RULES)).ok();
    scratch.run("referee league add term ann.sh").ok();
    let settings = scratch.read("term/league.toml");
    scratch.write("term/league.toml", settings.replace("\nallow", "\n# allow"));
    let run = scratch.run("referee league run term -n 20").assert_status(0);
    assert_contains(&run.stderr, "ann v1 sits this run out: it did not say `ready`");
    assert_eq!(row(&show(&scratch, "term"), "ann", 1)["games"], 0);

    scratch.write("term/league.toml", settings);
    scratch.shell("cd / && referee league run \"$OLDPWD/term\" -n 20").ok();
    assert_eq!(row(&show(&scratch, "term"), "ann", 1)["games"], 20);
}
