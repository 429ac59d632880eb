//! A person who answers on standard input.

use super::{EDU_STRIP, STRIP, after_banner, assert_ends_with, board, with_bots};
use crate::support::{Scratch, assert_contains};

#[test]
fn with_no_player_a_person_plays_solo_and_sees_the_piece_even_when_quiet() {
    let scratch = with_bots(STRIP, &[]);
    let output = scratch.shell(r"printf '1 1\n0 0\n' | filler_vm -f map").ok();
    let (board, piece) = (|middle| board("Plateau 3 11", middle), "Piece 1 2:\n**\n");
    let expected = format!(
        "{}{piece}<got (O): [1, 1]\n{}{piece}<got (O): [0, 0]\n== O fin: 1\n",
        board(".O.......X."),
        board(".oo......X.")
    );
    assert_eq!(after_banner(&output), expected);
    let quiet = scratch.shell("echo 0 0 | filler_vm -f map -i -q").ok();
    assert_eq!(after_banner(&quiet), format!("{piece}== O fin: 0\n"));
}

#[test]
fn a_person_takes_the_free_seat_against_a_bot() {
    let scratch = with_bots(STRIP, &["0 0", "0 0"]);
    for (bot, typed, status, result) in [
        ("-p1 ./a", "1 8", 2, "human (p2) beat a (p1) by 1 piece to 0\n"),
        ("-p2 ./b", "1 1", 1, "human (p1) beat b (p2) by 1 piece to 0\n"),
    ] {
        let line = format!("echo {typed} | filler_vm -f map -t 0 -i {bot} > game");
        scratch.shell(&line).assert_status(status);
        assert_contains(&scratch.read("filler.trace"), "\nhuman won\n");
        assert_ends_with(&scratch.run("visualizer game").ok(), result);
    }
}

#[test]
fn at_edu_a_person_sees_the_turn_before_answering() {
    let scratch = with_bots(EDU_STRIP, &[]);
    let keyboard = "until grep -qs ^OO out; do sleep 0.02; done; echo 0 0";
    scratch.shell(&format!("{{ {keyboard}; }} | filler_vm -f map > out")).ok();
    assert_contains(&scratch.read("out"), "OO\n-> Answer (@): 0 0\n");
}

#[test]
fn the_referee_lets_a_person_try_again() {
    let game = "referee --game filler -f map -t 0 -p1 human -p2 ./b";
    let run = with_bots(STRIP, &["", "0 0"]).shell(&format!(r"printf '0 0\n1 1\nquit\n' | {game}"));
    assert_contains(&run.stderr, "No: the piece covers 0 of its own cells");
    assert_contains(&run.stderr, "O holds, in 1x2");
    assert_ends_with(&run.ok(), "end winner=p1 reason=score\n");
}

#[test]
fn a_person_who_quits_forfeits_whatever_a_fault_costs() {
    for on_fault in ["forfeit", "random", "retry"] {
        let game = format!("referee --game filler -p1 human -p2 random --on-fault {on_fault}");
        let log = Scratch::new().shell(&format!("echo quit | {game} --seed 2")).ok();
        assert_contains(&log, "\nfault p1 exited left the game\nout p1\n");
        assert!(!log.contains("\nmove p1 "), "{log}");
        assert_ends_with(&log, "end winner=p2 reason=score\n");
    }
}
