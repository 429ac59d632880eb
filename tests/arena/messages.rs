//! What the referee tells people on standard error, and what it calls the bots.

use insta::assert_snapshot;

use crate::support::scripted::{assert_printable, lines_starting, play};
use crate::support::{Scratch, assert_contains, is_installed};

/// The standard error of a game with this shell script as p1.
fn stderr_with(body: &str, options: &str) -> String {
    let scratch = Scratch::new();
    scratch.script("mine", format!("#!/bin/sh\n{body}\n"));
    scratch.write("other.txt", "ready\nA1\n");
    let line = format!("referee -p1 ./mine -p2 'cat other.txt' -s 2 --seed 5 {options}");
    scratch.run(&line).assert_status(0).stderr
}

fn names(scratch: &Scratch, bots: &str) -> Vec<String> {
    let log = scratch.run(&format!("referee {bots} -s 1")).ok();
    lines_starting(&log, &["player"])
        .iter()
        .map(|line| line["player p1 ".len()..].to_owned())
        .collect()
}

#[test]
fn one_line_says_who_won_why_in_how_many_shots_and_the_seed() {
    let game = play("-s 2 --fleet 1", &["ready | A1 | A1 | A2", "ready | B2 | B2 | A1"]);
    assert_eq!(game.stderr, "ben (p2) won in 2 shots; anne (p1) was sunk (seed 1)\n");
}

#[test]
fn a_fault_is_told_with_the_question_the_answer_the_rule_and_the_likely_cause() {
    let told = |script| play("-s 3 --fleet 2", &[script, "ready | A1-A2 | C3"]).stderr;
    let scripts = [
        "ready | A1-A3",
        "ready | A1-A2 | thinking hard",
        "ready | A1-A2 | B2 | b2",
        "ready | A1-A2 | 1 1",
    ];
    assert_snapshot!("fault_messages", scripts.map(told).join("\n"));
}

#[test]
fn a_crash_is_told_with_its_status_and_the_end_of_standard_error() {
    let body = "echo ready; for n in $(seq 30); do echo \"trace $n.\" >&2; done; exit 3";
    let stderr = stderr_with(body, "");
    let fault = &stderr[stderr.find("fault: mine (p1): exited").unwrap()..];
    for part in ["asked     place", "exited with status 3", "trace 29.", "trace 30."] {
        assert_contains(fault, part);
    }
    assert!(!fault.contains("trace 1."), "{fault}");
}

#[test]
fn death_by_a_signal_is_told_by_its_name() {
    assert_contains(&stderr_with("kill -KILL $$", ""), "killed by signal 9 (SIGKILL)");
}

#[test]
fn an_answer_with_no_line_end_is_quoted() {
    let stderr = stderr_with("printf 'ready\\nA1'; while read -r _; do :; done", "-t 0.1");
    assert_contains(&stderr, "`A1`, with no line end");
    assert_contains(&stderr, "did it print a newline");
}

#[test]
fn a_missing_flush_is_named_with_its_fix() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::new();
    scratch.write(
        "shy.py",
        "import sys\nprint('ready', flush=True)\nprint('random')\nsys.stdin.read()\n",
    );
    let run = scratch.run("referee -p1 'python3 shy.py' -p2 random -t 0.2").assert_status(0);
    assert_contains(&run.stderr, "fault: shy (p1): timeout");
    assert_contains(&run.stderr, "did it flush its output with `print(…, flush=True)`?");
}

#[test]
fn repeated_faults_are_told_once_and_counted() {
    let script = "ready | A1 | Z1 | Z2 | Z3 | A1";
    let stderr = play("-s 1 --on-fault retry", &[script, "ready | A1"]).stderr;
    assert_eq!(stderr.matches("fault: anne (p1)").count(), 1, "{stderr}");
    assert_contains(&stderr, "anne (p1) made 2 more faults");
}

#[test]
fn a_bots_standard_error_is_shown_under_its_seat_and_is_no_answer() {
    let body = r"printf 'B2\n\033[31mred\007\nunended' >&2; printf 'ready\nA1\nA1\n'";
    let stderr = stderr_with(body, "");
    assert_printable(&stderr);
    assert!(stderr.starts_with("p1 mine | B2\np1 mine | red"), "{stderr}");
    assert_contains(&stderr, "p1 mine | unended\nmine (p1) won in 1 shot;");
}

#[test]
fn quiet_leaves_standard_error_empty() {
    assert_eq!(stderr_with("echo noise >&2; echo nonsense", "-q"), "");
}

#[test]
fn transcripts_keep_each_stream_of_each_bot() {
    let scratch = Scratch::new();
    scratch.script("mine", "#!/bin/sh\necho musing >&2\nexec referee bot hunter\n");
    scratch.run("referee -p1 random -p2 ./mine -s 5 -t 0 -q --transcripts a/b").ok();
    assert_eq!(scratch.read("a/b/game-1.p2.stderr"), "musing\n");
    let again = scratch.shell("./mine < a/b/game-1.p2.stdin").ok();
    assert!(again.lines().count() > 7, "{again}");
    assert_eq!(again, scratch.read("a/b/game-1.p2.stdout"));
}

#[test]
fn a_bot_is_named_after_the_last_file_in_its_command() {
    let scratch = Scratch::new();
    scratch.script("my bot.sh", "#!/bin/sh\n");
    scratch.write("book.txt", "");
    let bots = r#"-p1 './my bot.sh' -p2 "sh 'my bot.sh' book.txt --deep" -p3 'true -x' -p4 parity"#;
    assert_eq!(names(&scratch, bots), ["my_bot", "book", "true", "parity"]);
}

#[test]
fn names_are_made_unique_in_the_order_given() {
    let scratch = Scratch::new();
    let bots = "-p1 random -p2 random -p3 random";
    assert_eq!(names(&scratch, bots), ["random", "random-2", "random-3"]);
    let named = format!("{bots} --names 'Ann Lee,Ann_Lee,Zoë'");
    assert_eq!(names(&scratch, &named), ["Ann_Lee", "Ann_Lee-2", "Zoë"]);
}

#[test]
fn a_players_name_is_the_built_in_one_and_with_a_path_a_file() {
    let scratch = Scratch::new();
    scratch.script("random", "#!/bin/sh\necho impostor\n");
    let log = scratch.run("referee -p1 random -p2 ./random").ok();
    assert_contains(&log, "fault p2 bad-reply");
    assert_contains(&log, "end winner=p1");
}

#[test]
fn a_command_is_not_run_by_a_shell() {
    let scratch = Scratch::new();
    let run = scratch.run("referee -p1 'echo $HOME > made' -p2 random").assert_status(0);
    assert_contains(&run.stderr, "answered  $HOME > made\n");
    assert!(!scratch.path("made").exists());
}

#[test]
fn a_closed_pipe_ends_each_command_quietly() {
    let scratch = Scratch::new();
    scratch.shell("referee -p1 random -p2 random -s 3 > game.log").ok();
    for line in [
        "referee -p1 random -p2 random",
        "referee verify game.log",
        "referee --help",
        "visualizer game.log",
        "visualizer --help",
    ] {
        let (reader, pipe) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(line).stdout(pipe).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{line}: {output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{line}");
    }
}
