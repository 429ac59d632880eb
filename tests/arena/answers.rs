//! The forms that an answer may take, and the notes and heat before it.

use crate::support::assert_contains;
use crate::support::scripted::{ScriptedGame, assert_printable, lines_starting, play};

const CLEAN: &str = "ready\nA1-A2 B1-B3\nA1\nA2\nB1\nB2\nB3\n";

fn against_a_miss(script: &str) -> ScriptedGame {
    play("-s 3 --fleet 3,2", &[script, "ready | B1-B3 A1-A2 | C1 | C2 | C3 | A3"])
}

/// A game that p1 wins with one shot, after sending `annotations`.
fn one_shot_after(annotations: &str) -> ScriptedGame {
    let game = play("-s 2 --fleet 1", &[&format!("ready | A1 | {annotations} | B2"), "ready | B2"]);
    assert!(game.log.ends_with("sunk ship=boat\nout p2\nend winner=p1 reason=sunk\n"));
    assert!(lines_starting(&game.log, &["fault"]).is_empty(), "{}", game.log);
    game
}

#[test]
fn every_forgiven_form_gives_the_same_game() {
    let expected = against_a_miss(CLEAN);
    assert!(expected.log.ends_with("end winner=p1 reason=sunk\n"));
    for script in [
        CLEAN.to_lowercase(),
        CLEAN.to_uppercase(),
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\n\n \t\r\n"),
        CLEAN.replace(' ', " \t ").replace('\n', " \t\n\t "),
        CLEAN.replace('1', "01"),
        CLEAN.replace("A1-A2 B1-B3", "A2-A1 B3-B1"),
        CLEAN.replace("A1-A2 B1-B3", "B2,B3,B1 A2,A1"),
        CLEAN.replace("\nB", "\np2: B"),
        CLEAN.trim_end().to_owned(),
    ] {
        let game = against_a_miss(&script);
        assert_eq!(game.log, expected.log, "{script:?}");
        assert_eq!(game.sent("p1"), expected.sent("p1"), "{script:?}");
    }
}

#[test]
fn each_ship_takes_the_first_free_name_of_its_shape() {
    let game = play(
        "-s 3 --fleet 2,3,2",
        &["ready | A1-A2 B1-B3 C1-C2 | C1", "ready | C1-C2 A1-A2 B1-B3"],
    );
    assert_contains(&game.sent("p2"), "placed C1-C2 B1-B3 A1-A2\n");
    assert_contains(&game.log, "shot p1 p2 C1 hit ship=destroyer\n");
}

#[test]
fn a_shape_may_be_turned_but_not_mirrored() {
    let is_taken = |cells: &str| {
        let game = play("-s 3 --fleet SSS/S..", &[&format!("ready | {cells}"), "ready | random"]);
        game.outline()[0] != "fault p1 illegal-placement"
    };
    for turned in ["A1,A2,A3,B1", "A1,A2,B2,C2", "A3,B1,B2,B3", "A1,B1,C1,C2"] {
        assert!(is_taken(turned), "{turned}");
    }
    for mirrored in ["A1,A2,A3,B3", "A1,A2,B1,C1"] {
        assert!(!is_taken(mirrored), "{mirrored}");
    }
}

#[test]
fn random_has_the_referee_draw_a_fleet_and_say_which() {
    let game = play("", &["ready | RANDOM", "ready | random"]);
    let drawn =
        |seat| lines_starting(&game.sent(seat), &["placed"])[0]["placed ".len()..].to_owned();
    assert_ne!(drawn("p1"), drawn("p2"));
    assert_contains(&game.log, &format!("place p1 {}\nplace p2 {}\n", drawn("p1"), drawn("p2")));
}

#[test]
fn notes_and_heat_stand_before_the_move_that_they_came_with() {
    let game = play(
        "-s 1x3 --fleet 1",
        &[
            "# awake | ready | #east | A3 | heat 9 9 9 | HEAT 0 0.5 1e3 | # sure | p3: A3",
            "ready | # west | A1",
            "ready | A3",
        ],
    );
    let start = [
        "note p1 awake",
        "note p1 east",
        "place p1 A3",
        "note p2 west",
        "place p2 A1",
        "place p3 A3",
        "note p1 sure",
        "heat p1 p3 0 0.5 1000",
        "shot p1 p3 A3 sunk ship=boat",
    ];
    assert_eq!(game.events()[..start.len()], start);
    assert!(!game.sent("p2").contains("sure"), "a note is no message to an opponent");
}

#[test]
fn malformed_heat_is_dropped_with_a_warning() {
    for numbers in ["", "1 2 3", "1 2 3 4 5", "1 2 3 -4", "1 2 3 nan", "1 2 3 inf", "1 2 3 hot"] {
        let game = one_shot_after(&format!("heat {numbers}"));
        assert!(lines_starting(&game.log, &["heat"]).is_empty(), "{numbers}");
        assert_contains(&game.stderr, "warning: anne (p1): its heat was dropped");
    }
}

#[test]
fn heat_before_a_placement_is_no_fault() {
    let game = play("-s 1", &["ready | heat 1 | A1 | A1", "ready | A1"]);
    assert_eq!(game.events()[..3], ["place p1 A1", "place p2 A1", "shot p1 p2 A1 sunk ship=boat"]);
    assert_contains(&game.stderr, "heat goes before an answer to `fire`");
}

#[test]
fn the_first_64_notes_of_a_move_are_kept() {
    let notes: Vec<_> = (1..=70).map(|number| format!("# {number}")).collect();
    let game = one_shot_after(&notes.join("\n"));
    let kept: Vec<_> = (1..=64).map(|number| format!("note p1 {number}")).collect();
    assert_eq!(lines_starting(&game.log, &["note"]), kept);
    assert_contains(&game.stderr, "notes past 64");
}

#[test]
fn a_note_is_cut_to_240_characters_however_long_its_line() {
    for (length, kept) in
        [(240, "é".repeat(240)), (241, "é".repeat(239) + "…"), (70_000, "é".repeat(239) + "…")]
    {
        let game = one_shot_after(&format!("# {}", "é".repeat(length)));
        assert_eq!(lines_starting(&game.log, &["note"]), [format!("note p1 {kept}")]);
    }
}

#[test]
fn no_control_character_of_a_bot_reaches_the_log_the_wire_or_the_terminal() {
    let hostile = "\u{1b}[2J\u{7}\u{9b}\u{202e}\0\rout p2";
    let game = play("-s 2", &[&format!("ready | # {hostile} | {hostile}"), "ready | random"]);
    assert_eq!(game.outline()[1], "fault p1 bad-reply");
    assert_eq!(lines_starting(&game.log, &["out"]), ["out p1"]);
    for text in [&game.log, &game.stderr, &game.sent("p1")] {
        assert_printable(text);
    }
}
