//! A league outlasts kills, full disks, moves and releases.

use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;

use super::{RULES, bot, games, league_of, row, rows, show, statuses};
use crate::support::processes::{Background, wait_until};
use crate::support::{Scratch, assert_contains, root};

#[test]
fn after_a_kill_at_any_moment_all_that_was_stored_is_there() {
    let scratch = league_of(&["ann"]);
    for (round, pause) in [0, 7, 15, 30, 50, 80].into_iter().enumerate() {
        scratch.write("ben.sh", bot(&format!(": {round}")));
        let add = Background::start(&scratch, "referee league add term ben.sh");
        sleep(Duration::from_millis(pause));
        add.signal(Signal::KILL);
        add.finish();
        assert_contains(
            &scratch.run("referee league add term ben.sh").ok(),
            &format!("ben v{}", round + 1),
        );
    }
    for _ in 0..2 {
        let (before, mut seen) = (games(&scratch), 0);
        let run = Background::start(&scratch, "referee league run term --for 600");
        wait_until("more games are stored", || {
            seen = games(&scratch);
            seen > before
        });
        run.signal(Signal::KILL);
        run.finish();
        assert!(games(&scratch) >= seen);
    }
    let results = show(&scratch, "term");
    assert_eq!(statuses(&results), "ann 1 playing, ben 6 playing");
    assert!(rows(&results).all(|row| row["faults"] == 0), "{results}");
}

#[test]
fn a_disk_that_takes_no_more_stops_the_work_and_loses_nothing() {
    let scratch = league_of(&["ann"]);
    scratch.run("referee league run term -n 30").ok();
    let blocks = scratch.path("term/league.db").metadata().unwrap().len() / 512;
    let full = |line: &str| scratch.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; {line}"));
    let run = full("referee league run term --for 100").assert_status(1);
    assert_contains(&run.stderr, "check that its disk has room");
    let before = show(&scratch, "term --all-versions");
    assert!(before["games"].as_u64() >= Some(30));

    scratch.write("ann.sh", bot(&format!(": {}", "x".repeat(512 * blocks as usize))));
    assert_contains(
        &full("referee league add term ann.sh").assert_status(1).stderr,
        "file too large",
    );
    assert_eq!(show(&scratch, "term --all-versions"), before);
    assert_contains(&scratch.run("referee league add term ann.sh").ok(), "ann v2");
    scratch.run("referee league run term -n 10").ok();
}

#[test]
fn a_league_that_is_moved_needs_neither_its_old_place_nor_its_map_nor_its_builds() {
    let scratch = Scratch::with_file("pond.map", "size 3\nship boat 2\n");
    scratch.write("ann.sh", bot(":"));
    scratch
        .run(&format!("referee league init old {}", RULES.replace("-s 3 --fleet 2", "-f pond.map")))
        .ok();
    scratch.run("referee league add old ann.sh").ok();
    scratch.shell("mv old term && rm pond.map ann.sh && referee league run term -n 10").ok();
    scratch.shell("rm -r term/builds && referee league run term -n 10").ok();
    let results = show(&scratch, "term");
    assert_eq!(
        (&row(&results, "ann", 1)["games"], &row(&results, "ann", 1)["faults"]),
        (&20.into(), &0.into())
    );
}

#[test]
fn a_version_1_league_opens_whole_and_goes_on() {
    let scratch = Scratch::new();
    let sample = root().join("tests/formats/version-1-league");
    scratch.command("cp -R").arg(sample).arg("term").status().unwrap();
    let results = show(&scratch, "term --all-versions --feedback private");
    assert_eq!(statuses(&results), "ann 1 retired, ann 2 playing, ben 1 rejected");
    assert_eq!((&results["games"], &row(&results, "ann", 1)["elo"]), (&80.into(), &10.25.into()));
    assert_contains(&scratch.read("private/ann.html"), "out of luck");
    assert_eq!(
        scratch.run("referee league add term term/versions/0003-ann-v2 --name ann").ok(),
        "unchanged  ann v2\n"
    );
    scratch.run("referee league run term -n 4").ok();
    assert_eq!(games(&scratch), 84);
}
