//! `referee check`.

use crate::support::{Scratch, assert_contains};

fn failed(list: &str) -> Vec<&str> {
    list.lines().filter_map(|line| line.strip_prefix("FAIL  ")).collect()
}

#[test]
fn a_sound_bot_passes_every_trial() {
    let list = Scratch::new().run("referee check parity --seed 1").ok();
    assert_eq!(list.lines().filter(|line| line.starts_with("ok  ")).count(), 21);
    assert_contains(&list, "parity passes all 21 trials");
}

#[test]
fn a_bot_that_fails_the_default_game_fails_the_check() {
    let run = Scratch::new().run("referee check crashes").assert_status(1);
    assert_eq!(failed(&run.stdout), ["the default game"]);
    assert_contains(&run.stdout, "stderr    the wheels came off");
    assert_contains(&run.stdout, "`check` plays only Battleship");
}

#[test]
fn only_the_rules_that_a_bot_misses_are_marked_and_can_be_watched() {
    let scratch = Scratch::new();
    let first_cell_only = r#"while read -r first _; do echo "$first"; done"#;
    scratch.script("bot", format!("#!/bin/sh\nreferee bot hunter | {first_cell_only}\n"));
    let list = scratch.run("referee check ./bot --seed 1").ok();
    assert_eq!(failed(&list), ["three shots a turn", "a salvo: a shot for each ship afloat"]);
    assert_contains(&list, "skip  further games in one process: it does not say `ready keep`");
    assert_contains(&list, "to fix    answer `fire N` with N different cells");
    let watch = list.lines().find_map(|line| line.trim().strip_prefix("watch")).unwrap();
    assert_contains(&scratch.shell(watch).ok(), "`fire 3` asks for 3 cells, not 1");
}

#[test]
fn a_bot_that_says_keep_and_plays_only_once_is_found_out() {
    let scratch = Scratch::new();
    let one_game = r#"while read -r line && [ "${line%% *}" != end ]; do echo "$line"; done"#;
    scratch.script("bot", format!("#!/bin/sh\n{one_game} | referee bot hunter\n"));
    let list = scratch.run("referee check ./bot --seed 1").ok();
    assert_eq!(failed(&list), ["further games in one process"]);
    assert_contains(&list, "it said `keep`");
}
