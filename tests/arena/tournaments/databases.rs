//! Databases of earlier releases and of other programs, and damaged ones.

use std::fs;

use super::{TOURNAMENT, results, rounds, table};
use crate::support::scripted::{assert_printable, assert_refused};
use crate::support::{Scratch, assert_contains};

/// As the first release wrote it. Add samples, and never edit one.
const SAMPLE: &[u8] = include_bytes!("../../formats/version-1.db");

pub fn edit(scratch: &Scratch, database: &str, statements: &str) {
    let connection = rusqlite::Connection::open(scratch.path(database)).unwrap();
    connection.execute_batch(&format!("PRAGMA foreign_keys = OFF; {statements}")).unwrap();
}

#[test]
fn a_version_1_database_is_read_whole() {
    let scratch = Scratch::with_file("old.db", SAMPLE);
    let results = results(&scratch, "referee standings old.db --report page.html");
    assert_eq!(
        table(&results, "rank name points games byes faults"),
        "1 heron 8 8 0 0, 2 Zoë's egret 2 4 1 0, 3 stork 2 4 1 4, 4 crane 0 0 0 0"
    );
    assert_eq!(rounds(&results), ["heron Zoë's egret, stork", "heron stork, Zoë's egret"]);
    let page = scratch.read("page.html");
    for part in
        ["--seed 18446744073709551615", "rule again yes", "there is no folder", "visualizer logs/"]
    {
        assert_contains(&page, part);
    }
}

#[test]
fn a_file_that_is_no_database_of_this_release_is_refused_and_left_alone() {
    let scratch = Scratch::with_file("essay", "What I did in my holidays\n".repeat(20));
    edit(&scratch, "foreign", "CREATE TABLE marks (pupil, mark)");
    scratch.write("newer", SAMPLE);
    edit(&scratch, "newer", "PRAGMA user_version = 3");
    scratch.write("cut", &SAMPLE[..SAMPLE.len() / 2]);
    for (file, problem) in [
        ("essay", "essay is not a tournament's database"),
        ("foreign", "foreign is not a tournament's database"),
        ("newer", "newer has version 3, and this release reads up to 2"),
        ("cut", "cut is damaged"),
    ] {
        let before = fs::read(scratch.path(file)).unwrap();
        assert_refused(&scratch, &format!("referee standings {file}"), &[problem]);
        assert_refused(&scratch, &format!("{TOURNAMENT} random hunter --db {file}"), &[problem]);
        assert!(fs::read(scratch.path(file)).unwrap() == before, "{file}");
    }
}

#[test]
fn an_empty_file_has_no_standings_but_takes_an_event() {
    let scratch = Scratch::with_file("db", "");
    assert_refused(&scratch, "referee standings db", &["db is empty"]);
    scratch.run(&format!("{TOURNAMENT} random hunter -n 2 --db db")).ok();
    assert_eq!(results(&scratch, "referee standings db")["games"], 2);
}

#[test]
fn values_that_no_event_could_have_are_called_damage() {
    let scratch = Scratch::new();
    for damage in [
        "DELETE FROM event",
        "DELETE FROM entries WHERE entry > 0",
        "DELETE FROM pairings WHERE pairing = 0",
        "DELETE FROM sides WHERE pairing = 0 AND number = 0 AND side = 1",
        "DROP TABLE faults",
        "UPDATE event SET set_size = 0",
        "UPDATE event SET format = 'league'",
        "UPDATE event SET shard = '1/0'",
        "UPDATE pairings SET first = 99",
        "UPDATE pairings SET second = first",
        "UPDATE pairings SET round = 7",
        "UPDATE sets SET games = 1000",
        "UPDATE sides SET wins = 9223372036854775807",
        "UPDATE sides SET faults = -1",
        "UPDATE faults SET game = 0",
        "INSERT INTO pairs VALUES (0, 0, 5, 1)",
        "INSERT INTO pairs VALUES (0, 0, 4, 1000)",
        "UPDATE files SET entry = entry + 99",
        "UPDATE replays SET pairing = pairing + 99",
    ] {
        scratch.write("db", SAMPLE);
        edit(&scratch, "db", damage);
        let run = scratch.run("referee standings db");
        assert!(run.status == Some(2) && run.stderr.contains("db is damaged"), "{damage}: {run:?}");
    }
}

#[test]
fn text_in_a_database_cannot_control_the_terminal() {
    let scratch = Scratch::with_file("db", SAMPLE);
    let marks = "char(27) || ']0;title' || char(7, 8238)";
    edit(&scratch, "db", &format!("UPDATE entries SET name = name || {marks}"));
    edit(&scratch, "db", &format!("UPDATE faults SET details = {marks}, kind = {marks}"));
    assert_printable(&scratch.run("referee standings db").ok());
}
