//! Entries that never get ready.

use super::{TOURNAMENT, results, rounds, table};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

#[test]
fn a_missing_or_crashing_entry_forfeits_without_being_started_again() {
    let scratch = Scratch::new();
    scratch.script("broken", "#!/bin/sh\necho >> starts\necho 'no module numpy' >&2\nexit 3\n");
    let played =
        results(&scratch, &format!("{TOURNAMENT} ./missing ./broken random -n 50 --db db"));
    let expected = "1 random 100 100, 2 missing 0 100, 2 broken 0 100";
    assert_eq!(table(&played, "rank name points games"), expected);
    assert_eq!(scratch.read("starts").len(), 3);
    let record = scratch.run("referee standings db").ok();
    assert_contains(&record, "missing: it cannot be started: there is no file ./missing");
    assert_contains(&record, "broken: it did not say `ready` in 3 tries (exited)");
    assert_contains(&record, "no module numpy");
}

#[test]
fn an_entry_that_hangs_is_withdrawn() {
    // Its rival is withdrawn too, as a busy machine could make any bot miss so short a limit.
    let line = format!("{TOURNAMENT} 'sleep 600' ./missing --startup 0.05");
    let run = Scratch::new().run(&line).assert_status(2);
    assert_contains(&run.stderr, "sleep: it did not say `ready` in 3 tries (timeout)");
}

#[test]
fn an_entry_that_starts_on_the_second_try_plays() {
    let scratch = Scratch::new();
    scratch.script("shy", "#!/bin/sh\nmkdir tried 2>&- && exit 1\nexec referee bot density\n");
    let results = results(&scratch, &format!("{TOURNAMENT} ./shy random -n 4"));
    assert_eq!(table(&results, "withdrawn faults games"), "null 0 4, null 0 4");
}

#[test]
fn the_withdrawn_are_left_out_of_swiss_rounds_and_seeded_last_in_a_knockout() {
    let scratch = Scratch::new();
    let line = format!("{TOURNAMENT} ./missing 'echo ready' density -n 2 --format");
    assert_eq!(rounds(&results(&scratch, &format!("{line} swiss"))), ["echo density"]);
    let knockout = results(&scratch, &format!("{line} knockout"));
    assert_eq!(rounds(&knockout), ["echo, density missing", "echo density"]);
    assert_eq!(table(&knockout, "rank name"), "1 density, 2 echo, 3 missing");
}

#[test]
fn an_event_in_which_nobody_can_play_is_not_begun() {
    let scratch = Scratch::new();
    let line = format!("{TOURNAMENT} ./anne ./ben --db db");
    assert_refused(&scratch, &line, &["no entry can play", "./anne", "./ben"]);
    assert!(!scratch.path("db").exists());
}
