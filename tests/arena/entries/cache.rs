//! Nothing is built twice, and nothing half built is used.

use std::fs::{self, File};
use std::time::SystemTime;

use rustix::process::Signal;

use super::{RULES, SH, builds, with_files};
use crate::support::processes::{Background, wait_until};
use crate::support::scripted::assert_clean_game;
use crate::support::{CACHE, Scratch, assert_contains};

/// An entry whose build adds a line with its process and folder to `begun`, and waits for `go`.
fn with_gated_build() -> Scratch {
    let scratch =
        with_files(&[("ann/bot.toml", "build = 'sh build'"), ("ann/kit", SH), ("begun", "")]);
    let top = scratch.path("").display().to_string();
    let wait = format!("until [ -e {top}go ]; do sleep 0.01; done");
    scratch.write("ann/build", format!("echo $$ $PWD >> {top}begun; {wait}; cp kit bot"));
    scratch
}

fn game() -> String {
    format!("referee {RULES} -p1 ann -p2 random")
}

#[test]
fn an_entry_is_built_once_until_it_changes() {
    let scratch = with_gated_build();
    let times_built = || scratch.read("begun").lines().count();
    let first = Background::start(&scratch, &game());
    wait_until("the build has begun", || times_built() == 1);
    let let_go = "until grep -qs Building second; do sleep 0.01; done; touch go";
    let second = scratch.shell(&format!("({let_go}) & {} 2> second", game()));
    assert_eq!(first.finish().ok(), second.ok());
    assert!(!scratch.run(&game()).stderr.contains("Building"));

    let lose_run_bits = "find moved -type f -exec chmod -x {} +";
    let moved = format!("cp -r {CACHE} moved && {lose_run_bits} && REFEREE_CACHE=moved {}", game());
    assert_clean_game(&scratch, &scratch.shell(&moved).ok());
    assert_eq!(times_built(), 1);

    scratch.write(&format!("{CACHE}/{}/build.json", builds(&scratch)[0]), "damaged");
    assert_contains(&scratch.run(&game()).stderr, "Building ann\nBuilt ann (1 of 1)\n");
    scratch.write("ann/book", "");
    assert_eq!(scratch.run(&format!("{} -q", game())).assert_status(0).stderr, "");
    assert_eq!((times_built(), builds(&scratch).len()), (3, 2));
}

#[test]
fn a_build_that_was_killed_is_done_again_and_cleared_away() {
    let scratch = with_gated_build();
    fs::create_dir(scratch.path("tmp")).unwrap();
    let line = format!("env TMPDIR={} {}", scratch.path("tmp").display(), game());
    let run = Background::start(&scratch, &line);
    wait_until("the build has begun", || scratch.read("begun").ends_with('\n'));
    run.signal(Signal::KILL);
    run.finish();
    let process = format!("/proc/{}", scratch.read("begun").split(' ').next().unwrap());
    wait_until("the build has ended", || !fs::exists(&process).unwrap());
    assert_eq!(builds(&scratch), [""; 0]);

    let left = || Vec::from_iter(fs::read_dir(scratch.path("tmp")).unwrap().flatten());
    File::open(left()[0].path()).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    scratch.write("go", "");
    assert_clean_game(&scratch, &scratch.run(&line).ok());
    assert!(left().is_empty());
}

#[test]
fn the_cache_is_the_users_and_trouble_with_it_is_no_entrys_fault() {
    let scratch = with_files(&[("ann/bot.sh", SH), ("file", "")]);
    scratch.shell(&format!("REFEREE_CACHE= XDG_CACHE_HOME=$PWD/xdg {}", game())).ok();
    assert!(scratch.path("xdg/battleship-arena/builds").is_dir());
    let run = scratch.shell("REFEREE_CACHE=file/builds referee tournament ann random hunter");
    let error = run.assert_status(1).stderr;
    assert_contains(&error, "cannot keep builds in file/builds");
    assert_contains(&error, "or set REFEREE_CACHE");

    let league = "referee league init term -q && rm -rf term/builds && cp file term/builds";
    let error = scratch.shell(&format!("{league} && referee league add term ann")).stderr;
    assert_contains(&error, "cannot keep builds in term/builds");
    assert!(!error.contains("REFEREE_CACHE"), "{error}");
}
