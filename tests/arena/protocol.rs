//! What bots are sent and what the log says, under each rule.

use insta::assert_snapshot;

use crate::support::scripted::{ScriptedGame, lines_starting, play, play_in};
use crate::support::{Scratch, assert_contains};

/// p1 sinks the cruiser from its ends inward and then the destroyer, and loses its own destroyer.
fn duel(ready: &str, announce: &str) -> ScriptedGame {
    let first = format!("{ready} | A1-A3 C1-C2 | A1 | B1 | A3 | A2 | C2 | C3");
    let second = "ready | A1-A3 C2-C3 | C1 | C2 | B1 | B2 | A1";
    play(&format!("-s 3 --fleet 3,2 --rule announce={announce}"), &[&first, second])
}

#[test]
fn two_seats_are_sent_the_whole_game() {
    assert_snapshot!("two_seats", duel("ready", "sunk").record(&["p1", "p2"]));
}

#[test]
fn announce_decides_what_the_shooter_is_told() {
    let whole = "sunk ship=cruiser cells=A1,A2,A3";
    for (announce, hit, last_hit, top_row, afloat) in [
        ("none", "hit", "hit", "xxx", "cruiser,destroyer"),
        ("sunk", "hit", "sunk ship=cruiser", "x*x", "destroyer"),
        ("cells", "hit", whole, "***", "destroyer"),
        ("hit", "hit ship=cruiser", whole, "***", "destroyer"),
    ] {
        let sent = duel("ready", announce).sent("p1");
        let told = [("A1", hit), ("B1", "miss"), ("A3", hit), ("A2", last_hit)];
        let told = told.map(|(cell, outcome)| format!("result p2 {cell} {outcome}"));
        assert_eq!(lines_starting(&sent, &["result"])[..4], told);
        assert_contains(&sent, &format!("enemy p2 afloat={afloat}\nA {top_row}\nB o..\nC .x.\n"));
        let from_the_sinking = &sent[sent.find("result p2 A2").unwrap()..];
        assert_snapshot!(format!("announce_{announce}"), from_the_sinking);
    }
}

#[test]
fn the_log_and_the_owner_of_a_ship_get_the_whole_truth_under_every_announce() {
    let usual = duel("ready", "sunk");
    let own =
        |game: &ScriptedGame| lines_starting(&game.sent("p2"), &["incoming", "own"]).join("\n");
    for announce in ["none", "cells", "hit"] {
        let game = duel("ready", announce);
        assert_eq!(game.events(), usual.events());
        assert_eq!(own(&game), own(&usual));
    }
}

#[test]
fn brief_leaves_out_the_boards_and_nothing_else() {
    let full = duel("ready", "sunk").sent("p1");
    let boards = lines_starting(&full, &["own", "enemy", "A", "B", "C"]);
    let rest: Vec<_> = full.lines().filter(|line| !boards.contains(line)).collect();
    let brief = duel("ready keep a-later-wish BRIEF", "sunk");
    assert_eq!(brief.sent("p1").lines().collect::<Vec<_>>(), rest);
    assert_contains(&brief.sent("p2"), "enemy p1");
}

#[test]
fn three_seats_see_each_others_shots_and_may_choose_a_target() {
    let game = play(
        "-s 2x3 --fleet 2",
        &[
            "ready | A1-A2 | p3: B2 | A1 | B3",
            "ready | A1-B1 | A1 | P1:A3",
            "ready | B2-B3 | A1 | p2: B1",
        ],
    );
    let shots = [
        "shot p1 p3 B2 hit ship=destroyer",
        "shot p2 p3 A1 miss",
        "shot p3 p1 A1 hit ship=destroyer",
        "shot p1 p2 A1 hit ship=destroyer",
        "shot p2 p1 A3 miss",
        "shot p3 p2 B1 sunk ship=destroyer",
        "out p2",
        "shot p1 p3 B3 sunk ship=destroyer",
        "out p3",
        "end winner=p1 reason=sunk",
    ];
    assert_eq!(game.events()[3..], shots);
    let after_its_end = "out p2\nout p3\nreveal p1 A1-A2\nreveal p3 B2-B3\nend loss reason=sunk\n";
    assert!(game.sent("p2").ends_with(after_its_end), "{}", game.sent("p2"));
    assert_snapshot!("three_seats", game.record(&["p1", "p2", "p3"]));
}

#[test]
fn boards_come_in_turn_order_with_the_next_living_seat_last() {
    let game = play(
        "-s 1x3 --fleet 1",
        &["ready | A3 | A1 | A3", "ready | A3 | A3 | p1: A2", "ready | A3", "ready | A3 | A1 | A3"],
    );
    let shown = |seat| {
        let sent = game.sent(seat);
        let name = |line: &str| line.split(' ').nth(1).unwrap().to_owned();
        lines_starting(&sent, &["enemy"]).into_iter().map(name).collect::<Vec<_>>().join(" ")
    };
    // p2 sinks p3, p1 sinks p2, and p4 sinks p1.
    assert_eq!(shown("p1"), "p3 p4 p2 p4 p2");
    assert_eq!(shown("p2"), "p4 p1 p3");
    assert_eq!(shown("p3"), "");
    assert_eq!(shown("p4"), "p2 p1 p1");
    assert_snapshot!("four_seats", game.record(&["p3", "p4"]));
}

#[test]
fn a_salvo_shrinks_with_the_fleet_and_its_shots_past_the_end_are_dropped() {
    let game = play(
        "-s 3 --fleet 2,1,1 --rule shots=salvo",
        &["ready brief | A1-A2 C1 C3 | A1 A2 B1 | C1 C3", "ready brief | A1-A2 C1 B1 | C3"],
    );
    assert_eq!(lines_starting(&game.sent("p1"), &["fire"]), ["fire 3", "fire 2"]);
    assert_eq!(lines_starting(&game.sent("p2"), &["fire"]), ["fire 1"]);
    let end = ["shot p1 p2 C1 sunk ship=boat", "out p2", "end winner=p1 reason=sunk"];
    assert!(game.events().ends_with(&end), "{}", game.log);
    assert_snapshot!("salvo", game.record(&["p1"]));
}

#[test]
fn a_turn_has_no_more_shots_than_any_living_opponent_has_open_cells() {
    let game = play(
        "-s 1x5 --fleet 1 --rule shots=3",
        &["ready | A5 | A1 A2 A3", "ready | A5 | A1 A2 A3", "ready | A5 | A1 A2"],
    );
    // p3 aims at p1's untouched board, but p2 has only two cells left.
    assert_eq!(lines_starting(&game.sent("p2"), &["fire"])[0], "fire 3");
    assert_eq!(lines_starting(&game.sent("p3"), &["fire"])[0], "fire 2");
}

#[test]
fn any_hit_earns_a_whole_further_turn_under_again() {
    let game = play(
        "-s 3 --fleet 3 --rule again=yes --rule shots=2",
        &["ready brief | A1-A3 | A1 B1 | B2 B3 | C1 A2 | A3 C2", "ready brief | A1-A3 | C1 C2"],
    );
    let shooters: Vec<_> =
        lines_starting(&game.log, &["shot"]).iter().map(|line| &line[5..7]).collect();
    assert_eq!(shooters, ["p1", "p1", "p1", "p1", "p2", "p2", "p1", "p1", "p1"]);
    assert_snapshot!("again", game.record(&["p1"]));
}

#[test]
fn land_and_bent_ships_are_sent_and_logged_in_reading_order() {
    let scratch = Scratch::new();
    scratch.write("cove.map", "rule announce cells\nship hook SS/S.\nship buoy 1\n..^\n...\n^..\n");
    let first = "ready | C3 B2,A1,B1 | C3 | B3 | C2 | A1";
    let game = play_in(scratch, "-f cove.map", &[first, "ready | C3,C2,B3 A1 | C3 | A2 | B1"]);
    let sent = game.sent("p1");
    assert_contains(&sent, "ship hook 3 SS/S.\nship buoy 1 S\nland A3 C1\nplace\n");
    assert_contains(&sent, "placed A1,B1,B2 C3\n");
    assert_contains(&sent, "result p2 C2 sunk ship=hook cells=B3,C2,C3\n");
    assert_snapshot!("land_and_bent_ships", game.record(&["p1"]));
}

#[test]
fn each_seat_has_a_seed_of_its_own_below_two_to_the_53() {
    let game = play("-s 2 --fleet 1", &["ready"; 4]);
    let seed = |seat| lines_starting(&game.sent(seat), &["seed"])[0][5..].parse::<u64>().unwrap();
    let seeds = std::collections::BTreeSet::from(["p1", "p2", "p3", "p4"].map(seed));
    assert_eq!(seeds.len(), 4);
    assert!(seeds.iter().all(|seed| (1 << 32..1 << 53).contains(seed)), "{seeds:?}");
}

#[test]
fn the_time_limit_is_sent_in_milliseconds() {
    for (option, line) in [("", "time 2000"), ("-t 7.25", "time 7250"), ("-t 0", "time 0")] {
        let game = play(&format!("-s 1 {option}"), &["ready | A1 | A1", "ready | A1"]);
        assert_eq!(lines_starting(&game.sent("p2"), &["time"]), [line]);
        assert_eq!(lines_starting(&game.log, &["time"]), [line]);
    }
}
