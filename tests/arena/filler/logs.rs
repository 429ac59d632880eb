//! Our log of a Filler game: an old one opens, and a forged one does not.

use super::{LOG, assert_ends_with};
use crate::support::scripted::lines_starting;
use crate::support::{Scratch, assert_contains};

#[test]
fn a_version_1_log_is_verified_shown_and_played_again() {
    let scratch = Scratch::with_file("old.log", LOG);
    let result = "anne (p1) beat ben (p2) by 3 pieces to 1\n";
    assert_ends_with(&scratch.run("referee verify old.log").ok(), result);
    let shown = scratch.run("visualizer old.log").ok();
    assert_contains(&shown, "000 Oo...O\n001 .oo...\n002 .....X\n003 .....X\n");
    assert_ends_with(&shown, result);
    let again = scratch.run("referee -p1 random -p2 random -t 0 -f old.log").ok();
    let kept = ["seed", "dialect", "size", "rule", "start"];
    assert_eq!(lines_starting(&again, &kept), lines_starting(LOG, &kept));
}

#[test]
fn verify_names_the_first_forged_line() {
    let scratch = Scratch::new();
    let (fault, end) = (lines_starting(LOG, &["fault"])[0], "out p1\nend winner=p1 reason=score");
    for (true_text, forged, line, problem) in [
        ("move p2 2,5", "move p2 0,3", 15, "covers 0 of its own cells"),
        ("move p2 2,5", "move p2 0,0", 15, "covers the opponent's cell"),
        ("move p2 2,5", "move p2 3,5", 15, "off the board"),
        ("move p2 2,5", "move p1 2,5", 15, "it is the turn of p2"),
        ("wrap yes", "wrap no", 17, "off the board"),
        ("piece p2 2 1 0,0 1,0\n", "", 14, "p2 has no piece in hand"),
        ("2 1 0,0 1,0", "2 1 0,0 2,0", 14, "a cell within the size"),
        ("2 1 0,0 1,0", "2 1 0,0 0,0", 14, "each once"),
        (&format!("{fault}\n"), "", 19, "has made no fault, and its piece has a place"),
        ("winner=p1", "winner=p2", 26, "by the rules it is `end winner=p1"),
        (end, "end winner=none reason=stopped", 25, "the game is not over"),
        ("start p2 3,5", "start p2 3,5 0,0", 12, "a cell twice"),
        ("size 4 6", "size 4 1001", 6, "from 1 to 1000"),
    ] {
        scratch.write("forged.log", LOG.replace(true_text, forged));
        let run = scratch.run("referee verify forged.log");
        assert_ne!(run.status, Some(0), "{forged}");
        assert_contains(&run.stderr, &format!("line {line}"));
        assert_contains(&run.stderr, problem);
    }
}
