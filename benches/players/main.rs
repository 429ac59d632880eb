//! How strong the built-in players are. `docs/players.md` has the figures.
//!
//! This one program is the benchmark and the opponents. To run only a part, name it: `shooting`,
//! `learning`, `built-in`, `tuning`, `held-out`, or an opponent. No player was tuned on these seeds.

mod designs;
mod habits;
mod hiding;
mod opponent;
mod past_games;
mod prior;
mod search;

use std::process::{Command, Stdio};
use std::{env, fs, io};

use arena_games::battleship::read_map;
use arena_games::{Purpose, Rng};
use serde_json::Value;

use designs::{Design, HELD_OUT, TUNING};
use habits::HABITS;
use opponent::Opponent;

const SEED: &str = "20261225";

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [mode, name] = &words[..]
        && mode == "as-bot"
    {
        let design = TUNING.iter().chain(HELD_OUT).find(|design| design.name == name).unwrap();
        return arena_players::battleship::local_player(Box::new(Opponent::new(design)))
            .serve(io::stdin().lock(), io::stdout())
            .unwrap();
    }
    let this = env::current_exe().unwrap();
    let command = |name| shell_words::join([this.to_str().unwrap(), "as-bot", name]);
    let commands = |designs: &[Design]| designs.iter().map(|d| (d.name, command(d.name))).collect();
    let groups: [(&str, Vec<(&str, String)>); 3] = [
        ("built-in", ["parity", "density"].map(|name| (name, name.to_owned())).into()),
        ("tuning", commands(TUNING)),
        ("held-out", commands(HELD_OUT)),
    ];
    let mut parts = vec!["shooting", "learning"];
    for (group, opponents) in &groups {
        parts.push(group);
        parts.extend(opponents.iter().map(|(name, _)| name));
    }
    for word in &words {
        assert!(parts.contains(&word.as_str()), "`{word}` is none of {}", parts.join(", "));
    }

    let is_wanted = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    if is_wanted("shooting") {
        shooting();
    }
    if is_wanted("learning") {
        learning();
    }
    for (group, mut opponents) in groups {
        opponents.retain(|(name, _)| is_wanted(group) || is_wanted(name));
        if !opponents.is_empty() {
            matches(group, &opponents);
        }
    }
}

fn shooting() {
    println!("shots to sink a uniform classic fleet");
    for player in ["random", "hunter", "parity", "density", "admiral"] {
        println!("  {player:12}{}", shots(&referee(&["bench", player, "-n", "10000"])));
    }
}

fn learning() {
    println!("shots to sink fleets placed by a habit, in sets of 100");
    let (map, folder) =
        (read_map("size 10".as_bytes()).unwrap().finish().unwrap(), tempfile::tempdir().unwrap());
    let file = folder.path().join("layouts");
    for habit in HABITS {
        let mut rng = Rng::new(SEED.parse().unwrap(), Purpose::Player);
        let layouts = (0..400).map(|_| format!("{}\n", habits::layout(habit, &map, &mut rng)));
        fs::write(&file, layouts.collect::<String>()).unwrap();
        for player in ["density", "admiral"] {
            let result = referee(&["bench", player, "--layouts", file.to_str().unwrap()]);
            println!("  {habit:12}{player:10}{}", shots(&result));
        }
    }
}

/// Each of the `opponents` is a name and a command.
fn matches(group: &str, opponents: &[(&str, String)]) {
    println!("admiral's wins against the {group} group, in sets of 100");
    let (mut sum, mut variance) = (0.0, 0.0);
    for (name, command) in opponents {
        let result = referee(&["match", "-p1", "admiral", "-p2", command, "-n", "1000"]);
        let games = result["games"].as_f64().unwrap();
        let share = result["players"][0]["wins"].as_f64().unwrap() / games;
        let error = (share * (1.0 - share) / games * result["inflation"].as_f64().unwrap()).sqrt();
        println!("  {name:14}{:.1}% ± {:.1}", 100.0 * share, 100.0 * error);
        (sum, variance) = (sum + share, variance + error * error);
    }
    let percent = 100.0 / opponents.len() as f64;
    println!("  {:14}{:.1}% ± {:.1}", "mean", percent * sum, percent * variance.sqrt());
}

fn shots(result: &Value) -> String {
    let figures = [
        &result["mean"],
        &result["error"],
        &result["ms_per_move"]["mean"],
        &result["ms_per_move"]["max"],
    ];
    let [mean, error, mean_ms, max_ms] = figures.map(|figure| figure.as_f64().unwrap());
    format!("{mean:.2} ± {error:.2}; {mean_ms:.2} ms a move, {max_ms:.0} at most")
}

fn referee(words: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
    command.args(words).args(["--seed", SEED, "--json"]).stderr(Stdio::inherit());
    let result: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let players = result["players"].as_array().map_or(std::slice::from_ref(&result), Vec::as_slice);
    assert!(players.iter().all(|player| player["faults"] == 0), "{result}");
    result
}
