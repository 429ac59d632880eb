//! `referee match --sprt`.

use serde_json::{Value, json};

use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

const MATCH: &str = "referee match -t 0 --startup 0 -s 5 --fleet 3,2 --seed 1";

/// Gets ready for every game, and forfeits it.
const LOSER: &str = "#!/bin/sh
while read -r word _; do case $word in hello) echo ready keep;; place) echo A0;; esac; done";

fn run_sprt(options: &str) -> Value {
    let scratch = Scratch::new();
    scratch.script("loser", LOSER);
    let printed = scratch.run(&format!("{MATCH} {options} --json")).ok();
    let mut result: Value = serde_json::from_str(&printed).unwrap();
    result["seconds"].take();
    result
}

#[test]
fn a_stronger_bot_is_accepted_and_an_equal_one_is_not() {
    for (bots, verdict, sign) in
        [("density -p2 random", "H1", 1.0), ("random -p2 random", "H0", -1.0)]
    {
        let sprt = &run_sprt(&format!("-p1 {bots} --sprt 0,50"))["sprt"];
        assert_eq!(sprt["verdict"], verdict);
        assert!(sign * sprt["llr"].as_f64().unwrap() >= 2.94, "{sprt}");
    }
}

#[test]
fn all_wins_or_all_losses_end_with_the_set_that_crosses_a_bound() {
    // Each game moves the ratio by 0.0284 or -0.0292, and the bounds are 2.94 away.
    for (bots, verdict) in [("random -p2 ./loser", "H1"), ("./loser -p2 random", "H0")] {
        let result = run_sprt(&format!("-p1 {bots} --sprt 0,10 --set 10"));
        assert_eq!(json!([result["sprt"]["verdict"], result["games"]]), json!([verdict, 110]));
    }
}

#[test]
fn a_test_stops_after_the_same_game_at_any_number_of_jobs() {
    let [one, many] = [1, 6]
        .map(|jobs| run_sprt(&format!("-p1 hunter -p2 random --sprt -20,60 --set 6 -j {jobs}")));
    assert_eq!(one["sprt"]["verdict"], "H1");
    assert_eq!(one, many);
}

#[test]
fn a_number_of_games_is_only_a_limit() {
    let cut_short = run_sprt("-p1 random -p2 ./loser --sprt 0,10 -n 30");
    assert_eq!(json!([cut_short["games"], cut_short["sprt"]["verdict"]]), json!([30, null]));
    // It would have passed the bound after two sets, but no verdict comes before ten.
    assert_eq!(run_sprt("-p1 random -p2 ./loser --sprt 0,10 -n 5000")["games"], 1000);
    let text = Scratch::new().run(&format!("{MATCH} -p1 random -p2 random --sprt 0,10 -n 4")).ok();
    assert_contains(&text, "SPRT: no verdict between +0 and +10 Elo before 10 sets");
}

#[test]
fn a_test_that_nobody_can_win_is_given_up() {
    let result = run_sprt("-p1 ./loser -p2 ./loser --sprt 0,10");
    assert_eq!(json!([result["games"], result["sprt"]["verdict"]]), json!([1000, null]));
}

#[test]
fn hypotheses_that_make_no_test_are_refused() {
    let scratch = Scratch::new();
    for bounds in ["10", "10,0", "5,5", "a,b", "0,10,20", "nan,10", "0,inf", "0,1e9", "''"] {
        let line = format!("{MATCH} -p1 random -p2 random --sprt {bounds}");
        assert_refused(&scratch, &line, &["--sprt", "0,10"]);
    }
}
