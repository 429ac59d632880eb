//! The visualizer, on our log and on the originals' output.

use serde_json::{Value, json};

use super::{EDU_STRIP, LOG, STALL, STRIP, assert_ends_with, run_vm};
use crate::support::browser::{Browser, PHONE};
use crate::support::terminal::Terminal;
use crate::support::{Scratch, assert_contains, is_installed};

fn with_log() -> Scratch {
    Scratch::with_file("filler.log", LOG)
}

fn position(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.run(&format!("visualizer --json {arguments}")).ok()).unwrap()
}

#[test]
fn a_position_has_the_territory_the_pieces_the_scores_and_the_heat() {
    let expected = json!({
        "at": 2, "moves": 4, "result": null,
        "rows": ["OO....", "......", ".....X", ".....X"],
        "last_piece": [[2, 5], [3, 5]],
        "piece": {"seat": "p1", "rows": 1, "columns": 2, "cells": [[0, 0], [0, 1]]},
        "players": [
            {"seat": "p1", "name": "anne", "score": 1}, {"seat": "p2", "name": "ben", "score": 1},
        ],
        "heat": [
            [null, null, 5, 4, 3, 2], [6, 5, 4, 3, 2, 3],
            [5, 4, 3, 2, 3, null], [5, 4, 3, 2, 3, null],
        ],
    });
    assert_eq!(position(&with_log(), "filler.log --at 2 -h"), expected);
}

#[test]
fn either_dialects_output_shows_the_game_that_the_log_does() {
    let scratch = Scratch::new();
    for map in ["map00", "edu-map00"] {
        let game = format!("-f {map} -p1 random -p2 random -t 0");
        scratch.shell(&format!("referee {game} --seed 4 > ours")).ok();
        scratch.shell(&format!("filler_vm {game} -s 4 | tee theirs | visualizer -s")).ok();
        assert_eq!(scratch.read("visu.txt"), scratch.read("theirs"));
        for at in ["--at 7", ""] {
            let [ours, theirs] = ["ours", "theirs"].map(|file| format!("{file} {at}"));
            assert_eq!(position(&scratch, &theirs), position(&scratch, &ours));
        }
    }
}

#[test]
fn an_edu_game_that_a_slow_bot_stopped_is_shown_as_stopped() {
    let (scratch, run) = run_vm(EDU_STRIP, &["1 1", STALL], "-t 2");
    scratch.write("game", run.ok());
    let end = "b timeout: no answer came\nNobody won: the game was stopped\n";
    assert_ends_with(&scratch.run("visualizer game").ok(), end);
}

#[test]
fn damaged_or_quiet_output_is_refused_with_the_reason() {
    let (scratch, run) = run_vm(STRIP, &["1 1 | 0 0"], "");
    let (output, quiet) = (run.ok(), run_vm(STRIP, &["0 0"], "-q").1.ok());
    for (text, problem) in [
        (quiet, "without -q"),
        (output.replacen("**", "***", 1), "line 14: expected a row of the piece"),
        (output.replacen("3 11", "3 99999", 1), "line 8: expected two counts"),
        (output.replace("[1, 1]", "[0, 0]"), "the game master took the last move, though"),
    ] {
        scratch.write("game", text);
        assert_contains(&scratch.run("visualizer game").assert_status(2).stderr, problem);
    }
}

#[test]
fn output_that_is_cut_short_is_shown_that_far_and_its_own_last_line_is_named() {
    for map in [STRIP, EDU_STRIP] {
        let (scratch, run) = run_vm(map, &["1 1 | 0 0"], "");
        let output = run.ok();
        let last_answer = output.rfind(" 0").unwrap();
        let last_board = output.rfind("001 ").unwrap();
        for end in [last_board, last_board + 6, last_answer] {
            let text = &output[..end];
            scratch.write("game", text);
            let run = scratch.run("visualizer game").assert_status(2);
            assert_contains(&run.stdout, "Move 1 of 1");
            let place = format!("line {}: the output is cut short here", text.lines().count());
            assert_contains(&run.stderr, &place);
            assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        }
        scratch.run("visualizer game --html page.html").assert_status(2);
        assert_contains(&scratch.read("page.html"), "the output is cut short here");
        scratch.write("game", format!("{}{output}", &output[..last_board]));
        let run = scratch.run("visualizer game").assert_status(2);
        assert_contains(&run.stderr, "the one before it is cut short");
    }
}

#[test]
fn a_large_box_is_cut_down_to_its_piece_and_says_where_that_lies() {
    let scratch = Scratch::new();
    scratch.write("game", LOG.replace("2 2 1,0 1,1\nmove p1 -1,0", "9 9 5,7 5,8\nmove p1 -5,-7"));
    let shown = scratch.run("visualizer game --at 0").ok();
    assert_contains(&shown, "O holds, in 9x9\n5 down, 7 across:\n**\n");
}

#[test]
fn a_live_game_on_the_large_map_fits_a_small_terminal() {
    if !is_installed("tmux") {
        return;
    }
    let line = "filler_vm -f map02 -s 1 -t 0 -p1 random -p2 'echo 0 0' | head -n 5000 > start\n\
                { cat start; until [ -e done ]; do sleep 0.1; done; } | visualizer --at 3";
    let terminal = Terminal::running(Scratch::new(), line);
    let screen = terminal.wait_for(&["100x99", "a dot is 3x3 cells", "Move 3 of", "O holds"]);
    let rows = screen.lines().filter(|line| line.contains(&"▀".repeat(33)));
    assert_eq!(rows.count(), 17, "{screen}");
    terminal.press("Right h");
    terminal.wait_for(&["Move 4 of", "nearer the opponent is hotter"]);
    terminal.0.write("done", "");
}

#[test]
fn the_page_fits_a_phone_and_steps_through_the_game() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = with_log();
    scratch.run("visualizer filler.log --html page.html").ok();
    let url = format!("file://{}", scratch.path("page.html").display());
    let mut browser = Browser::open(&url, PHONE);
    browser.wait_for("Move 0 of 4");
    browser.assert_fits_its_width();
    browser.press("ArrowRight");
    browser.wait_for("anne places at row -1, column 0");
    let shape = browser.eval("document.querySelector('.turf .held').getAttribute('d')");
    assert_eq!(shape, "M2 0v1h-2v-1z");
    browser.press("h End");
    browser.wait_for("anne (p1) beat ben (p2) by 3 pieces to 1");
    assert!(browser.count(".turf .near") > 0);

    let ruler =
        "[...document.querySelectorAll('.ruler text')].map(text => text.textContent).join()";
    assert_eq!(browser.eval(ruler), "0,1,2,3,0,1,2,3,4,5");
    // With heat too, and in both themes, a side's ground has the colour of its name.
    let is_alike = "['p1', 'p2'].every(seat => {
        const style = selector => getComputedStyle(document.querySelector(`${selector}.${seat}`));
        return style('.held').fill == style('.aside span').color;
    })";
    for _ in ["light", "dark"] {
        assert_eq!(browser.eval(is_alike), true);
        browser.press("t");
    }
}
