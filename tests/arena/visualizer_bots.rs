//! `visualizer --analyse`, on each bot over a whole log.

use serde_json::{Value, json};

use crate::support::scripted::play;
use crate::support::{Scratch, assert_contains};
use crate::visualizer_analysis::duel;

fn analyse(scratch: &Scratch) -> (Value, String) {
    let json = scratch.run("visualizer games.log --analyse --json").ok();
    (serde_json::from_str(&json).unwrap(), scratch.run("visualizer games.log --analyse").ok())
}

fn mean(figure: &Value) -> f64 {
    (figure["mean"].as_f64().unwrap() * 1000.0).round() / 1000.0
}

/// The duel, which anne wins as p1, then a game that she loses as p2, then the duel again.
fn three_games() -> String {
    let options = "-s 1x5 --fleet 2 --names ben,anne";
    let lost = play(options, &["ready | A3-A4 | A2 | A3", "ready | A2-A3 | A5"]).log;
    let games = (1..).zip([duel(), lost, duel()]);
    games.map(|(place, log)| log.replace("game 1 1", &format!("game {place} 3"))).collect()
}

#[test]
fn a_bot_has_its_score_and_hit_rates_by_seat_and_by_place_and_its_worst_games() {
    let scratch = Scratch::with_file("games.log", three_games());
    let (found, text) = analyse(&scratch);
    let anne = &found["bots"][0];
    let rates = |of: &Value| ["score", "hit_rate", "hit_rate_against"].map(|key| mean(&of[key]));
    assert_eq!((&anne["name"], rates(anne)), (&json!("anne"), [0.667, 0.571, 0.667]));
    assert_eq!(rates(&anne["by_seat"][0]), [1.0, 0.667, 0.5]);
    assert_eq!(rates(&anne["by_seat"][1]), [0.0, 0.0, 1.0]);
    let places = anne["by_place"].as_array().unwrap().iter();
    let places = places.map(|it| json!([it["from"], it["to"], it["games"], mean(&it["score"])]));
    assert_eq!(Value::from_iter(places), json!([[1, 2, 2, 0.5], [3, 3, 1, 1.0]]));
    // Twice 17/12 of the best 5/3, and once 1/4 of 1/2.
    assert_eq!((mean(&anne["aim"]), &anne["aim"]["sampled"]), (0.804, &json!(7)));
    let loss = json!({"game": 2, "lost": true, "forfeited": false, "shots": 1, "hits": 0});
    assert_eq!(anne["worst_games"], json!([loss]));

    assert_contains(&text, "  all games                    3   66.7% ± 33.3");
    assert_contains(&text, "With under ten sets the errors are rough");
    let watch = text.split_once("lost with 0 hits in 1 shot:").unwrap().1.lines().next().unwrap();
    assert_contains(&scratch.run(watch).ok(), "ben (p1) won in 2 shots");
}

#[test]
fn a_long_log_is_sampled_and_tells_good_aim_and_good_hiding_from_bad() {
    let scratch = Scratch::new();
    let shots = String::from_iter(
        "ABCDE".chars().flat_map(|row| (1..=5).map(move |n| format!("{row}{n}\n"))),
    );
    scratch.write("corner", format!("ready\nA1-A2\n{shots}"));
    let bots = "-p1 'cat corner' -p2 density -s 5 --fleet 2";
    scratch.run(&format!("referee match {bots} -n 30 --set 3 --seed 1 --logs some.log")).ok();
    scratch.write("games.log", scratch.read("some.log").repeat(20));
    let (found, text) = analyse(&scratch);
    let [corner, density] = [&found["bots"][0], &found["bots"][1]];
    assert!(mean(&density["aim"]) == 1.0 && mean(&corner["aim"]) < 0.8, "{text}");
    assert!(mean(&corner["hiding"]) > mean(&found["random_fleets"]) + 3.0, "{text}");
    let sampled = |key: &str| [corner, density].map(|bot| bot[key]["sampled"].as_u64().unwrap());
    assert_eq!([sampled("aim"), sampled("hiding")].map(|[one, other]| one + other), [2000, 1000]);
    assert_contains(&text, &format!("in a sample of {} of its 600 fleets", sampled("hiding")[0]));
    assert_eq!(corner["score"]["too_few_sets"], false);
}

#[test]
fn the_error_of_a_score_allows_for_sets_that_differ() {
    let (won, lost) = (duel(), duel().replace("anne", "cora").replace("ben", "anne"));
    let set = |log: &str| {
        String::from_iter((1..=8).map(|n| log.replace("game 1 1", &format!("game {n} 8"))))
    };
    let error = |log: String| {
        let found = analyse(&Scratch::with_file("games.log", log)).0;
        (found["bots"][0]["score"]["error"].as_f64().unwrap() * 1000.0).round()
    };
    // 80 games that are sets by themselves, and then ten sets that each go one way.
    assert_eq!(error((won.clone() + &lost).repeat(40)), 56.0);
    assert_eq!(error((set(&won) + &set(&lost)).repeat(5)), 192.0);
}

#[test]
fn a_bench_has_no_score_and_other_maps_are_left_out_of_the_samples() {
    let scratch = Scratch::new();
    scratch.run("referee bench hunter -s 4 -n 5 --seed 1 --logs bench.log").ok();
    scratch.write("games.log", scratch.read("bench.log") + &duel());
    let (found, text) = analyse(&scratch);
    let [hunter, anne] = [&found["bots"][0], &found["bots"][1]];
    assert_eq!(
        json!([hunter["score"], hunter["games"], anne["name"], anne["aim"]]),
        json!([null, 5, "anne", null])
    );
    assert_contains(&text, "Aim and hiding leave out 1 game on other maps than the first.");
    assert_contains(&text, "Worst:    needed ");
    assert_contains(&text, "referee bench density --layouts games.log --placed-by=anne");
}
