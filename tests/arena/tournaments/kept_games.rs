//! Which games a database keeps, however its event was played and whichever release began it.

use std::fs;

use super::databases::edit;
use super::{TOURNAMENT, replay_links};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

/// Of anne and ben, whoever fires first wins. Cora exits when she is to place.
const EVENT: &str = "referee tournament --no-sandbox -t 0 --startup 0 -s 1x2 --fleet 1 --seed 1 \
                     'cat first' 'cat first' 'cat silent' --names anne,ben,cora -n 4 --set 2";

/// Shard 1/2 of that event as the first release wrote it, and all of it in version 2.
const OLD_SHARD: &[u8] = include_bytes!("../../formats/version-1-shard.db");
const SAMPLE: &[u8] = include_bytes!("../../formats/version-2.db");

fn event_with(database: &[u8]) -> Scratch {
    let scratch = Scratch::with_file("db", database);
    scratch.write("first", "ready\nA1\nA1\n");
    scratch.write("silent", "ready\n");
    scratch
}

/// The links under the heading of the losses and below it, once a command has written the report.
fn feedback(scratch: &Scratch, line: &str) -> Vec<String> {
    scratch.run(&format!("{line} --report r.html")).ok();
    let page = scratch.read("r.html");
    let links = replay_links(page.split_once("A loss to watch").unwrap().1);
    assert!(links.iter().all(|(address, _)| scratch.path(address).exists()));
    links.into_iter().map(|(_, text)| text).collect()
}

fn kept(scratch: &Scratch, database: &str) -> Vec<String> {
    let connection = rusqlite::Connection::open(scratch.path(database)).unwrap();
    let query = "SELECT pairing || ' ' || game || ' ' || log FROM replays ORDER BY pairing, game";
    let mut query = connection.prepare(query).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_same_few_games_are_kept_in_any_order_of_the_sets() {
    let scratch = Scratch::with_file("wrong", "ready\nA0\n");
    let line = format!("{TOURNAMENT} random random 'cat wrong' -n 12 --set 2");
    scratch.run(&format!("{line} -j 3 --db whole")).ok();
    let whole = kept(&scratch, "whole");
    // A loss for each of the two that can play, and one game of each against the third.
    assert_eq!(whole.len(), 4);
    for shard in 1..=2 {
        scratch.run(&format!("{line} -j 1 --shard {shard}/2 --db {shard}")).ok();
    }
    scratch.run("referee merge merged 2 1").ok();
    assert_eq!(kept(&scratch, "merged"), whole);
    // This event has its later sets, and goes on with the earlier ones.
    edit(&scratch, "2", "UPDATE event SET shard = NULL");
    scratch.run(&format!("{line} --db 2")).ok();
    assert_eq!(kept(&scratch, "2"), whole);
}

#[test]
fn a_version_2_database_is_read_whole_unless_it_is_damaged() {
    let scratch = event_with(SAMPLE);
    assert_eq!(
        feedback(&scratch, "referee standings db"),
        [
            "Game 2: ben beat anne",
            "Game 1: anne beat ben",
            "Game 1: ben beat cora",
            "Game 1: ben beat cora"
        ]
    );
    for damage in ["pairing = pairing + 3", "game = game + 4", "game = -game"] {
        scratch.write("db", SAMPLE);
        edit(&scratch, "db", &format!("UPDATE replays SET {damage}"));
        assert_refused(&scratch, "referee standings db", &["db is damaged"]);
    }
}

#[test]
fn a_version_1_database_has_its_first_games_and_is_not_changed_by_a_report() {
    let scratch = event_with(OLD_SHARD);
    assert_eq!(
        feedback(&scratch, "referee standings db"),
        ["Game 1: anne beat ben", "Game 1: ben beat cora", "Game 1: ben beat cora"]
    );
    assert_contains(&scratch.read("r.html"), "No game that it lost has a replay");
    assert!(fs::read(scratch.path("db")).unwrap() == OLD_SHARD);
}

#[test]
fn a_version_1_database_goes_on_and_merges_with_a_new_shard() {
    let scratch = event_with(OLD_SHARD);
    scratch.run(&format!("{EVENT} --shard 2/2 --db new")).ok();
    let merged = feedback(&scratch, "referee merge merged new db");
    // Game 2 was played by the first release, which did not keep it.
    assert_eq!(merged[..2], ["Game 4: ben beat anne", "Game 1: anne beat ben"]);
    assert!(fs::read(scratch.path("db")).unwrap() == OLD_SHARD);

    edit(&scratch, "db", "UPDATE event SET shard = NULL");
    assert_eq!(feedback(&scratch, &format!("{EVENT} --db db")), merged);
    assert_eq!(feedback(&scratch, "referee standings db"), merged);
    assert_eq!(kept(&scratch, "db"), kept(&scratch, "merged"));
}

#[test]
fn a_large_field_keeps_games_for_each_entry_and_none_for_its_pairings() {
    let scratch = event_with(b"");
    let absent = "./missing ".repeat(60);
    let entries = format!("{}{absent}", "'cat first' ".repeat(4));
    let line =
        format!("referee tournament --no-sandbox -t 0 -s 1x2 --fleet 1 -n 2 {entries} --db db");
    assert_eq!(feedback(&scratch, &line).len(), 4);
    assert_eq!(kept(&scratch, "db").len(), 4);
}

#[test]
fn a_game_that_is_too_long_is_kept_without_its_notes() {
    let notes = format!("# {}\n", "x".repeat(240)).repeat(64);
    let cells = ('A'..='F').flat_map(|row| (1..=6).map(move |column| format!("{row}{column}")));
    let shots = String::from_iter(cells.map(|cell| format!("{notes}{cell}\n")));
    let scratch = Scratch::with_file("bot", format!("ready\nF6\n{shots}"));
    let line = format!("{TOURNAMENT} 'cat bot' 'cat bot' -s 6 --fleet 1 -n 1 --db db --logs logs");
    assert_eq!(feedback(&scratch, &line).len(), 1);
    assert!(scratch.shell("cat logs/*").ok().len() > 1 << 20);
    let log = &kept(&scratch, "db")[0];
    assert_eq!((log.matches("\nshot ").count(), log.contains("\nnote ")), (71, false));
}
