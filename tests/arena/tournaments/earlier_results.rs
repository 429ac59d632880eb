//! No report, replay or spreadsheet is lost to a later one, or to a write that fails.

use std::fs;

use super::TOURNAMENT;
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

const FILES: [&str; 4] = ["r.html", "r.csv", "r-replays/0001.html", "r-replays/0003.html"];
const PUBLISH: &str = "--report r.html --csv r.csv";

fn read_all(scratch: &Scratch, folder: &str) -> [String; 4] {
    FILES.map(|file| scratch.read(&format!("{folder}/{file}")))
}

#[test]
fn another_event_moves_the_earlier_results_to_a_folder_and_says_which() {
    let scratch = Scratch::new();
    let event = |games| format!("{TOURNAMENT} random hunter parity -n {games} -q");
    assert_eq!(scratch.run(&format!("{} {PUBLISH}", event(2))).stderr, "");
    for (number, line) in [(1, event(3)), (2, "referee standings other".to_owned())] {
        let before = read_all(&scratch, ".");
        // It has the same names and more games, as if the earlier event had gone on.
        scratch.shell(&format!("rm -f other; {} --db other", event(4))).ok();
        let said = scratch.run(&format!("{line} {PUBLISH}")).assert_status(0).stderr;
        assert_contains(&said, &format!("The earlier r.html is kept in r-earlier-{number}/\n"));
        assert_contains(&said, &format!("The earlier r.csv is kept in r-earlier-{number}/\n"));
        assert_eq!(read_all(&scratch, &format!("r-earlier-{number}")), before);
        assert_ne!(read_all(&scratch, "."), before);
    }
}

#[test]
fn an_event_writes_over_its_own_results() {
    let scratch = Scratch::new();
    let line = format!("{TOURNAMENT} random hunter parity -n 2 --db db {PUBLISH}");
    scratch.run(&line).ok();
    let undo =
        ["replays", "sides", "sets"].map(|table| format!("DELETE FROM {table} WHERE pairing = 2;"));
    super::databases::edit(&scratch, "db", &undo.concat());
    scratch.shell("rm r.csv").ok();
    let standings = format!("referee standings db {PUBLISH}");
    [&standings, &line, &standings].iter().for_each(|line| _ = scratch.run(line).ok());
    assert!(!scratch.path("r-earlier-1").exists());
}

#[test]
fn results_that_could_not_be_written_are_refused_before_any_bot_starts() {
    let scratch = Scratch::with_file("taken-replays", "");
    scratch.script("bot", "#!/bin/sh\ntouch started\n");
    let cases = [
        #[cfg(target_os = "linux")]
        ("--report /proc/r.html", "cannot write /proc/r.html"),
        #[cfg(target_os = "linux")]
        ("--csv /proc/r.csv", "cannot write /proc/r.csv"),
        ("--report taken.html", "cannot write the replays in taken-replays"),
    ];
    for (option, problem) in cases {
        assert_refused(&scratch, &format!("{TOURNAMENT} ./bot random {option}"), &[problem]);
    }
    assert!(!scratch.path("started").exists());
}

#[test]
fn a_full_disk_leaves_the_page_that_was_there() {
    let scratch = Scratch::new();
    scratch.run(&format!("{TOURNAMENT} random hunter parity -n 2 --db db {PUBLISH}")).ok();
    scratch.shell("referee -p1 random -p2 random > log; visualizer log --html game.html").ok();
    let files = || {
        (
            read_all(&scratch, "."),
            scratch.read("game.html"),
            fs::read_dir(scratch.path("")).unwrap().count(),
        )
    };
    let before = files();
    for line in ["referee standings db --report r.html", "visualizer log --html game.html"] {
        // A limit on the size of files, in blocks of 512 bytes, stands for a full disk.
        let run = scratch.shell(&format!("trap '' XFSZ; ulimit -f 9; {line}"));
        assert_contains(&run.stderr, "file too large");
        assert!(run.status != Some(0) && files() == before, "{line}");
    }
}
