//! Files as earlier releases wrote and read them. Add samples, and never edit one.

use crate::support::scripted::lines_starting;
use crate::support::{LOG, Scratch, assert_contains};

const MAP: &str = include_str!("../formats/version-1.map");

#[test]
fn a_version_1_log_is_verified_shown_and_played_again() {
    let scratch = Scratch::with_file("old.log", LOG);
    let result = "anne (p1) won in 7 shots; ben (p2) was sunk; cora_lee (p3) forfeited: timeout";
    assert_contains(&scratch.run("referee verify old.log").ok(), result);
    assert_contains(&scratch.run("visualizer old.log").ok(), result);
    let again = scratch.run("referee -p1 random -p2 random -f old.log").ok();
    let kept = ["seed", "size", "rule", "ship", "land"];
    assert_eq!(lines_starting(&again, &kept), lines_starting(LOG, &kept));
}

#[test]
fn a_version_1_map_is_played() {
    let scratch = Scratch::with_file("old.map", MAP);
    let expected = "size 4 6\nrule touching corners\nrule shots salvo\nrule again yes\n\
                    rule announce hit\nship sloop 3 SSS\nship hook 3 SS/S.\nship buoy 1 S\n\
                    land B3 D6\n";
    assert_contains(&scratch.run("referee -p1 random -p2 random -f old.map").ok(), expected);
}

#[test]
fn a_version_1_log_of_a_bench_is_verified() {
    let scratch = Scratch::new();
    scratch.write("old.log", include_str!("../formats/version-1-bench.log"));
    assert_eq!(scratch.run("referee verify old.log").ok(), "old.log: 2 legal games\n");
}
