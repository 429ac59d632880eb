//! The built-in players as processes, and games that a seed decides.

use insta::assert_snapshot;

use crate::support::scripted::{assert_clean_game, lines_starting};
use crate::support::{Scratch, assert_contains};

const ALL_FOUR: &str = "referee -p1 random -p2 hunter -p3 parity -p4 density -t 0";

#[test]
fn the_built_in_players_make_no_fault_on_any_built_in_map() {
    let scratch = Scratch::new();
    for map in ["classic", "russian", "salvo", "islands", "sheep7", "sheep9", "sheep11"] {
        let run = scratch.run(&format!("{ALL_FOUR} --seed 1 -f {map}")).assert_status(0);
        assert_clean_game(&scratch, &run.stdout);
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
}

#[test]
fn the_built_in_players_make_no_fault_under_any_rules() {
    let scratch = Scratch::new();
    let turns = ["1 --rule again=yes", "3", "salvo --rule again=yes", "salvo", "99"];
    let mut turns = turns.iter().cycle();
    for touching in ["yes", "corners", "no"] {
        for announce in ["sunk", "none", "cells", "hit"] {
            let shots = turns.next().unwrap();
            let rules = format!(
                "--rule touching={touching} --rule announce={announce} --rule shots={shots}"
            );
            let line = format!("{ALL_FOUR} --seed 2 -s 5x7 --fleet 3,SS/S.,2,1 {rules}");
            assert_clean_game(&scratch, &scratch.run(&line).ok());
        }
    }
}

#[test]
fn the_largest_board_is_played_to_its_far_corner() {
    let scratch = Scratch::new();
    let line = "referee -p1 random -p2 parity -t 0 -s 26 --rule shots=676";
    let log = scratch.run(&format!("{line} --fleet {}", ["26"; 26].join(","))).ok();
    assert_clean_game(&scratch, &log);
    assert_contains(&log, "shot p1 p2 Z26 ");
}

#[test]
fn density_sends_its_heat_with_every_move() {
    let log = Scratch::new().run("referee -p1 density -p2 random -s 5 -t 0 --seed 1").ok();
    assert_eq!(log.matches("\nheat p1 p2 ").count(), log.matches("\nshot p1 ").count());
    assert_eq!(lines_starting(&log, &["heat"])[0].split(' ').count(), 3 + 25);
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_seed_another_game() {
    let log = |seed: u64| Scratch::new().run(&format!("{ALL_FOUR} -s 6 --seed {seed}")).ok();
    let first = log(u64::MAX);
    assert_eq!(log(u64::MAX), first);
    assert_ne!(lines_starting(&log(u64::MAX - 1), &["place"]), lines_starting(&first, &["place"]));
}

#[test]
fn a_seed_that_was_left_out_is_drawn_and_replays_the_game() {
    let scratch = Scratch::new();
    let line = format!("{ALL_FOUR} -s 5");
    let run = scratch.run(&line).assert_status(0);
    let seed = lines_starting(&run.stdout, &["seed"])[0];
    assert_contains(&run.stderr, &format!("({seed})"));
    assert_eq!(scratch.run(&format!("{line} --{seed}")).ok(), run.stdout);
    assert_ne!(lines_starting(&scratch.run(&line).ok(), &["seed"]), [seed]);
}

/// People share games by their seeds, so one must not change unnoticed.
#[test]
fn seeded_games_stay_as_they_were() {
    let scratch = Scratch::new();
    for (name, options) in [
        ("seeded_5x5", "-p1 hunter -p2 random -s 5 --seed 1"),
        ("seeded_sheep7", "-p1 parity -p2 hunter -f sheep7 --rule touching=no --seed 2"),
        (
            "seeded_salvo",
            "-p1 random -p2 parity -p3 hunter -s 4 --fleet 2,2 --rule shots=salvo --seed 3",
        ),
    ] {
        assert_snapshot!(name, scratch.run(&format!("referee -t 0 {options}")).ok());
    }
}
