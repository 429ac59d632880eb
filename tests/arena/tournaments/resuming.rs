//! Tournaments that are stopped and resumed.

use rustix::process::Signal;
use serde_json::Value;

use super::{TOURNAMENT, results};
use crate::support::processes::{Background, wait_until};
use crate::support::scripted::assert_refused;
use crate::support::terminal::Terminal;
use crate::support::{Scratch, assert_contains, is_installed};

/// Plays as hunter. From its fifth start on, it first waits for a file called `go`.
const GATED: &str = "#!/bin/sh
echo >> starts
[ $(wc -c < starts) -lt 5 ] || until [ -e go ]; do sleep 0.01; done
exec referee bot hunter
";

fn event(format: &str) -> String {
    format!("{TOURNAMENT} ./gated random parity density -n 6 --set 3 --format {format}")
}

/// A run that has stored some games, and cannot end until there is a file called `go`.
fn blocked_run<'a>(scratch: &'a Scratch, line: &str) -> Background<'a> {
    scratch.script("gated", GATED);
    scratch.write("starts", "\n");
    let run = Background::start(scratch, line);
    wait_until("games are stored", || {
        let standings = scratch.run("referee standings db --json").stdout;
        serde_json::from_str::<Value>(&standings).is_ok_and(|so_far| so_far["games"] != 0)
    });
    run
}

#[test]
fn after_any_signal_the_same_command_ends_as_an_unbroken_run() {
    for (format, signal, status) in [
        ("round-robin", Signal::INT, Some(130)),
        ("round-robin", Signal::KILL, None),
        ("swiss", Signal::KILL, None),
        ("gauntlet", Signal::TERM, Some(143)),
    ] {
        let scratch = Scratch::new();
        let line = format!("{} --db db --logs logs -j 2", event(format));
        let run = blocked_run(&scratch, &line);
        run.signal(signal);
        assert_eq!(run.finish().status, status);
        assert_eq!(results(&scratch, "referee standings db")["finished"], false);

        scratch.write("go", "");
        let unbroken = results(&scratch, &format!("{} --logs unbroken", event(format)));
        assert_eq!(results(&scratch, &line), unbroken);
        scratch.run("diff -r logs unbroken").ok();
    }
}

#[test]
fn a_running_event_can_be_read_but_not_run_a_second_time() {
    let scratch = Scratch::new();
    let line = format!("{} --db db", event("round-robin"));
    let run = blocked_run(&scratch, &line);
    assert_contains(&scratch.run("referee standings db").ok(), "unfinished: ");
    assert_refused(&scratch, &line, &["another run has db open"]);
    scratch.run("ln -s db alias").ok();
    assert_refused(&scratch, &format!("{line} --db alias"), &["another run has alias open"]);
    scratch.write("go", "");
    assert_eq!(run.finish().ok(), scratch.run("referee standings db").ok());
    assert!(!scratch.path("db-lock").exists());
}

#[test]
fn after_a_write_has_failed_the_same_command_ends_as_an_unbroken_run() {
    // A limit on the size of files, in blocks of 512 bytes, stands for a full disk.
    for (options, blocks, file) in
        [("-s 10 -n 2", 120, "db"), ("-n 300 --set 300 --logs logs", 200, ".log")]
    {
        let scratch = Scratch::new();
        let entries = if file == "db" { "random ".repeat(6) } else { "random hunter".to_owned() };
        let line = format!("{TOURNAMENT} {entries} {options}");
        let full = scratch.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; {line} --db db"));
        let stderr = full.assert_status(1).stderr;
        assert_contains(&stderr, "the same command goes on");
        assert_contains(&stderr, &format!("{file}: "));
        assert_eq!(results(&scratch, "referee standings db")["finished"], false);
        assert_eq!(results(&scratch, &format!("{line} --db db")), results(&Scratch::new(), &line));
    }
}

#[test]
fn a_finished_event_is_shown_again_with_its_own_seed_and_no_bot_is_started() {
    let scratch = Scratch::new();
    scratch.script("gated", GATED);
    let line = "referee tournament --no-sandbox ./gated random -n 2 --db db";
    let (first, starts) = (results(&scratch, line), scratch.read("starts"));
    assert_eq!(results(&scratch, line), first);
    assert_eq!(scratch.read("starts"), starts);
}

#[test]
fn the_time_left_after_resuming_goes_by_the_games_of_this_run() {
    if !is_installed("tmux") {
        return;
    }
    let scratch = Scratch::new();
    // It plays one set at full speed and waits. Once there is a file `slow`, it sleeps at each line.
    let bot = "#!/bin/sh
        [ -e slow ] && { while read -r line; do sleep 0.02; echo \"$line\"; done | referee bot hunter; exit; }
        echo >> starts
        [ $(wc -c < starts) -lt 3 ] || exec sleep 600
        exec referee bot hunter\n";
    scratch.script("bot", bot);
    let line = format!("{TOURNAMENT} ./bot random -n 9000 --set 500 -j 1 --db db");
    let run = Background::start(&scratch, &line);
    wait_until("a set is stored", || {
        scratch.run("referee standings db").stdout.contains("500 of 9000")
    });
    run.signal(Signal::INT);
    run.finish();

    scratch.write("slow", "");
    let terminal = Terminal::running(scratch, &line);
    let mut screen = String::new();
    wait_until("another game is played", || {
        screen = terminal.wait_for(&["/9000 games", " left"]);
        !screen.contains("500/9000")
    });
    // The sleeps alone add up to many minutes, however fast the machine is.
    assert!(!screen.contains("s left"), "{screen}");
}
