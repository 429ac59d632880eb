//! Matches that are stopped: their logs, their progress, and `--db`.

use rustix::process::Signal;
use serde_json::Value;

use crate::support::processes::{Background, wait_until};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

const MATCH: &str = "referee match -t 0 -s 5 --fleet 3,2 -p1 ./gated -p2 random";

/// Plays as hunter, but forfeits the second game of each set. Its game with this number is held up
/// until there is a file called `go`.
fn gated(game: u32) -> Scratch {
    let scratch = Scratch::new();
    let gate = format!("[ $(wc -c < games) -lt {game} ] || until [ -e go ]; do sleep 0.01; done");
    let filter = format!(
        r#"while read -r line; do
            case $line in game\ *) echo >> games; {gate};; esac
            case $line in game\ 2\ *) echo A0 >&3; while read -r line && [ "${{line%% *}}" != end ]; do :; done; continue;; esac
            echo "$line"
        done"#
    );
    scratch.script("gated", format!("#!/bin/sh\nexec 3>&1\n{filter} | referee bot hunter\n"));
    scratch
}

fn result(scratch: &Scratch, line: &str) -> Value {
    let mut result: Value =
        serde_json::from_str(&scratch.run(&format!("{line} --json")).ok()).unwrap();
    result["seconds"].take();
    result
}

fn await_game(scratch: &Scratch, game: u64) {
    wait_until("it is held up", || {
        scratch.path("games").metadata().is_ok_and(|file| file.len() >= game)
    });
}

#[test]
fn a_killed_match_has_logged_every_game_that_ended() {
    let scratch = gated(4);
    let run = Background::start(&scratch, &format!("{MATCH} -j 1 --logs logs"));
    await_game(&scratch, 4);
    run.signal(Signal::KILL);
    run.finish();
    assert_eq!(scratch.run("referee verify logs").ok(), "logs: 3 legal games\n");
}

#[test]
fn after_any_signal_the_same_command_ends_as_an_unbroken_match() {
    for (signal, length) in [(Signal::KILL, "--sprt -300,300"), (Signal::TERM, "-n 23")] {
        let (scratch, options) = (gated(13), format!("{MATCH} {length} --set 5 -j 1"));
        let line = format!("{options} --db db --logs logs");
        let run = Background::start(&scratch, &line);
        await_game(&scratch, 13);
        wait_until("two sets are stored", || {
            scratch.run("referee standings db").stdout.contains(" 10 of ")
        });
        run.signal(signal);
        run.finish();

        scratch.write("go", "");
        assert_refused(
            &scratch,
            &format!("{options} --db db --logs go"),
            &["only 0 of the 10 games"],
        );
        scratch.run(&format!("{options} --logs other")).ok();
        assert_refused(
            &scratch,
            &format!("{options} --db db --logs other"),
            &["not those that are stored"],
        );
        let resumed = result(&scratch, &line);
        let seed = resumed["seed"].as_str().unwrap();
        assert_eq!(resumed, result(&scratch, &format!("{options} --seed {seed} --logs unbroken")));
        assert_eq!(scratch.read("logs"), scratch.read("unbroken"));

        let games = scratch.read("games");
        assert_eq!(result(&scratch, &line), resumed);
        assert_contains(&scratch.run(&line).ok(), "illegal-placement, ");
        assert_eq!(
            (scratch.read("games"), scratch.read("logs")),
            (games, scratch.read("unbroken"))
        );
    }
}

#[test]
fn a_database_takes_only_its_own_match_and_none_is_begun_for_a_broken_bot() {
    let scratch = Scratch::new();
    assert_refused(&scratch, "referee match -p1 false -p2 random --db db", &["false cannot start"]);
    let line = "referee match -p1 hunter -p2 random -n 2 --db db";
    scratch.run(line).ok();
    for (other, difference) in [
        ("--sprt 0,10", "`match --sprt 0,10`"),
        ("--budget 5", "`budget 5 s`"),
        ("--seed 1", "`--seed 1`"),
    ] {
        assert_refused(&scratch, &format!("{line} {other}"), &["cannot resume db", difference]);
    }
    assert_refused(&scratch, &format!("{line} --logs db"), &["it would be lost"]);
    assert_refused(
        &scratch,
        "referee tournament --no-sandbox hunter random -n 2 --db db",
        &["`match`"],
    );
}

#[test]
fn a_bot_that_stops_the_match_by_no_longer_starting_has_no_forfeit_stored() {
    let scratch = Scratch::new();
    // Its first start is the trial before play.
    scratch.script(
        "bot",
        "#!/bin/sh\necho >> starts\n[ $(wc -c < starts) -le 3 ] && exec referee bot hunter\n",
    );
    scratch.run("referee match -p1 ./bot -p2 random --set 2 -j 1 --db db").assert_status(2);
    assert_contains(&scratch.run("referee standings db").ok(), "unfinished: 4 of 1000 games");
}

#[test]
fn an_unfinished_match_in_a_version_1_database_goes_on() {
    let scratch = Scratch::with_file("db", include_bytes!("../formats/version-1-match.db"));
    scratch.write("anne.txt", "ready\nA1\nA1\nA2\n");
    scratch.write("ben.txt", "ready\nrandom\nA2\nA2\n");
    let line = "referee match -p1 'cat anne.txt' -p2 'cat ben.txt' -s 1x2 --fleet 1 -n 8 --set 2";
    assert_contains(&scratch.run("referee standings db").ok(), "unfinished: 4 of 8 games");
    assert_eq!(
        result(&scratch, &format!("{line} --db db")),
        result(&scratch, &format!("{line} --seed 7"))
    );
}

#[test]
fn a_match_with_no_terminal_shows_its_progress_and_tells_of_a_bot_that_was_rewritten() {
    let scratch = gated(2);
    let run = Background::start(&scratch, &format!("{MATCH} -n 3"));
    await_game(&scratch, 2);
    scratch.shell("touch gated; sleep 5; touch go").ok();
    let said = run.finish().assert_status(0).stderr;
    assert_contains(&said, "2 of 3 games; gated ");
    assert_contains(&said, "gated's file was written during the run");
}
