//! How strong the built-in players are. `docs/players.md` has the figures.
//!
//! This one program is the benchmark and the opponents. Name `shooting`, `learning` or `matches`
//! to run only those parts. No player was tuned on these seeds.

mod opponents;

use std::process::{Command, Stdio};
use std::{env, fs, io};

use arena_games::battleship::read_map;
use arena_games::{Purpose, Rng};
use serde_json::Value;

const SEED: &str = "20261225";
const HABITS: [&str; 4] = ["fixed", "rim", "favourites", "apart"];

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [mode, name] = &words[..]
        && mode == "as-bot"
    {
        let player = opponents::named(name);
        return arena_players::battleship::local_player(player)
            .serve(io::stdin().lock(), io::stdout())
            .unwrap();
    }
    let parts: [(&str, fn()); 3] =
        [("shooting", shooting), ("learning", learning), ("matches", matches)];
    let wanted =
        parts.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name));
    wanted.for_each(|(_, part)| part());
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
        let layouts = (0..400).map(|_| format!("{}\n", opponents::layout(habit, &map, &mut rng)));
        fs::write(&file, layouts.collect::<String>()).unwrap();
        for player in ["density", "admiral"] {
            let result = referee(&["bench", player, "--layouts", file.to_str().unwrap()]);
            println!("  {habit:12}{player:10}{}", shots(&result));
        }
    }
}

fn matches() {
    println!("admiral's wins, in sets of 100");
    let this = env::current_exe().unwrap();
    let command = |name| shell_words::join([this.to_str().unwrap(), "as-bot", name]);
    let built_in = ["parity", "density"].map(|name| (name, name.to_owned()));
    for (name, opponent) in built_in
        .into_iter()
        .chain(["learner", "quick-learner", "unhidden-admiral"].map(|name| (name, command(name))))
    {
        let result = referee(&["match", "-p1", "admiral", "-p2", &opponent, "-n", "1000"]);
        let games = result["games"].as_f64().unwrap();
        let share = result["players"][0]["wins"].as_f64().unwrap() / games;
        let error = (share * (1.0 - share) / games * result["inflation"].as_f64().unwrap()).sqrt();
        println!("  against {name:18}{:.1}% ± {:.1}", 100.0 * share, 100.0 * error);
    }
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
