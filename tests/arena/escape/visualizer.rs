//! Escape in the visualizer.

use serde_json::{Value, json};

use super::commands::LOG;
use super::play;
use crate::support::browser::{Browser, PHONE};
use crate::support::terminal::Terminal;
use crate::support::{Scratch, is_installed};

fn with_log(log: &str) -> Scratch {
    Scratch::with_file("own.log", log)
}

#[test]
fn each_shape_is_drawn_as_it_lies_with_the_last_path_and_the_way_out() {
    let pictures = ["SQUARE", "ORTHOSQUARE", "HEX", "TRIANGLE"].map(|shape| {
        let map = format!(
            "{shape} xMax: 3 yMax: 6 Locations: (1,1) player1 dog (3,1) player2 frog (2,4) block (3,6) exit
             Piece descriptors: dog omni [distance 3] frog omni [distance 1]"
        );
        let scratch = with_log(&play(&map, ["1,1 1,5 | 1,1 1,4", ""]).log);
        scratch.run("visualizer own.log").ok() + &scratch.run("visualizer own.log -h --at 0").ok()
    });
    insta::assert_snapshot!(pictures.join("\n"));
}

#[test]
fn a_seat_is_shown_its_own_pieces_on_a_vast_board_under_whole_numbers() {
    let map = "TRIANGLE xMax: 1 Locations: (1,-900) player1 dog (1,900) player2 frog
               Piece descriptors: dog omni [distance 1] frog omni [distance 1]";
    let scratch = with_log(&play(map, ["1,-900 1,-899", "1,900 1,899"]).log);
    let shown = scratch.run("visualizer own.log --seat p1").ok();
    assert!(shown.contains("-902  -899  -896") && shown.contains("/D\\"), "{shown}");
}

#[test]
fn json_has_the_position() {
    let data: Value =
        serde_json::from_str(&with_log(LOG).run("visualizer own.log --json -h --at 2").ok())
            .unwrap();
    assert_eq!(data["path"], json!([[3, 3], [2, 3], [1, 3], [0, 3]]));
    assert_eq!([&data["players"][1]["score"], &data["result"]], [&json!(1), &Value::Null]);
    assert_eq!(data["pieces"].as_array().unwrap().len(), 3);
    assert!(data["heat"].as_array().unwrap().contains(&json!([2, 3, 3])));
}

#[test]
fn a_terminal_jumps_to_refusals_escapes_and_captures() {
    if !is_installed("tmux") {
        return;
    }
    let terminal = Terminal::running(with_log(LOG), "visualizer own.log --at 0");
    terminal.wait_for(&["Escape hex ∞x6", "Move 0 of 10"]);
    for (key, shown) in [
        ("f", "the dog has no omni path within 2 steps"),
        ("s", "it escapes, for 1 point"),
        ("x", "it falls to the dog"),
    ] {
        terminal.press(key);
        terminal.wait_for(&[shown]);
    }
    terminal.tmux("resize-window -x 4 -y 3");
    terminal.press("h End q");
    terminal.tmux("resize-window -x 80 -y 24");
    terminal.assert_restored(0);
}

#[test]
fn a_page_draws_the_pieces_and_the_path() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = with_log(LOG);
    scratch.run("visualizer own.log --html page.html").ok();
    let mut browser =
        Browser::open(&format!("file://{}", scratch.path("page.html").display()), PHONE);
    assert_eq!(
        (browser.count(".runner"), browser.count(".route"), browser.count(".steps")),
        (4, 0, 0)
    );
    browser.press("s h");
    browser.wait_for("it escapes, for 1 point");
    assert_eq!((browser.count(".runner"), browser.count(".route")), (3, 1));
    assert!(browser.count(".steps") > 20);
    browser.assert_fits_its_width();
}

#[test]
fn the_page_of_a_large_board_follows_the_moves() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let map = "Coordinate type: square xMax: 900 yMax: 900 Piece descriptors: dog omni [distance 1] \
               Locations: (1, 1) player1 dog (900, 900) player2 dog Rules: TURN_LIMIT 1";
    scratch.write("far.egc", map);
    scratch
        .shell("referee -f far.egc -p1 random -p2 random -t 0 | visualizer --html page.html")
        .ok();
    let mut browser =
        Browser::open(&format!("file://{}", scratch.path("page.html").display()), PHONE);
    browser.wait_for("Only the part round the last move is shown.");
    assert_eq!((browser.count(".runner.p1"), browser.count(".runner.p2")), (1, 0));
    browser.press("End");
    assert_eq!((browser.count(".runner.p1"), browser.count(".runner.p2")), (0, 1));
}
