//! No bot stalls the referee or outlives it. The bots are in `tests/bots/`.

use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::processes::{Background, running_in, wait_until};
use crate::support::{Run, Scratch, assert_contains, skip};

/// Plays `bot` in little memory, and makes sure of the fault, the log, and that nothing is left.
#[track_caller]
fn play(bot: &str, options: &str, fault: Option<&str>) -> Run {
    let scratch = Scratch::new();
    // Only a timeout has to be waited for; for the others a busy machine must not cause one.
    let time = if fault == Some("timeout") { 1 } else { 30 };
    let referee = format!("referee -p1 {bot} -p2 random -t {time} --seed 1 {options}");
    let run = scratch.shell(&format!("ulimit -d 32768; {referee}")).assert_status(0);
    let faults = run.stdout.lines().filter_map(|line| line.strip_prefix("fault p1 "));
    let kinds: Vec<_> = faults.filter_map(|fault| fault.split(' ').next()).collect();
    assert_eq!(kinds, Vec::from_iter(fault), "{}", run.stderr);
    assert_eq!(running_in(&scratch), [""; 0]);
    scratch.write("log", &run.stdout);
    scratch.run("referee verify log").ok();
    run
}

macro_rules! cases {
    ($($test:ident: $bot:literal => $fault:expr, $said:literal;)*) => {$(
        #[test]
        fn $test() {
            assert_contains(&play($bot, "", $fault).stderr, $said);
        }
    )*};
}

cases! {
    a_bot_that_never_answers_times_out: "never-answers" => Some("timeout"), "answered  nothing";
    a_dripping_line_times_out: "drips" => Some("timeout"), "with no line end";
    a_line_may_come_byte_by_byte: "drips-a-fleet" => None, "was sunk";
    closing_the_output_is_exiting: "closes-output" => Some("exited"), "did not exit";
    a_crash_is_told_with_its_signal: "crashes" => Some("exited"), "signal 11 (SIGSEGV)";
    a_stopped_bot_times_out: "stops-itself" => Some("timeout"), "`place` within 1 s";
    ignoring_sigterm_saves_no_bot: "ignores-sigterm" => Some("timeout"), "`place` within 1 s";
    endless_notes_buy_no_time: "floods-notes" => Some("timeout"), "notes past 64";
    endless_blank_lines_buy_no_time: "floods-blank-lines" => Some("timeout"), "`place` within";
    an_endless_line_is_refused: "floods-one-line" => Some("bad-reply"), "at most 64 KiB";
    an_endless_note_buys_no_time: "floods-one-note" => Some("timeout"), "`place` within";
    endless_standard_error_is_no_fault: "floods-stderr" => None, "was sunk";
    a_long_line_of_standard_error_is_cut: "floods-stderr-in-one-line" => None, "EEE…\n";
    binary_is_a_bad_reply: "sends-binary" => Some("bad-reply"), "plain ASCII";
    children_are_killed: "leaves-children" => None, "was sunk";
    a_daemon_is_killed: "leaves-a-daemon" => None, "was sunk";
    a_bot_that_stays_on_is_killed: "stays-on" => None, "was sunk";
    a_bot_that_kills_its_group_kills_only_itself: "kills-its-group" => Some("exited"), "SIGKILL";
}

#[test]
fn an_answer_that_was_never_flushed_is_found_after_the_game() {
    let run = play("never-flushes", "--startup 2", Some("timeout"));
    assert_contains(&run.stderr, "`ready keep brief` came only after the game: did it flush");
}

#[test]
fn a_bot_that_never_reads_can_play_the_longest_game() {
    let run = play("never-reads", "-s 26", None);
    assert!(run.stdout.matches("\nshot p1 ").count() > 600);
}

#[test]
fn no_escape_reaches_the_log_or_the_terminal() {
    let run = play("sends-escapes", "", Some("bad-reply"));
    assert_contains(&run.stdout, "note p1 \u{fffd}[31mred");
    let all = run.stdout + &run.stderr;
    assert_eq!(all.chars().find(|&character| character.is_control() && character != '\n'), None);
}

#[test]
fn a_flood_of_standard_error_is_shown_only_so_far() {
    let scratch = Scratch::new();
    scratch.script("bot", "#!/bin/sh\nseq 100000 >&2\nexec referee bot hunter\n");
    let said = scratch.run("referee -p1 ./bot -p2 random").assert_status(0).stderr;
    assert_contains(&said, "p1 bot | 5000\np1 bot | (over 5000 lines;");
    assert_eq!(said.lines().count(), 5002);
}

#[test]
fn a_bot_has_its_second_to_finish_up() {
    let scratch = Scratch::new();
    scratch.script("bot", "#!/bin/sh\nreferee bot hunter\necho bye\necho saved > memory\n");
    scratch.run("referee -p1 ./bot -p2 random").ok();
    assert_eq!(scratch.read("memory"), "saved\n");
}

/// A game that is stuck at `place`, with a daemon running.
fn stuck_game<'a>(scratch: &'a Scratch, command: &str) -> Background<'a> {
    let line = format!("referee {command} -p1 leaves-a-daemon -p2 waits-for-a-file -t 0");
    let referee = Background::start(scratch, &line);
    wait_until("the game is under way", || scratch.path("asked").exists());
    wait_until("the daemon runs", || {
        running_in(scratch).iter().any(|process| process.starts_with("sleep 600"))
    });
    referee
}

#[test]
fn an_interrupted_game_is_no_forfeit_and_leaves_nothing() {
    for command in ["", "match -j 2"] {
        for (signal, status) in [(Signal::INT, 130), (Signal::TERM, 143)] {
            let scratch = Scratch::new();
            let referee = stuck_game(&scratch, command);
            referee.signal(signal);
            let run = referee.finish().assert_status(status);
            let is_result = |line: &&str| line.starts_with("fault") || line.starts_with("end");
            assert_eq!(run.stdout.lines().find(is_result), None);
            assert_eq!(running_in(&scratch), [""; 0]);
        }
    }
}

#[test]
fn nothing_outlives_a_referee_that_is_killed() {
    for command in ["", "match -j 2"] {
        let scratch = Scratch::new();
        stuck_game(&scratch, command).signal(Signal::KILL);
        wait_until("every process is gone", || running_in(&scratch).is_empty());
    }
}

/// As in a container that was entered from outside, and under some service managers.
#[test]
fn nothing_is_left_where_the_id_of_the_session_is_zero() {
    let scratch = Scratch::new();
    let contained = "unshare --map-root-user --pid --fork --mount-proc";
    if scratch.shell(&format!("{contained} true")).status != Some(0) {
        return skip("this system does not let `unshare` make a process namespace");
    }
    let games = "referee -p1 leaves-a-daemon -p2 leaves-children -q > log; ps -eo sid=,comm=";
    let left = scratch.run(&format!("{contained} sh -c '{games}'")).ok();
    assert_eq!(Vec::from_iter(left.split_whitespace()), ["0", "sh", "0", "ps"]);
}

#[test]
fn nobody_loses_on_time_because_the_referee_was_suspended() {
    // The answer comes either during the suspension, or just after it.
    for answers_meanwhile in [true, false] {
        let scratch = Scratch::new();
        let referee = Background::start(&scratch, "referee -p1 waits-for-a-file -p2 random -t 2");
        wait_until("it is asked", || scratch.path("asked").exists());
        referee.signal(Signal::STOP);
        if answers_meanwhile {
            scratch.write("go", "");
            wait_until("it has answered", || scratch.path("answered").exists());
        }
        sleep(Duration::from_millis(2200));
        referee.signal(Signal::CONT);
        sleep(Duration::from_millis(50));
        scratch.write("go", "");
        assert_contains(&referee.finish().ok(), "reason=sunk");
    }
}

#[test]
fn too_low_a_limit_on_open_files_is_refused_before_any_game() {
    let scratch = Scratch::new();
    let match_line =
        "referee match -p1 hunter -p2 random -n 16 --set 2 --transcripts seen --logs logs";
    let refused = scratch.shell(&format!("ulimit -n 100; {match_line} -j 8")).assert_status(2);
    assert_contains(&refused.stderr, "the limit is 100; use `-j 3`, or raise it with `ulimit -n");
    assert!(!scratch.path("logs").exists());
    scratch.shell(&format!("ulimit -n 100; {match_line} -j 3")).ok();
    // A soft limit is simply raised.
    scratch.shell(&format!("ulimit -S -n 30; {match_line} -j 8")).ok();
}

#[test]
fn a_slow_reader_of_standard_error_costs_no_bot_its_time() {
    let scratch = Scratch::new();
    let flood = "seq -f %0200g 4500 >&2";
    scratch.script("bot", format!("#!/bin/sh\n{flood}\nexec referee bot hunter\n"));
    let slowly = r#"while [ -n "$(head -c 16384)" ]; do sleep 0.04; done"#;
    scratch.shell(&format!("referee -p1 ./bot -p2 random --startup 1.5 2>&1 >log | {slowly}")).ok();
    assert_contains(&scratch.read("log"), "reason=sunk");
}

#[test]
fn a_game_with_no_time_limit_ends_when_its_reader_has_gone() {
    let scratch = Scratch::new();
    scratch.shell("referee -p1 never-answers -p2 random -t 0 | head -1").ok();
    assert_eq!(running_in(&scratch), [""; 0]);
}
