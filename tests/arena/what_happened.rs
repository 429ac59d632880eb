//! What a result shows is what happened: its games, its transcripts, and which bot is which.

use std::fs;

use crate::support::{CACHE, Scratch, assert_contains};

/// It wins the first three games of a process as p1, and then misses on purpose. Its note has its
/// process's id, which no second run would have.
const TIRES: &str = r##"#!/bin/sh
while read -r word number _; do
    case $word in
    hello) echo ready keep ;;
    game) games=$((games + 1)) shots=0 ;;
    place) echo A1 ;;
    fire)
        shots=$((shots + 1))
        echo "# game $games of process $$"
        [ "$games" = 7 ] && exit 3
        if [ "$games" -le 3 ]; then echo "A$shots"; else echo "A$((4 - shots))"; fi ;;
    esac
done
"##;

const MATCH: &str = "referee match -p1 ./tires -p2 'cat steady' -s 1x3 --fleet 1 --seed 1";

fn tiring() -> Scratch {
    let scratch = Scratch::with_file("steady", "ready\nA1\nA2\nA1\n");
    scratch.script("tires", TIRES);
    scratch
}

/// The first command after `label`.
fn command_after<'a>(text: &'a str, label: &str) -> &'a str {
    let rest = text.split_once(label).unwrap().1;
    rest[rest.find("visualizer").unwrap()..].lines().next().unwrap()
}

#[test]
fn the_command_shows_the_very_game_that_a_bot_with_a_memory_lost() {
    let scratch = tiring();
    for logs in ["", "--logs 'all games'", "--logs=-x", "--logs /dev/null"] {
        let text = scratch.run(&format!("{MATCH} -n 7 {logs}")).ok();
        let loss = scratch.run(command_after(&text, "To watch tires lose game 4:")).ok();
        assert_contains(&loss, "tires (p2) was sunk");
        let crash = scratch.run(command_after(&text, "exited, 1 time, first in game 7")).ok();
        assert_contains(&crash, "# game 7 of process");
    }
}

#[test]
fn a_match_that_goes_on_still_shows_the_faults_of_its_earlier_runs() {
    let scratch = tiring();
    let line = format!("{MATCH} -n 7 --db db");
    let first = scratch.run(&line).ok();
    fs::remove_dir_all(scratch.path(CACHE)).unwrap();
    let again = scratch.run(&line).ok();
    assert_eq!(command_after(&again, "fault:"), command_after(&first, "fault:"));
    assert_contains(&scratch.run(command_after(&again, "fault:")).ok(), "# game 7 of process");
}

#[test]
fn old_saved_games_are_deleted_and_a_cache_that_cannot_be_written_costs_no_result() {
    let scratch = tiring();
    let folder = scratch.path(CACHE).join("saved-games");
    fs::create_dir_all(&folder).unwrap();
    for number in 0..200 {
        let old = fs::File::create(folder.join(format!("{number}.log"))).unwrap();
        old.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let text = scratch.run(&format!("{MATCH} -n 4")).ok();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 200);
    scratch.run(command_after(&text, "To watch steady")).ok();
    let text = scratch.shell(&format!("REFEREE_CACHE=steady {MATCH} -n 4")).ok();
    assert_contains(
        &text,
        "(it cannot be saved in steady/saved-games: not a directory; set REFEREE_CACHE",
    );
}

#[test]
fn the_input_of_a_whole_process_gives_the_same_moves_again() {
    let scratch = tiring();
    scratch.run(&format!("{MATCH} -n 9 --set 5 --transcripts seen")).ok();
    let moves = |text: String| {
        Vec::from_iter(text.lines().filter(|it| !it.starts_with('#')).map(str::to_owned))
    };
    let is_repeated = |stem: &str| {
        let again = scratch.shell(&format!("./tires < seen/{stem}.stdin")).ok();
        moves(again) == moves(scratch.read(&format!("seen/{stem}.stdout")))
    };
    assert!(!is_repeated("game-5.p1"));
    assert!(is_repeated("process-1.p1.tires") && is_repeated("process-6.p2.tires"));
    assert_eq!(scratch.read("seen/process-1.p1.tires.stdin").matches("\nend ").count(), 5);
    assert_eq!(scratch.read("seen/process-2.p1.steady.stdout"), scratch.read("steady"));
}

#[test]
fn bots_that_only_a_number_tells_apart_are_shown_with_their_commands() {
    let scratch = Scratch::new();
    for version in ["v1", "v2"] {
        fs::create_dir(scratch.path(version)).unwrap();
        scratch.script(&format!("{version}/bot"), "#!/bin/sh\nexec referee bot hunter\n");
    }
    for line in [
        "-p1 v1/bot -p2 v2/bot",
        "match -p1 v1/bot -p2 v2/bot -n 1",
        "bench v1/bot hunter v2/bot -n 1",
        "tournament v1/bot v2/bot hunter -n 1 --no-sandbox --report page.html",
    ] {
        let run = scratch.run(&format!("referee {line} -s 3")).assert_status(0);
        assert_contains(&(run.stdout + &run.stderr), "bot   is v1/bot\nbot-2 is v2/bot\n\n");
    }
    assert_contains(&scratch.read("page.html"), "<bdi>bot-2</bdi> is <code>v2/bot</code>");
    for bots in ["-p1 v1/bot -p2 v1/bot", "-p1 v1/bot -p2 v2/bot --names old,new"] {
        let text = scratch.run(&format!("referee match {bots} -s 3 -n 1")).ok();
        assert!(!text.contains("is v1/bot"), "{text}");
    }
}
