//! `add` and `remove`.

use super::{RULES, bot, league_of, row, show, statuses};
use crate::support::{Scratch, assert_contains};

#[test]
fn a_name_gets_its_next_version_and_the_one_before_keeps_its_games() {
    let scratch = league_of(&["ann"]);
    let add = || scratch.run("referee league add term ann.sh").ok();
    scratch.run("referee league run term -n 40").ok();
    let first = row(&show(&scratch, "term"), "ann", 1).clone();
    assert_eq!(add(), "unchanged  ann v1\n");

    scratch.write("ann.sh", bot(": better"));
    assert_eq!(add(), "playing    ann v2 (v1 is retired)\n");
    assert_eq!(statuses(&show(&scratch, "term")), "ann 2 playing");
    let all = show(&scratch, "term --all-versions");
    assert_eq!(statuses(&all), "ann 1 retired, ann 2 playing");
    assert!(row(&all, "ann", 1)["settled"].is_null() && row(&all, "ann", 2)["settled"] == false);
    assert_eq!(row(&all, "ann", 1)["elo"], first["elo"]);
    assert!(row(&all, "ann", 1)["rank"].is_null() && row(&all, "ann", 2)["elo"].is_null());

    scratch.run("referee league run term -n 20").ok();
    let all = show(&scratch, "term --all-versions");
    assert_eq!(row(&all, "ann", 1)["games"], first["games"]);
    assert_eq!(row(&all, "ann", 2)["games"], 20);

    scratch.write("ann.sh", bot(": ann"));
    assert_contains(&add(), "ann v1 (v2 is retired)");
    assert_eq!(statuses(&show(&scratch, "term --all-versions")), "ann 1 playing, ann 2 retired");
}

#[test]
fn what_fails_to_unpack_to_build_or_the_check_is_rejected_and_stops_nobody_else() {
    let scratch = league_of(&["ann"]);
    scratch.write("ann.sh", bot("[ $game = 2 ] && echo the second game >&2 && exit 3"));
    scratch.write("ben.zip", "PK, but no more");
    scratch.shell("mkdir cora; echo 'build = \"sh -c \\\"echo no luck; false\\\"\"\nrun = \"sh bot.sh\"' > cora/bot.toml").ok();
    scratch.write("cora/bot.sh", bot(":"));
    scratch.write("dan.sh", bot(":"));
    let expected = "ann 1 playing, ann 2 rejected, ben 1 rejected, cora 1 rejected, dan 1 playing";
    for _ in 0..2 {
        let run =
            scratch.run("referee league add term ann.sh ben.zip cora dan.sh").assert_status(1);
        assert_contains(
            &run.stdout,
            "rejected   ann v2 (v1 plays on): it fails the check in further",
        );
        assert_contains(&run.stderr, "3 of 4 entries were rejected");
        let all = show(&scratch, "term --all-versions");
        assert_eq!(statuses(&all), expected);
        assert_contains(row(&all, "ann", 2)["reason"].as_str().unwrap(), "the second game");
        assert_contains(row(&all, "cora", 1)["reason"].as_str().unwrap(), "no luck");
    }
    assert_eq!(statuses(&show(&scratch, "term")), expected.replace("ann 2 rejected, ", ""));
    assert_contains(&scratch.run("referee league show term").ok(), "rejected: ann v2: it fails");
}

#[test]
fn an_entry_is_checked_under_the_rules_of_its_league() {
    let scratch = Scratch::with_file("ann.sh", bot(":"));
    scratch.run(&format!("referee league init term {RULES} --rule shots=2")).ok();
    let run = scratch.run("referee league add term ann.sh").assert_status(1);
    assert_contains(&run.stdout, "`fire 2` asks for 2 cells, not 1");
}

#[test]
fn a_command_line_a_script_and_a_built_in_player_are_kept_as_they_were() {
    let scratch = league_of(&[]);
    scratch.write("my bot.sh", format!("[ \"$1\" = --deep ] || exit\n{}", bot(":")));
    scratch.script("script", format!("#!/bin/sh\n{}", bot(":")));
    scratch.run(r#"referee league add term "sh 'my bot.sh' --deep" ./script parity"#).ok();
    scratch.shell("rm 'my bot.sh' script && referee league run term -n 30").ok();
    let results = show(&scratch, "term");
    for name in ["my bot", "script", "parity"] {
        assert_eq!(
            (&row(&results, name, 1)["games"], &row(&results, name, 1)["faults"]),
            (&10.into(), &0.into())
        );
    }
}

#[test]
fn a_removed_entry_gets_no_more_games_and_can_come_back() {
    let scratch = league_of(&["ann", "ben"]);
    scratch.run("referee league run term -n 20").ok();
    scratch.run("referee league remove term ann").ok();
    scratch.run("referee league run term -n 30").ok();
    assert_eq!(statuses(&show(&scratch, "term")), "ben 1 playing");
    let all = show(&scratch, "term --all-versions");
    assert_eq!((&all["games"], &row(&all, "ann", 1)["games"]), (&50.into(), &10.into()));
    scratch.run("referee league add term ann.sh").ok();
    assert_eq!(statuses(&show(&scratch, "term")), "ann 1 playing, ben 1 playing");
}

#[test]
fn an_entry_cannot_borrow_a_built_in_player() {
    let referee = env!("CARGO_BIN_EXE_referee");
    let scratch = league_of(&[]);
    scratch.write("thief.sh", format!("exec {referee} bot hunter\n"));
    scratch.run("referee check thief.sh --sandbox -s 3 --fleet 2 --strict").ok();
    let run = scratch.run("referee league add term thief.sh").assert_status(1);
    assert_contains(&run.stdout, "Permission denied");
}
