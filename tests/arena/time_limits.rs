//! What a bot is charged for, with others on its cores and with `--budget`.

use std::collections::HashSet;
use std::fs;

use serde_json::Value;

use crate::support::processes::on_one_core;
use crate::support::scripted::{lines_starting, play};
use crate::support::{Scratch, assert_contains, is_installed, root, skip};

/// A folder with `a/works`, `b/works` and `c/works`, unless there is no compiler.
fn with_workers() -> Option<Scratch> {
    let scratch = is_installed("cc").then(Scratch::new)?;
    fs::copy(root().join("tests/bots/works.c"), scratch.path("works.c")).unwrap();
    let build = "mkdir a b c; cc -pthread works.c -o a/works && cp a/works b && cp a/works c";
    scratch.shell(build).ok();
    Some(scratch)
}

fn cores() -> u32 {
    rustix::thread::sched_getaffinity(None).unwrap().count()
}

/// The faults of each entry, in their order, in a round robin on the smallest board. `referee`
/// starts the command.
fn faults(scratch: &Scratch, referee: &str, entries: &[&str], options: &str) -> Vec<u64> {
    let commands =
        entries.iter().zip(["a", "b", "c"]).map(|(entry, name)| format!(" '{name}/works {entry}'"));
    let (commands, names) =
        (String::from_iter(commands), ["a", "b", "c"][..entries.len()].join(","));
    let line = format!(
        "{referee} tournament{commands} --names {names} -s 2 --fleet 2 -n 1 --seed 1 --json {options}"
    );
    let results: Value = serde_json::from_str(&scratch.run(&line).ok()).unwrap();
    let mut rows = results["standings"].as_array().unwrap().clone();
    rows.sort_by_key(|row| row["name"].to_string());
    rows.iter().map(|row| row["faults"].as_u64().unwrap()).collect()
}

#[test]
fn a_bot_that_needs_60_percent_of_its_limit_is_in_time_whatever_the_others_do() {
    let Some(scratch) = with_workers() else { return };
    let entries = ["thinks 120", "threads 12", "processes 12"];
    assert_eq!(faults(&scratch, "referee", &entries, "-t 0.2")[0], 0);
    // With more jobs than cores, no job has any of its own.
    assert_eq!(faults(&scratch, "referee", &entries, &format!("-t 0.2 -j {}", cores() + 1))[0], 0);
}

#[test]
fn two_bots_can_think_at_once_on_one_core_in_the_sandbox_and_outside() {
    let Some(scratch) = with_workers().filter(|_| is_installed("taskset")) else { return };
    let referee = on_one_core("referee");
    for sandbox in ["--sandbox", "--no-sandbox"] {
        let options = format!("-t 0.1 {sandbox}");
        assert_eq!(faults(&scratch, &referee, &["thinks 60"; 2], &options), [0, 0]);
    }
}

#[test]
fn a_rival_is_suspended_for_a_bot_whose_waits_cannot_be_seen() {
    let Some(scratch) = with_workers() else { return };
    assert_eq!(faults(&scratch, "referee", &["forks 60", "threads 40"], "-t 1"), [0, 0]);
}

#[test]
fn a_bot_that_needs_more_than_its_limit_is_late_in_one_process_or_in_many() {
    let Some(scratch) = with_workers() else { return };
    assert_eq!(faults(&scratch, "referee", &["thinks 2000", "forks 2000"], "-t 0.1"), [1, 1]);
}

#[test]
fn threads_that_wait_for_each_other_earn_no_time() {
    let Some(scratch) = with_workers() else { return };
    assert_eq!(faults(&scratch, "referee", &["naps 1000", "thinks 0"], "-t 0.3"), [1, 0]);
}

#[test]
fn quick_answers_do_not_go_on_when_the_budget_is_gone() {
    let log = Scratch::new().run("referee -p1 random -p2 random -s 26 --budget 0.001").ok();
    assert_contains(&log, "within the game's budget of 0.001 s");
}

#[test]
fn a_rival_cannot_use_up_a_budget() {
    let Some(scratch) = with_workers() else { return };
    let entries = ["thinks 40", "threads 12"];
    assert_eq!(faults(&scratch, "referee", &entries, "--budget 0.35")[0], 0);
}

#[test]
fn sandboxed_jobs_have_different_cores() {
    if cores() < 2 {
        return skip("there is only one core");
    } else if !is_installed("taskset") {
        return;
    }
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("a")).unwrap();
    // It takes long enough for the other job to take the other set.
    scratch.script("a/bot", "#!/bin/sh\ntaskset -p $$ >&2\nsleep 0.5\nexec referee bot hunter\n");
    let run = scratch.run("referee bench a/bot --sandbox -n 2 --set 1 -j 2").assert_status(0);
    let masks = run.stderr.lines().filter_map(|line| Some(line.split_once("mask: ")?.1));
    let masks = HashSet::<_>::from_iter(masks.map(|mask| u128::from_str_radix(mask, 16).unwrap()));
    let [one, other] = Vec::from_iter(masks)[..] else { panic!("{run:#?}") };
    assert_eq!((one & other, one.count_ones()), (0, other.count_ones()));
}

#[test]
fn a_budget_is_told_after_the_time_and_only_if_it_is_set() {
    let sent = |options| play(options, &["ready", "ready"]).sent("p1");
    assert_contains(&sent("--budget 7.5"), "\ntime 2000\nbudget 7500\nsize ");
    assert_contains(&sent("--budget 7.5 --game escape"), "\ntime 2000\nbudget 7500\n");
    assert_eq!(sent("--budget 0"), sent(""));
    assert_contains(&sent(""), "\ntime 2000\nsize ");
}

/// Sleeps for 0.1 s before each fleet and shot, and for longer at its start.
const SLOW: &str = r#"#!/bin/sh
sleep "$1"
while read -r word _; do case $word in
    hello) echo ready keep;;
    place) sleep 0.1; echo random; column=0;;
    fire) sleep 0.1; echo "A$((column += 1))";;
esac; done"#;

#[test]
fn slow_answers_add_up_until_the_budget_is_gone() {
    let scratch = Scratch::new();
    scratch.script("slow", SLOW);
    let run =
        scratch.run("referee -p1 './slow 0' -p2 random -s 26 -t 0 --budget 0.45").assert_status(0);
    assert_contains(
        &run.stdout,
        "fault p1 timeout no answer to `fire 1` within the game's budget of 0.45 s",
    );
    // A quiet machine allows three shots a side. On a busy one, waiting for a core or for the
    // referee is free, so this allows twice the budget.
    assert!(lines_starting(&run.stdout, &["shot"]).len() <= 16, "{}", run.stdout);
    assert_contains(&run.stderr, "`--budget SECONDS` is for all of a bot's answers");
    scratch.write("log", run.stdout);
    scratch.run("referee verify log").ok();
}

#[test]
fn a_budget_is_new_in_each_game_and_starting_up_is_free() {
    let scratch = Scratch::new();
    scratch.script("slow", SLOW);
    let text = scratch
        .run("referee match -p1 './slow 0.7' -p2 random -s 1x1 --fleet 1 -n 5 --budget 0.6")
        .ok();
    assert!(text.starts_with("5 games") && !text.contains("fault:"), "{text}");
}
