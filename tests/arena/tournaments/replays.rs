//! The replays that a report links to.

use serde_json::Value;

use super::{TOURNAMENT, items, replay_links, results};
use crate::support::{Scratch, assert_contains};

/// The game in a replay's page.
fn replay(scratch: &Scratch, address: &str) -> Value {
    let page = scratch.read(address);
    let data = &page[page.find("{\"games\":").unwrap()..];
    let mut values = serde_json::Deserializer::from_str(data).into_iter::<Value>();
    values.next().unwrap().unwrap()["games"][0][1].take()
}

/// For each entry that has a loss to watch: its name, and who beat it in the replay.
fn losses(scratch: &Scratch) -> Vec<(String, String)> {
    let page = scratch.read("r.html");
    let loss = |item: &str| {
        let name = item.split_once("<bdi>").unwrap().1.split_once('<').unwrap().0;
        let (address, text) = &replay_links(item)[0];
        let game = replay(scratch, address);
        let winner = game["summary"].as_str().unwrap().split(' ').next().unwrap();
        assert!(text.ends_with(&format!(": {winner} beat {name}")), "{text}: {}", game["summary"]);
        assert!(items(&game["players"]).any(|player| player == name));
        (name.to_owned(), winner.to_owned())
    };
    page.split("<li id=\"loss-").skip(1).map(loss).collect()
}

#[test]
fn every_entry_that_lost_a_played_game_can_watch_one() {
    let bots = "random hunter parity density ./missing -n 5 --set 2";
    let other_game = "referee tournament --no-sandbox -t 0 --startup 0 --seed 1 -n 4";
    for line in [
        format!("{TOURNAMENT} {bots} --format gauntlet"),
        format!("{TOURNAMENT} {bots} --format swiss --rounds 2"),
        format!("{other_game} -f map00 random heat"),
        format!("{other_game} -f meadow random runner"),
    ] {
        let scratch = Scratch::new();
        let results = results(&scratch, &format!("{line} --report r.html"));
        let has_lost = |row: &&Value| row["losses"] != 0 && row["withdrawn"].is_null();
        let losers = items(&results["standings"]).filter(has_lost);
        let losers = Vec::from_iter(losers.map(|row| row["name"].as_str().unwrap()));
        assert!(!losers.is_empty());
        assert_eq!(Vec::from_iter(losses(&scratch).into_iter().map(|loss| loss.0)), losers);
    }
}

#[test]
fn an_entry_watches_its_loss_to_the_one_who_knocked_it_out() {
    // Whoever fires first wins, so each loses a game of every pairing, and the seeding decides.
    let scratch = Scratch::with_file("first", "ready\nA1\nA1\n");
    let entries = format!("{}--names a,b,c,d", "'cat first' ".repeat(4));
    let options = "-s 1x2 --fleet 1 -n 2 --format knockout --report r.html";
    scratch.run(&format!("{TOURNAMENT} {entries} {options}")).ok();
    let losses = losses(&scratch).into_iter().map(|(loser, winner)| format!("{loser} to {winner}"));
    assert_eq!(Vec::from_iter(losses), ["a to b", "b to a", "c to b", "d to a"]);
    assert_contains(&scratch.read("r.html"), "Semi-finals: knocked out by <bdi>b<");
}

#[test]
fn every_kind_of_fault_links_to_a_game_with_it() {
    let scratch = Scratch::with_file("first", "ready\nA1\nA1\n");
    // It starts for the readiness check, and then for each game.
    let script = "echo >> starts; echo ready
                  case $(($(wc -c < starts))) in 4) echo Z9 ;; 5) ;; *) printf 'A1\\nA1\\n' ;; esac";
    scratch.script("bot", format!("#!/bin/sh\n{script}\n"));
    let options = "-s 1x2 --fleet 1 -n 6 --set 3 -j 1 --report r.html";
    scratch.run(&format!("{TOURNAMENT} ./bot 'cat first' {options}")).ok();
    let links = replay_links(scratch.read("r.html").split_once("<h2>Faults").unwrap().1);
    let expected = [("exited", 4), ("illegal-placement", 3)];
    assert_eq!(links.len(), expected.len());
    for ((address, _), (kind, game)) in links.iter().zip(expected) {
        assert_eq!(*address, format!("r-replays/0001-game-{game}.html"));
        assert_contains(&replay(&scratch, address)["frames"].to_string(), kind);
    }
    scratch.run(&format!("{TOURNAMENT} random hunter -n 1 --report r.html")).ok();
    assert!(!scratch.path(&links[0].0).exists());
    assert!(scratch.path("r-earlier-1").join(&links[0].0).exists());
}

#[test]
fn a_replay_has_heat_unless_that_is_too_much_work_and_stays_small_on_the_largest_board() {
    let scratch = Scratch::new();
    let line = format!("{TOURNAMENT} random random -n 1 --report r.html");
    scratch.run(&line).ok();
    assert_eq!(replay(&scratch, "r-replays/0001.html")["has_heat"], true);
    scratch.run(&format!("{line} -s 26 --fleet {}", ["5,4,3,3,2"; 8].join(","))).ok();
    assert_eq!(replay(&scratch, "r-replays/0001.html")["has_heat"], false);
    assert!(scratch.read("r-replays/0001.html").len() < 1 << 20);
}
