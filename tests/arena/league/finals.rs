//! `final`.

use serde_json::Value;

use super::{RULES, bot, rows};
use crate::support::{Scratch, assert_contains};

#[test]
fn the_current_entries_play_a_tournament_under_the_same_rules_without_the_league() {
    let scratch = Scratch::with_file("pond.map", "size 3\nship boat 2\n");
    let rules = RULES.replace("-s 3 --fleet 2", "-f pond.map --rule touching=no --budget 900");
    scratch.run(&format!("referee league init term {rules}")).ok();
    for (name, version) in [("ann", 1), ("ann", 2), ("gone", 1), (r#"../O "x" é"#, 1)] {
        scratch.write("bot.sh", bot(&format!(": version {version}")));
        scratch.run(&format!("referee league add term bot.sh --name '{name}'")).ok();
    }
    scratch.shell("referee league add term parity && referee league remove term gone").ok();
    let command = scratch.run("referee league final term 'the final'").ok();
    assert_contains(
        &scratch.run("referee league final term 'the final'").assert_status(2).stderr,
        "has files in it",
    );
    assert_contains(&scratch.shell("cat the*/entries/ann/*").ok(), "version 2");

    let line = format!("rm -r term pond.map && {} -n 2 --json", command.trim());
    let results: Value = serde_json::from_str(&scratch.shell(&line).ok()).unwrap();
    let mut names = Vec::from_iter(rows(&results).map(|row| row["name"].as_str().unwrap()));
    names.sort_unstable();
    assert_eq!(names, [r#"../O "x" é"#, "ann", "parity"]);
    assert!(rows(&results).all(|row| row["games"] == 4 && row["faults"] == 0), "{results}");
    let report = scratch.read("the final/results.html");
    for rule in
        ["ship boat 2", "rule touching no", "budget 900 s", "hide-referee", "temp-space 256"]
    {
        assert_contains(&report, rule);
    }
}
