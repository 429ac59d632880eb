//! Entries in a tournament: withdrawing, resuming, shards and edits.

use std::fs;

use super::{C, Gauntlet, RULES, SH, with_files, write_all, zip_of};
use crate::support::processes::{Background, wait_until};
use crate::support::scripted::assert_refused;
use crate::support::{CACHE, Scratch, assert_contains, is_installed};

#[test]
fn a_failed_build_and_a_stray_file_stop_nobody_else() {
    if !is_installed("cc") {
        return;
    }
    let broken = format!("{C}\nint late = no_such_name;");
    let scratch = with_files(&[
        ("in/ann.c", &broken),
        ("in/ben.sh", SH),
        ("in/README.txt", "Hello"),
        ("in/marks.pdf", "%PDF"),
        ("in/cora.zip", "<html>"),
        ("in/dan/essay.txt", ""),
    ]);
    let gauntlet = Gauntlet::of(&scratch, "in/* --db db --report report.html");
    gauntlet.assert_play(&["ben"]);
    gauntlet.assert_withdrawn("ann", &["its build failed: `cc` exited", "ann.c:", "no_such_name"]);
    gauntlet.assert_withdrawn("cora", &["damaged"]);
    gauntlet.assert_withdrawn("dan", &["no source in python,", "bot.toml"]);
    ["README", "marks"].iter().for_each(|name| gauntlet.assert_withdrawn(name, &["no program"]));
    assert_contains(&scratch.read("report.html"), "no_such_name");
    assert_contains(&scratch.run("referee standings db").ok(), "no_such_name");
}

#[test]
fn a_stored_event_knows_an_entry_by_its_contents() {
    let file = "[bots]\nann = 'in/ann.zip'\nben = { command = 'in/ben' }\ncora = { command = '.', dir = 'in/ben' }\n";
    let scratch = with_files(&[("final/event.toml", file), ("final/in/ben/bot.sh", SH)]);
    let hand_in = |files: &[_]| scratch.write("final/in/ann.zip", zip_of(files));
    let line = |options| format!("referee tournament final/event.toml {RULES} -n 2 {options}");
    hand_in(&[("bot.sh", SH), ("book", "1")]);
    assert!(!scratch.run(&line("--shard 1/2 --db 1.db")).ok().contains("withdrawn"));

    fs::remove_dir_all(scratch.path(CACHE)).unwrap();
    hand_in(&[("again/book", "1"), ("again/bot.sh", SH)]);
    assert_contains(
        &scratch.run(&line("--shard 1/2 --db 1.db")).assert_status(0).stderr,
        "Resuming",
    );
    scratch.run(&line("--shard 2/2 --db 2.db")).ok();
    scratch.run("referee merge all.db 1.db 2.db").ok();

    hand_in(&[("bot.sh", SH), ("book", "2")]);
    let changed = ["ann", "what was handed in differs"];
    assert_refused(&scratch, &line("--shard 1/2 --db 1.db"), &changed);
    scratch.run(&line("--shard 2/2 --db 3.db")).ok();
    assert_refused(&scratch, "referee merge other.db 1.db 3.db", &changed);
}

/// What a tournament says if `meddle` comes while `ann` is in its game.
fn meddled_with(meddle: fn(&Scratch), status: i32) -> String {
    let scratch = Scratch::new();
    let top = scratch.path("").display().to_string();
    let wait = format!("touch {top}asked; until [ -e {top}go ]; do sleep 0.01; done; echo random");
    write_all(&scratch, &[("ann/bot.sh", &SH.replace("echo $fleet", &wait))]);
    let line = format!("referee tournament ann random {RULES} -n 1 --no-sandbox");
    let run = Background::start(&scratch, &line);
    wait_until("it is in its game", || scratch.path("asked").exists());
    meddle(&scratch);
    scratch.write("go", "");
    run.finish().assert_status(status).stderr
}

#[test]
fn an_entry_that_changes_during_its_event_stops_it() {
    meddled_with(|scratch| write_all(scratch, &[("ann/.git/HEAD", "")]), 0);
    let edited = meddled_with(|scratch| scratch.write("ann/book", ""), 2);
    assert_contains(&edited, "ann's program was changed during the event");
    let cleared = meddled_with(|scratch| fs::remove_dir_all(scratch.path(CACHE)).unwrap(), 2);
    assert_contains(&cleared, "ann's build was removed from the cache");
}
