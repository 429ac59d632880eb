//! Maps with walls, which 42's game master plays.

use serde_json::{Value, json};

use super::{run_vm, with_bots};
use crate::support::browser::{Browser, PHONE};
use crate::support::scripted::{assert_refused, lines_starting};
use crate::support::{Scratch, assert_contains, external_cases, is_installed};

/// Every piece is two cells side by side. The last column is walled off.
const WALLED: &str = "...#.....|.\n.O.-....X|.\n.........|.\n";

/// Marks that mean something else in 01-edu, in a header or in a piece.
const ODD_MARKS: &str = "\
    ..........:.....\n................\n..O......**.....\n......@a........\n\
    ......00..█.....\n.......$s....X..\n:...............\n........P.......\n";

const LOG: &str = include_str!("../../formats/version-1-filler-walls.log");

#[test]
fn a_wall_is_sent_and_printed_as_it_is_drawn_and_cannot_be_covered() {
    let (scratch, run) = run_vm(WALLED, &["1 1 | 1 2"], "");
    let board = "000 ...#.....|.\n001 .OO-....X|.\n002 .........|.\n";
    assert_contains(&scratch.read("a.stdin"), board);
    let output = run.ok();
    assert_contains(&output, &board.replace('O', "o"));
    assert_contains(&output, "== O fin: 1\n");

    let log = scratch.run("referee -f map -t 0 -p1 ./a -p2 random").ok();
    assert_contains(&log, "illegal-move");
    assert_contains(&log, "covers the wall in row 1, column 3");
}

#[test]
fn the_visualizer_shows_walls_and_its_heat_goes_round_them() {
    let scratch = with_bots(WALLED, &[]);
    let game = "-f map -p1 random -p2 random -t 0";
    scratch.shell(&format!("referee {game} > ours; filler_vm {game} > theirs; true")).ok();
    for file in ["ours", "theirs"] {
        let shown = scratch.run(&format!("visualizer {file} --at 0")).ok();
        assert_contains(&shown, "000 ...#.....|.\n001 .O.-....X|.\n");
        let data = scratch.run(&format!("visualizer {file} --at 0 -h --json")).ok();
        let data: Value = serde_json::from_str(&data).unwrap();
        assert_eq!(data["rows"][1], ".O.-....X|.");
        assert_eq!(data["heat"][0], json!([11, 10, 9, null, 5, 4, 3, 2, 3, null, null]));
    }
}

#[test]
fn the_page_draws_walls() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::with_file("walls.log", LOG);
    scratch.run("visualizer walls.log --html page.html").ok();
    let url = format!("file://{}", scratch.path("page.html").display());
    let mut browser = Browser::open(&url, PHONE);
    browser.wait_for("wall");
    let shape = browser.eval("document.querySelector('.turf .wall').getAttribute('d')");
    assert_eq!(shape, "M4 0v1h-2v-1zM3 1v1h-1v-1z");
}

#[test]
fn a_log_keeps_its_walls_and_a_forged_one_is_refused() {
    let scratch = Scratch::with_file("old.log", LOG);
    scratch.run("referee verify old.log").ok();
    let again = scratch.run("referee -p1 random -p2 random -t 0 -f old.log").ok();
    assert_eq!(lines_starting(&again, &["walls"]), ["walls 0 ..##..", "walls 1 ..-..."]);
    for (forged, problem) in [
        ("walls 1 .#-...", "covers the wall in row 1, column 1"),
        ("walls 1 #.-...", "name a cell twice"),
        ("walls 0 ..-...", "a later row within the size"),
        ("walls 1 ..-..", "a wall's mark for each column"),
        ("walls 1 ..X...", "a wall's mark for each column"),
    ] {
        scratch.write("forged.log", LOG.replace("walls 1 ..-...", forged));
        let run = scratch.run("referee verify forged.log");
        assert_ne!(run.status, Some(0), "{forged}");
        assert_contains(&run.stderr, problem);
    }
}

#[test]
fn the_players_and_the_kits_keep_off_walls_of_any_mark() {
    let scratch = Scratch::with_file("map", ODD_MARKS);
    let mut bots = vec!["random", "heat", "conqueror"];
    for (language, tool, build, bot) in
        [("python", "python3", "", "python3 bot.py"), ("c", "cc", "cc bot.c -o bot", "./bot")]
    {
        if is_installed(tool) {
            scratch.shell(&format!("referee new {language} . --game filler\n{build}")).ok();
            bots.push(bot);
        }
    }
    for bot in bots {
        let log =
            scratch.run(&format!("referee -f map -t 0 --seed 1 -p1 '{bot}' -p2 '{bot}'")).ok();
        assert_contains(&log, "walls 4 ......00..#.....\n");
        assert!(lines_starting(&log, &["fault"]).is_empty(), "{log}");
        assert!(lines_starting(&log, &["move"]).len() > 10, "{log}");
    }
}

#[test]
fn a_battleship_map_whose_lines_could_be_rows_of_walls_is_still_for_battleship() {
    let scratch = Scratch::with_file("map", "# foxes\n......\n......\n......\n");
    assert_contains(&scratch.run("referee -f map -p1 random -p2 random").ok(), "log battleship");
}

#[test]
fn maps_as_students_drew_them_are_played_or_explained() {
    let Some(folder) = external_cases("cases") else { return };
    let play =
        |map| format!("referee -p1 random -p2 random -t 0 -f '{}'", folder.join(map).display());
    let scratch = Scratch::new();
    assert_contains(&scratch.run(&play("walls.map")).ok(), "walls 5 ....--------....\n");
    assert_refused(&scratch, &play("hash-land.map"), &["line 3, column 1: land is `^`"]);
}
