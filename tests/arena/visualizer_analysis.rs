//! `visualizer --analyse`, on boards whose chances can be worked out by hand.

use serde_json::{Value, json};

use crate::support::scripted::{assert_refused, play};
use crate::support::{Scratch, assert_contains};

/// A ship of two on a row of five: the cells' chances start as ¼, ½, ½, ½, ¼.
pub fn duel() -> String {
    let first = "ready | A1-A2 | # try the edge | heat 4 1 1 1 1 | A1 | A3 | A4";
    play("-s 1x5 --fleet 2 --names anne,ben", &[first, "ready | A3-A4 | A2 | A3"]).log
}

fn analyse(log: &str, options: &str) -> String {
    let scratch = Scratch::with_file("game.log", log);
    scratch.run(&format!("visualizer game.log --analyse {options}")).ok()
}

fn run_json(log: &str, options: &str) -> Value {
    serde_json::from_str(&analyse(log, &format!("--json {options}"))).unwrap()
}

fn hundredths(list: &Value, key: &str) -> Vec<i64> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| (item[key].as_f64().unwrap() * 100.0).round() as i64)
        .collect()
}

#[test]
fn each_shot_has_its_chance_and_the_best_that_was_there() {
    let found = run_json(&duel(), "");
    assert_eq!(hundredths(&found["shots"], "chance"), [25, 50, 67, 50, 50]);
    assert_eq!(hundredths(&found["shots"], "best"), [50, 50, 67, 50, 50]);
    assert_eq!(found["shots"][0]["best_cell"], "A2");
    assert_eq!(hundredths(&found["players"], "expected"), [142, 100]);
    assert_eq!(hundredths(&found["players"], "luck"), [58, 0]);
    assert_eq!(hundredths(&found["players"], "aim"), [85, 100]);
    assert_eq!(
        [&found["players"][0]["worst"], &found["players"][1]["worst"]],
        [&json!([1]), &json!([])]
    );
    assert_eq!(found["exact"], true);
    assert_contains(
        &analyse(&duel(), ""),
        "   1  p1  p2  A1    miss     25.0%   50.0% A2  one of its worst\n",
    );
}

#[test]
fn a_salvo_is_judged_as_a_whole_by_what_was_known_before_it() {
    let game = play("-s 1x5 --fleet 2 --rule shots=2", &["ready | A1-A2 | A5 A4", "ready | A4-A5"]);
    let shots = &run_json(&game.log, "")["shots"];
    assert_eq!(
        (hundredths(shots, "chance"), hundredths(shots, "best")),
        (vec![25, 50], vec![50, 50])
    );
}

#[test]
fn habits_follow_a_bot_from_seat_to_seat_through_the_stream() {
    let swapped = play(
        "-s 1x5 --fleet 2 --names ben,anne",
        &["ready | A3-A4 | A2 | A3", "ready | A2-A3 | A5"],
    );
    let stream = duel() + &swapped.log;
    let found = run_json(&stream, "--nth 2");
    assert_eq!(
        [&found["games"], &found["game"], &found["players"][0]["name"]],
        [&json!(2), &json!(2), &json!("ben")]
    );
    let anne = json!({"name": "anne", "games": 2, "early": 1,
        "ships": [[0.5, 1.0, 0.5, 0.0, 0.0]], "early_shots": [[0.5, 0.0, 0.0, 0.0, 0.5]]});
    assert_eq!(found["habits"][0], anne);
    assert_contains(&analyse(&stream, ""), "A 50 !! 50  .  .                   A 50  .  .  . 50\n");
}

#[test]
fn a_damaged_game_is_named_and_the_others_still_count() {
    let scratch = Scratch::new();
    scratch.write("games.log", duel() + &duel().replace("A4 sunk", "A5 sunk") + &duel());
    let run = scratch.run("visualizer games.log --analyse").assert_status(2);
    assert_contains(&run.stdout, "anne, in % of 3 games");
    assert_contains(&run.stderr, "a shot at A5 is `miss`");
    assert_refused(&scratch, "visualizer games.log --analyse --nth 4", &["has 3 games"]);
}
