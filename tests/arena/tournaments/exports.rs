//! The logs, the report and the CSV.

use std::fs;

use super::{TOURNAMENT, results, table};
use crate::support::processes::wait_until;
use crate::support::scripted::{assert_printable, assert_refused};
use crate::support::terminal::Terminal;
use crate::support::{Scratch, assert_contains, is_installed};

#[test]
fn every_game_is_in_a_log_that_is_named_after_its_pairing() {
    let scratch = Scratch::new();
    let results =
        results(&scratch, &format!("{TOURNAMENT} random hunter -n 5 --set 3 --logs logs"));
    let names = ["0001-random-vs-hunter-games-1-3.log", "0001-random-vs-hunter-games-4-5.log"];
    assert_eq!(scratch.run("ls logs").ok().lines().collect::<Vec<_>>(), names);
    let logs = scratch.shell("cat logs/* | tee all").ok();
    assert_eq!(scratch.run("referee verify all").ok(), "all: 5 legal games\n");
    let won = |game: &&str| game.contains("player p1 hunter") == game.contains("winner=p1");
    let wins = logs.split("log battleship").skip(1).filter(won).count();
    assert_contains(&table(&results, "name wins"), &format!("hunter {wins}"));
}

#[test]
fn a_fault_comes_with_the_command_that_shows_its_game() {
    let scratch = Scratch::new();
    // It starts for the readiness check and for each game, and makes a fault in the fifth game.
    let script = "echo >> starts; echo ready; [ $(wc -c < starts) = 6 ] && echo what
                  referee bot random | { read -r _; cat; }";
    scratch.script("bot", format!("#!/bin/sh\n{script}\n"));
    let line = format!("{TOURNAMENT} ./bot random -n 6 --set 3 -j 1 --logs 'the logs'");
    let text = scratch.run(&line).ok();
    assert_contains(&text, "1 time, first in game 5 against random");
    let watch = text.lines().find_map(|line| line.trim().strip_prefix("watch")).unwrap();
    assert_contains(&scratch.run(watch).ok(), "forfeited");
}

#[test]
fn the_command_in_the_report_plays_the_same_event() {
    let scratch = Scratch::new();
    let line = "referee tournament --no-sandbox random 'referee bot hunter' parity --names 'a b,c,d' \
                --format swiss -n 3 --set 2 -t 0 --startup 0 -s 4x6 --fleet 3,2 --rule again=yes";
    assert_reproduced(&scratch, line);
}

#[test]
fn that_command_overrides_the_file_as_the_first_did_and_spares_its_results() {
    let scratch = Scratch::new();
    let options = "on-fault = 'random'\ntranscripts = 'seen'\nlogs = 'logs'\ndb = 'db'";
    scratch.write("event.toml", format!("{options}\n[bots]\na = 'echo ready'\nb = 'random'"));
    let line = "referee tournament event.toml --no-sandbox -t 0 -n 6 -s 5 --on-fault forfeit";
    assert_reproduced(&scratch, line);
    assert!(scratch.path("again-transcripts").exists());
}

fn assert_reproduced(scratch: &Scratch, line: &str) {
    let first = results(scratch, &format!("{line} --report page.html"));
    let page = scratch.read("page.html");
    let command = page.split("<pre>").nth(1).unwrap().split("</pre>").next().unwrap();
    assert_eq!(results(scratch, command), first);
}

#[test]
fn a_new_event_keeps_off_earlier_logs_and_leaves_no_earlier_replay() {
    let scratch = Scratch::new();
    let line = format!("{TOURNAMENT} -n 1 --report page.html random hunter");
    scratch.run(&format!("{line} parity --logs logs --db first")).ok();
    let again = format!("{line} --logs logs --db second");
    assert_refused(&scratch, &again, &["--logs logs has the logs of an earlier event"]);
    scratch.write("page-replays/mine.html", "");
    scratch.run(&line).ok();
    let is_there = |name| scratch.path(&format!("page-replays/{name}.html")).exists();
    assert_eq!(["0001", "0002", "mine"].map(is_there), [true, false, true]);
}

#[test]
fn names_and_what_bots_say_stay_text_in_every_format_of_the_report() {
    let scratch = Scratch::new();
    let markup = "<script>alert(1)</script><img src=x>\\033[2J";
    scratch.script("rude", format!("#!/bin/sh\nprintf 'ready\\n{markup}\\n'\n"));
    scratch.script("ruder", format!("#!/bin/sh\nprintf '{markup}\\n' >&2\n"));
    let entries = "./rude ./ruder random './<img>' --names '<img>,\"><img>,../<script>,a\u{202e}b'";
    for format in ["round-robin", "gauntlet", "swiss", "knockout"] {
        let options = format!("-n 2 --format {format} --report page.html --logs {format}");
        assert_printable(&scratch.run(&format!("{TOURNAMENT} {entries} {options}")).ok());
        let page = scratch.read("page.html");
        assert_contains(&page, "&lt;script&gt;alert(1)");
        assert!(!page.contains("<img") && !page.contains("<script>alert"), "{page}");
        assert_printable(&page);
        let is_a_file = |item: fs::DirEntry| item.path().is_file();
        assert!(fs::read_dir(scratch.path(format)).unwrap().flatten().all(is_a_file));
    }
}

#[test]
fn no_cell_of_the_csv_is_a_formula() {
    let scratch = Scratch::new();
    let names = ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1", "\"=1\"", "Zoë"];
    let entries = format!("random {}--names '{}'", "'./x;=2' ".repeat(6), names.join(","));
    scratch.run(&format!("{TOURNAMENT} {entries} -n 1 --csv marks.csv")).ok();
    let file = scratch.read("marks.csv");
    let mut reader = csv::Reader::from_reader(file.strip_prefix('\u{feff}').unwrap().as_bytes());
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let cells: Vec<&str> = rows.iter().map(|row| &row[1]).collect();
    assert_eq!(cells, ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "a;'=1", "'\"=1\"", "Zoë"]);
    assert_contains(&rows[1][11], "./x;'=2");
}

#[test]
fn results_are_not_written_over_what_the_event_needs() {
    let scratch = Scratch::new();
    scratch.script("bot", super::HUNTER);
    fs::create_dir(scratch.path("out")).unwrap();
    for (options, problem) in [
        ("--report bot", "it would be lost"),
        ("--db new --report ./new", "it would be lost"),
        ("--report out", "it is a folder"),
        ("--report nowhere/page.html", "its folder does not exist"),
        ("--csv parity", "ends in .csv"),
        ("--logs bot", "name a folder"),
        ("--db out", "out is a folder"),
        ("--db nowhere/db", "check its folder"),
    ] {
        assert_refused(
            &scratch,
            &format!("{TOURNAMENT} ./bot random --db db {options}"),
            &[problem],
        );
        assert!(!scratch.path("db").exists(), "{options}");
    }
    assert_eq!(scratch.read("bot"), super::HUNTER);
    let disguised = format!("{TOURNAMENT} ./bot random --db db --report out/../db");
    assert_refused(&scratch, &disguised, &["it would be lost"]);
}

#[test]
fn the_command_in_the_report_leaves_the_results_that_a_tournament_file_names() {
    let scratch = Scratch::new();
    let outputs = "db = 'db'\nlogs = 'logs'\nreport = 'page.html'\ncsv = 'marks.csv'";
    scratch.write("event.toml", format!("{outputs}\n[bots]\na = 'random'\nb = 'hunter'\n"));
    let first = results(&scratch, &format!("{TOURNAMENT} event.toml -n 2"));
    let page = scratch.read("page.html");
    let command = page.split("<pre>").nth(1).unwrap().split("</pre>").next().unwrap();
    let kept = ["db", "page.html", "marks.csv", "logs/0001-a-vs-b-games-1-2.log"];
    kept.iter().for_each(|file| scratch.write(file, "kept"));
    assert_eq!(results(&scratch, command)["standings"], first["standings"]);
    assert_eq!(kept.map(|file| scratch.read(file)), ["kept"; 4]);
}

#[test]
fn the_table_fits_80_columns_with_names_of_usual_length() {
    let line = format!("{TOURNAMENT} random hunter --names ann,maria-fernandez -n 2");
    let text = Scratch::new().run(&line).ok();
    assert_contains(&text, "maria-fernandez");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn points_are_out_of_a_total_that_counts_a_swiss_bye() {
    let scratch = Scratch::new();
    let options = "--format swiss --rounds 3 -n 2 --report page.html";
    scratch.run(&format!("{TOURNAMENT} hunter 'echo ready' 'echo ready' {options}")).ok();
    assert_contains(&scratch.read("page.html"), "<b>5</b><small> of 6<");
}

#[test]
fn live_standings_with_wide_names_leave_nothing_behind() {
    if !is_installed("tmux") {
        return;
    }
    let line = format!("{TOURNAMENT} random random -n 1000000 --set 10 -j 1 --names a,海の鳥");
    let terminal = Terminal::running(Scratch::new(), &format!("trap : INT; {line}"));
    wait_until("some sets are shown", || !terminal.wait_for(&["海の鳥"]).contains(" 0 of 0"));
    let screen = terminal.wait_for(&["海の鳥"]);
    terminal.press("C-c");
    // The line about the readiness check, and a row for each entry.
    assert!(screen.matches(" of ").count() <= 3, "{screen}");
    terminal.wait_for(&["status 130."]);
}
