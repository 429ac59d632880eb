//! `-p1 human`: a person at the terminal.

use crate::support::processes::wait_until;
use crate::support::terminal::Terminal;
use crate::support::{Run, Scratch, assert_contains, is_installed};

const GAME: &str = "referee -s 3 --fleet 2 -p1 human";

/// Against a bot that places at `fleet`, and leaks that in notes and on standard error.
fn against_leaky_bot(fleet: &str) -> (Scratch, String) {
    let scratch = Scratch::new();
    let moves = format!("# I am at {fleet}\nC3\nC2\nC1\n");
    scratch
        .write("blab.sh", format!("echo 'I am at {fleet}' >&2\nprintf 'ready\n{fleet}\n{moves}'"));
    (scratch, format!("{GAME} -p2 'sh blab.sh' -t 0 --seed 918273"))
}

fn play_typed(lines: &str, fleet: &str) -> Run {
    let (scratch, line) = against_leaky_bot(fleet);
    scratch.write("typed", lines.replace(" | ", "\n"));
    let run = scratch.shell(&format!("{line} < typed")).assert_status(0);
    scratch.write("game.log", &run.stdout);
    scratch.run("referee verify game.log").ok();
    run
}

#[test]
fn a_mistake_is_retyped_and_leaves_no_fault_in_the_log() {
    let run = play_typed("A1-A3 | a1-a2 | Z9 | hello |  | B1 | B1 | b2", "B1-B2");
    assert_eq!(run.stderr.matches("Try again.").count(), 4);
    assert_contains(&run.stderr, "B1 has been shot already");
    assert_contains(&run.stdout, "end winner=p1 reason=sunk");
    assert!(!run.stdout.contains("\nfault "));
}

#[test]
fn quitting_or_the_end_of_input_forfeits() {
    for lines in ["quit", "random | QUIT | B1 | B2", "random | B1", ""] {
        assert_contains(&play_typed(lines, "B1-B2").stdout, "end winner=p2 reason=forfeit");
    }
}

#[test]
fn the_screen_is_the_same_wherever_the_bot_hides_until_the_end() {
    let screens =
        ["B1-B2", "B2-C2"].map(|fleet| play_typed("A1-A2 | B2 | A3 | quit", fleet).stderr);
    let [one, other] = screens.each_ref().map(|screen| screen.rsplit_once("(p1)>").unwrap());
    assert_eq!(one.0, other.0);
    assert!(!one.0.contains("918273"));
    assert_ne!(one.1, other.1);
}

#[test]
fn ctrl_c_stops_at_once_and_reveals_nothing() {
    if !is_installed("tmux") {
        return;
    }
    let (scratch, line) = against_leaky_bot("B1-B2");
    let terminal = Terminal::running(scratch, &format!("trap : INT\n{line}"));
    terminal.wait_for(&["Place your fleet"]);
    terminal.press("A1-B1 Enter");
    terminal.wait_for(&["Fire at 1 cell"]);
    terminal.press("C-c");
    let legend = "◄━► ship";
    let screen = terminal.assert_restored(130).replace(legend, "");
    assert!(!["B1-B2", "►", "918273"].iter().any(|secret| screen.contains(secret)), "{screen}");
}

#[test]
fn two_people_pass_the_keyboard_over_a_wiped_screen() {
    if !is_installed("tmux") {
        return;
    }
    let terminal = Terminal::running(Scratch::new(), &format!("{GAME} -p2 human --names anne,ben"));
    let pass_to = |name: &str, typed: &str| {
        terminal.press(&format!("{typed} Enter"));
        let before = terminal.wait_for(&["Press Enter to hide this."]);
        terminal.press("Enter");
        let request = format!("Pass the keyboard to {name}");
        terminal.wait_for(&[&request]);
        assert!(terminal.tmux("capture-pane -p -S -").trim().starts_with(&request));
        terminal.press("Enter");
        terminal.wait_for(&[&format!("{name}>")]);
        before
    };
    terminal.wait_for(&["anne (p1)>"]);
    pass_to("ben (p2)", "A1-A2");
    pass_to("anne (p1)", "C1-C2");
    assert_contains(&pass_to("ben (p2)", "C1"), "anne fires at ben C1: hit");
    terminal.press("quit Enter");
    assert_contains(&terminal.assert_restored(0), "anne (p1) won");
}

#[test]
fn after_long_salvos_every_shot_is_told_and_the_boards_stay_in_sight() {
    if !is_installed("tmux") {
        return;
    }
    let line = "referee -p1 human -p2 random -p3 random -p4 random -f salvo -t 0 --seed 4";
    let terminal = Terminal::running(Scratch::new(), line);
    assert_contains(&terminal.wait_for(&["(p1)>"]), "`quit`");
    terminal.press("random Enter 'A1 A2 A3 A4 A5' Enter");
    wait_until("all have fired", || {
        terminal.tmux("capture-pane -p -S -").contains("  20 random-3")
    });
    let screen = terminal.wait_for(&["(p1)>"]);
    assert!(screen.contains("p1 human") && screen.contains("p4 random-3"), "{screen}");
    assert_contains(&terminal.tmux("capture-pane -p -S -"), "1 human fires at random A1");
}
