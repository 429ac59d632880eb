//! The bots of `docs/improving.md`, made from the page as a reader would make them.

use serde_json::Value;

use crate::support::{Scratch, assert_contains, ci_tool, is_installed, root};

const PAGE: &str = include_str!("../../docs/improving.md");

/// No limits, so that a busy machine causes no timeout.
const OPTIONS: &str = "--seed 3 -t 0 --startup 0 --json";

/// `v1` is the kit. Each later one is a copy, in which a block has replaced its last function.
fn versions() -> Scratch {
    let scratch = Scratch::new();
    scratch.run("referee new python v1").ok();
    let fenced = PAGE.split("```").skip(1).step_by(2);
    for (block, n) in fenced.filter_map(|block| block.strip_prefix("python\n")).zip(2..) {
        scratch.run(&format!("cp -r v{} v{n}", n - 1)).ok();
        let function = &block[block.rfind("\ndef ").map_or(0, |at| at + 1)..];
        let (head, _) = function.split_once('(').unwrap();
        let file = format!("v{n}/bot.py");
        let source = scratch.read(&file);
        let (before, rest) = source.split_once(&format!("{head}(")).unwrap();
        let (_, after) = rest.split_once("\n\n\n").unwrap();
        scratch.script(&file, format!("{before}{block}\n\n{after}"));
    }
    scratch
}

fn json(scratch: &Scratch, line: &str) -> Value {
    serde_json::from_str(&scratch.run(&format!("referee {line} {OPTIONS}")).ok()).unwrap()
}

#[test]
fn each_way_of_firing_needs_fewer_shots() {
    if !is_installed("python3") {
        return;
    }
    let scratch = versions();
    let [v1, v2, v3] = [1, 2, 3].map(|n| {
        let result = json(&scratch, &format!("bench v{n}/bot.py -n 20"));
        assert_eq!(result["faults"], 0);
        result["mean"].as_f64().unwrap()
    });
    assert!(v2 < v1 - 20.0 && v3 < v2 - 5.0, "{v1} {v2} {v3}");
}

#[test]
fn the_last_version_beats_the_one_before_and_density() {
    if !is_installed("python3") {
        return;
    }
    let scratch = versions();
    for opponent in ["v3/bot.py", "density"] {
        let result = json(&scratch, &format!("match -p1 v4/bot.py -p2 {opponent} -n 40"));
        let [v4, other] = [0, 1].map(|index| &result["players"][index]);
        assert_eq!([&v4["faults"], &other["faults"]], [0, 0]);
        assert!(v4["wins"].as_u64().unwrap() > 24, "{result}");
    }
}

#[test]
fn the_last_version_takes_options_and_a_transcript() {
    if !is_installed("python3") {
        return;
    }
    let (scratch, bot) = (versions(), "v4/bot.py --tries 50 --touch 1");
    json(&scratch, &format!("match -p1 '{bot}' -p2 density -n 1 -f russian --transcripts seen"));
    let answers = |bot: &str| scratch.run(&format!("python3 {bot} seen/game-1.p1.stdin")).ok();
    assert_eq!(answers(bot), scratch.read("seen/game-1.p1.stdout"));
    assert_ne!(answers(bot), answers("v4/bot.py"));
}

#[test]
#[ignore = "it needs Optuna, so .ci/run runs it"]
fn the_tuning_script_runs() {
    let Some(python) = ci_tool("python/bin/python3") else { return };
    let scratch = versions();
    let tune = format!("'{python}' '{}'", root().join("examples/tune.py").display());
    let printed = scratch.run(&format!("{tune} v4/bot.py --trials 3 --games 2")).ok();
    for part in ["with {'tries': ", "Tuned, on a fresh seed: ", "Defaults, on a fresh seed: "] {
        assert_contains(&printed, part);
    }
    // The kit takes no options, so it exits.
    let failed = scratch.run(&format!("{tune} v1/bot.py --games 2")).assert_status(1);
    assert_contains(&failed.stderr, "This failed, or had faults: referee match");
}
