//! What happens around an event is no entry's fault.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::{TOURNAMENT, results, table};
use crate::support::processes::{Background, wait_until};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

/// Runs `first`, and fires in reading order. Before the second game of a set it says which process it is,
/// and waits until there is a file `gate/go`.
fn with_entry(first: &str) -> Scratch {
    let scratch = Scratch::new();
    ["anne", "gate"].iter().for_each(|folder| fs::create_dir(scratch.path(folder)).unwrap());
    let bot = format!(
        r#"#!/bin/sh
        {first}
        while read -r word rest; do case $word in
            hello) echo ready keep;;
            game) [ "$rest" = "2 2" ] && echo $$ $PPID >&2 && until [ -e gate/go ]; do sleep 0.01; done;;
            place) echo random; shot=0;;
            fire) echo "$(echo A B C D E | cut -d' ' -f$((shot / 5 + 1)))$((shot % 5 + 1))"; shot=$((shot + 1));;
        esac; done"#
    );
    scratch.script("anne/bot", bot);
    scratch
}

fn event(options: &str) -> String {
    format!("{TOURNAMENT} anne/bot random -n 4 --set 2 -j 1 --db db --transcripts seen {options}")
}

/// A run that is held up in its second game, and the ids of the bot and of its supervisor.
fn held_up<'a>(scratch: &'a Scratch, line: &str) -> (Background<'a>, [Pid; 2]) {
    let run = Background::start(scratch, line);
    let said = || {
        let file = |seat| fs::read_to_string(scratch.path(&format!("seen/game-2.{seat}.stderr")));
        String::from_iter(["p1", "p2"].into_iter().flat_map(file))
    };
    wait_until("the bot is held up", || said().ends_with('\n'));
    let ids = Vec::from_iter(
        said().split_whitespace().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()),
    );
    (run, ids.try_into().unwrap())
}

#[track_caller]
fn assert_ends_with_no_fault(scratch: &Scratch, line: &str) {
    scratch.write("gate/go", "");
    assert_eq!(table(&results(scratch, line), "games faults"), "4 0, 4 0");
}

#[test]
fn a_shutdown_that_reaches_the_referee_last_leaves_no_fault() {
    for (first, process) in
        [("", 0), ("", 1), ("trap 'exit 0' TERM", 0), ("trap 'echo bye; exit 1' TERM", 0)]
    {
        let (scratch, line) = (with_entry(first), event(""));
        let (run, processes) = held_up(&scratch, &line);
        kill_process(processes[process], Signal::TERM).unwrap();
        sleep(Duration::from_millis(300));
        run.signal(Signal::TERM);
        let stopped = run.finish().assert_status(143);
        assert!(!stopped.stdout.contains("fault:"), "{first}: {}", stopped.stdout);
        assert_ends_with_no_fault(&scratch, &line);
    }
}

#[test]
fn a_bot_that_signals_itself_still_forfeits() {
    let scratch = Scratch::new();
    scratch.script("bot", "#!/bin/sh\necho ready\nkill $$\n");
    let results = results(&scratch, &format!("{TOURNAMENT} ./bot random -n 3"));
    assert_eq!(table(&results, "name wins faults"), "random 3 0, bot 0 3");
}

#[test]
fn a_sandboxed_bot_is_not_blamed_for_the_loss_of_its_supervisor() {
    let (scratch, line) = (with_entry(""), event("--sandbox --allow gate"));
    let (run, [_, supervisor]) = held_up(&scratch, &line);
    kill_process(supervisor, Signal::TERM).unwrap();
    assert_contains(&run.finish().assert_status(1).stderr, "supervisor was killed");
    assert_ends_with_no_fault(&scratch, &line);
}

#[test]
fn an_entry_that_no_longer_starts_stops_the_resumed_event_unless_it_is_to_play_on() {
    let scratch = with_entry(". ./library || exit");
    scratch.write("library", "");
    let (forgetful, line) =
        (event("--sandbox --allow gate"), event("--sandbox --allow gate --allow library"));
    let (run, _) = held_up(&scratch, &line);
    run.signal(Signal::INT);
    run.finish();
    let before = fs::read(scratch.path("db")).unwrap();
    assert_refused(
        &scratch,
        &forgetful,
        &["cannot resume db: bot cannot start", "library", "`--allow`"],
    );
    assert_refused(&scratch, &format!("{forgetful} --play-on ben"), &["no entry has that name"]);
    assert!(fs::read(scratch.path("db")).unwrap() == before);

    scratch.write("copy", before);
    let forfeited = results(&scratch, &format!("{forgetful} --db copy --play-on bot"));
    assert_eq!(table(&forfeited, "name faults"), "random 0, bot 4");
    assert_ends_with_no_fault(&scratch, &line);
}

#[test]
fn an_entry_that_is_edited_stops_the_event_until_that_is_undone() {
    for (sandbox, edit, change) in [
        ("--no-sandbox", "echo >> anne/bot", "anne/bot differs"),
        ("--sandbox --allow gate", "touch anne/openings", "anne/openings is new"),
    ] {
        let (scratch, line) = (with_entry(""), event(sandbox));
        let (run, _) = held_up(&scratch, &line);
        scratch.shell(&format!("cp -R anne kept; {edit}; touch gate/go")).ok();
        let said = run.finish().assert_status(2).stderr;
        assert_contains(&said, &format!("bot's program was changed during the event: {change}"));
        assert_eq!(results(&scratch, "referee standings db")["games"], 0);
        scratch.shell("rm -r anne; mv kept anne").ok();
        assert_ends_with_no_fault(&scratch, &line);
    }
}

#[test]
fn saving_the_same_contents_is_no_edit_and_nor_is_a_bots_own_output() {
    let scratch = with_entry("echo >> \"$1\"");
    scratch.write("anne/memory", "");
    let (run, _) = held_up(&scratch, &event("").replace("anne/bot", "'anne/bot anne/memory'"));
    scratch.write("gate/go", "");
    run.finish().ok();

    let scratch = with_entry("");
    let (run, _) = held_up(&scratch, &event(""));
    scratch.shell("touch anne/bot gate/go").ok();
    run.finish().ok();
}
