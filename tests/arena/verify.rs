//! `referee verify`.

use crate::support::scripted::{assert_refused, utf16};
use crate::support::{LOG, Run, Scratch, assert_contains};

fn verify(log: impl AsRef<[u8]>) -> Run {
    let scratch = Scratch::with_file("game.log", log);
    scratch.run("referee verify game.log")
}

/// The sample with line `number` replaced by `lines`.
fn edited(number: usize, lines: &[&str]) -> String {
    let mut log: Vec<_> = LOG.lines().collect();
    log.splice(number - 1..number, lines.iter().copied());
    log.join("\n") + "\n"
}

#[track_caller]
fn assert_illegal(log: &str, line: usize, problem: &str) {
    let run = verify(log).assert_status(1);
    assert_eq!(run.stdout, "");
    let named =
        run.stderr.split("game.log: line ").nth(1).and_then(|rest| rest.split([':', ',']).next());
    assert_eq!(named, Some(&*line.to_string()), "{}", run.stderr);
    assert_contains(&run.stderr, problem);
    assert_contains(&run.stderr, log.lines().nth(line - 1).unwrap());
}

#[test]
fn a_legal_game_passes_from_a_file_or_a_pipe() {
    assert_contains(&verify(LOG).ok(), "game.log: a legal game.");
    let piped = Scratch::new().shell("referee -p1 density -p2 random -s 5 | referee verify").ok();
    assert_contains(&piped, "standard input: a legal game.");
}

#[test]
fn a_changed_line_is_named() {
    for (number, line, problem) in [
        (17, "place p1 A1,A2,B1 C2,C3", "not in the fleet"),
        (17, "place p1 A1,A2,B1 B4", "land"),
        (17, "place p1 A1,A2,B1 A3", "touch"),
        (17, "place p1 A1,A2,B1", "still to place: buoy"),
        (18, "place p1 B2,C1,C2 A4", "no fleet is due from p1"),
        (18, "place p4 B2,C1,C2 A4", "no fleet is due from p4"),
        (21, "heat p1 p2 1 2 3", "needs 12"),
        (21, "note p4 boo", "no answer is due from p4"),
        (22, "shot p1 p2 A4 miss", "is `sunk ship=buoy`"),
        (22, "shot p1 p2 A4 hit ship=buoy", "is `sunk ship=buoy`"),
        (22, "shot p1 p2 A4 sunk ship=hook", "is `sunk ship=buoy`"),
        (22, "shot p1 p2 A4 sunk ship=yacht", "a ship of this fleet"),
        (22, "shot p2 p1 A4 miss", "the turn of p1"),
        (22, "shot p1 p1 A4 miss", "itself"),
        (23, "shot p1 p2 A1 hit ship=hook", "is `miss`"),
        (23, "shot p1 p2 A4 miss", "shot already"),
        (23, "shot p1 p2 B4 miss", "land"),
        (23, "shot p1 p2 D1 miss", "off the board"),
        (23, "shot p1 p2 11 miss", "a cell"),
        (23, "shot p1 p3 A1 miss", "aim at one seat"),
        (23, "shot p2 p1 C1 miss", "p1 has shots left"),
        (24, "shot p2 p1 C1 miss", "the turn of p1"),
        (26, "end winner=p1 reason=sunk", "not over"),
        (26, "out p2", "nor made a fault"),
        (31, "fault p1 timeout slow", "no answer is due from p1"),
        (33, "shot p1 p3 C4 miss", "p3 is out"),
        (36, "end winner=p1 reason=sunk", "`out p2` comes next"),
        (37, "end winner=p2 reason=sunk", "winner=p1"),
        (37, "end winner=none reason=sunk", "winner=p1"),
        (37, "end winner=p1 reason=forfeit", "reason=sunk"),
    ] {
        assert_illegal(&edited(number, &[line]), number, problem);
    }
}

#[test]
fn a_changed_rule_or_fleet_is_found_at_the_first_line_that_it_makes_wrong() {
    assert_illegal(&edited(7, &["rule shots 1"]), 24, "the turn of p2");
    assert_illegal(&edited(8, &["rule again no"]), 24, "the turn of p2");
    assert_illegal(&edited(18, &["place p2 B2,C1,C2 A3"]), 22, "is `miss`");
}

#[test]
fn a_missing_or_added_line_is_found() {
    assert_illegal(&edited(18, &[]), 20, "p2 has yet to place");
    assert_illegal(&edited(31, &[]), 31, "nor made a fault");
    assert_illegal(&edited(37, &[]), 36, "cut short");
    assert_illegal(&format!("{LOG}shot p1 p2 A2 miss\n"), 38, "has ended");
}

#[test]
fn every_game_of_a_stream_is_checked() {
    assert_contains(&verify(LOG.repeat(3)).ok(), "3 legal games");
    assert_illegal(&format!("{LOG}{}{LOG}", edited(23, &["shot p1 p2 B4 miss"])), 37 + 23, "land");
    assert_illegal(&format!("{}{LOG}", edited(37, &[])), 37, "cut short");
}

#[test]
fn unknown_lines_and_fields_are_skipped() {
    let later: String = LOG.lines().map(|line| format!("{line} ms=12\nweather fair\n\n")).collect();
    assert_eq!(verify(later).ok(), verify(LOG).ok());
}

#[test]
fn a_log_that_went_through_windows_still_passes() {
    let crlf = format!("\u{feff}{}", LOG.replace('\n', "\r\n"));
    assert_contains(&verify(crlf.repeat(2)).ok(), "2 legal games");
    assert_eq!(verify(utf16(LOG, u16::to_le_bytes)).ok(), verify(LOG).ok());
}

#[test]
fn every_reader_refuses_a_higher_version_by_saying_so() {
    let scratch = Scratch::with_file("new.log", edited(1, &["log battleship 2"]));
    for reader in ["referee verify", "visualizer", "referee -p1 random -p2 random -f"] {
        assert_refused(&scratch, &format!("{reader} new.log"), &["version 2", "newer release"]);
    }
}

#[test]
fn a_file_with_no_game_is_not_a_legal_game() {
    assert_contains(&verify("").assert_status(1).stderr, "nothing in it");
    assert_contains(&verify("size 10\n").assert_status(1).stderr, "not a log");
    assert_refused(&Scratch::new(), "referee verify absent.log", &["cannot read absent.log"]);
}

#[test]
fn several_logs_are_checked_up_to_the_first_that_is_wrong() {
    let scratch = Scratch::new();
    scratch.write("good", LOG);
    scratch.write("bad", LOG.replace("winner=p1", "winner=p2"));
    let run = scratch.run("referee verify good good bad good").assert_status(1);
    assert_eq!(run.stdout.matches("good: a legal game").count(), 2);
    assert_contains(&run.stderr, "bad: line ");
}
