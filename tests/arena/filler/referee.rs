//! `referee --game filler`: faults, rules, kits, transcripts, the sandbox and tournaments.

use serde_json::Value;

use super::{STRIP, assert_ends_with, board, with_bots};
use crate::support::scripted::lines_starting;
use crate::support::{Scratch, assert_contains, is_installed};

const REFEREE: &str = "referee --game filler -t 0 --startup 0 --seed 1";

/// The moves, faults and end of a game on `map`, without the wording of the faults.
fn outline(scratch: &Scratch, options: &str) -> String {
    let log = scratch.run(&format!("{REFEREE} -f map -p1 ./a -p2 ./b {options}")).ok();
    scratch.write("game.log", &log);
    scratch.run("referee verify game.log").ok();
    let events = lines_starting(&log, &["move", "fault", "out", "end"]);
    let short = |line: &str| line.split(' ').take(3).collect::<Vec<_>>().join(" ");
    events.into_iter().map(short).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_fault_costs_the_place_in_the_game_or_a_try_or_a_random_move() {
    let scratch = with_bots(STRIP, &["0 0 | 1 1", "1 8"]);
    let expected = "fault p1 illegal-move | out p1 | move p2 1,8 | fault p2 exited | out p2 | \
                    end winner=p2 reason=score";
    assert_eq!(outline(&scratch, ""), expected);
    let retried = outline(&scratch, "--on-fault retry");
    assert!(retried.starts_with("fault p1 illegal-move | move p1 1,1 | move p2 1,8"), "{retried}");
    let helped = outline(&scratch, "--on-fault random");
    assert!(helped.starts_with("fault p1 illegal-move | move p1 1,"), "{helped}");
    // Row 1 has nine free cells, and pieces that lie flat never leave it.
    assert_eq!(helped.matches("move p").count(), 9, "{helped}");
}

#[test]
fn any_answer_or_none_will_do_for_a_piece_that_fits_nowhere() {
    let scratch = with_bots("OOOOOXXXXXX", &["I give up", "!exit 1"]);
    assert_eq!(outline(&scratch, ""), "out p1 | out p2 | end winner=none reason=draw");
}

#[test]
fn the_rule_wrap_decides_on_a_negative_column() {
    let scratch = with_bots(STRIP, &["1 0 | 1 -1", "0 0"]);
    assert_contains(&outline(&scratch, ""), "move p1 1,-1");
    assert_contains(&outline(&scratch, "--rule wrap=no"), "out p2 | fault p1 illegal-move");
}

#[test]
fn after_a_single_game_a_bot_has_time_to_finish_up() {
    for command in [REFEREE, "filler_vm -q -t 0"] {
        let scratch = Scratch::new();
        scratch.script("bot", "#!/bin/sh\nreferee bot heat\nsleep 0.1\necho > saved\n");
        scratch.run(&format!("{command} -f edu-map00 -p1 ./bot -p2 random")).ok();
        assert!(scratch.path("saved").exists(), "{command}");
    }
}

#[test]
fn a_transcript_has_just_what_the_original_sends() {
    let scratch = with_bots(STRIP, &["0 0", "0 0"]);
    outline(&scratch, "--transcripts seen");
    let turn = board("Plateau 3 11", ".O.......X.") + "Piece 1 2:\n**\n";
    assert_eq!(scratch.read("seen/game-1.p1.stdin"), format!("$$$ exec p1 : [./a]\n{turn}"));
    assert_eq!(scratch.read("seen/game-1.p1.stdout"), "0 0\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_bot_in_the_sandbox_plays_but_cannot_read_the_referees_files() {
    let scratch = with_bots(STRIP, &[]);
    scratch.write("answer", "1 1\n");
    std::fs::create_dir(scratch.path("bot")).unwrap();
    let answer = scratch.path("answer");
    scratch.script("bot/run", format!("#!/bin/sh\ncat '{}' || echo 1 0\n", answer.display()));
    for (option, played) in [("--no-sandbox", "move p1 1,1"), ("--sandbox", "move p1 1,0")] {
        let line = format!("{REFEREE} -f map -p1 bot/run -p2 random {option}");
        assert_contains(&scratch.run(&line).ok(), played);
    }
}

#[test]
fn a_tournament_rates_the_bots_and_keeps_legal_logs() {
    let scratch = Scratch::new();
    let line = "referee tournament random 'echo 0 0' --game filler --no-sandbox -t 0 -n 4 --seed 1 \
                --logs logs --report report.html --json";
    let results: Value = serde_json::from_str(&scratch.run(line).ok()).unwrap();
    let wins = |rank: usize| {
        let row = &results["standings"][rank];
        (row["name"].as_str(), row["wins"].as_u64())
    };
    assert_eq!([wins(0), wins(1)], [(Some("random"), Some(4)), (Some("echo"), Some(0))]);
    assert_contains(&scratch.shell("referee verify logs/*").ok(), "4 legal games");
    assert_contains(&scratch.read("report.html"), "random");
}

#[test]
fn a_tournament_counts_pairs_as_a_match_does_also_in_shards() {
    let scratch = Scratch::new();
    let json = |line: &str| -> Value {
        serde_json::from_str(&scratch.run(&format!("{line} --json")).ok()).unwrap()
    };
    let options = "--game filler --no-sandbox -t 0 --startup 0 -n 40 --set 5 --seed 1";
    // Twins get the same game from both seats, so each pair is even, and leaves little doubt.
    assert_eq!(json(&format!("referee match -p1 heat -p2 heat {options}"))["pairs"][2], 20);
    let event = format!("referee tournament heat heat {options}");
    let whole = json(&event)["standings"].take();
    // 53.5 if the games are taken one by one. The pairs vary 1 / (1 + 19 / 2) as much.
    assert_eq!(whole[0]["error"], 16.51, "{whole}");
    for index in 1..=2 {
        json(&format!("{event} --shard {index}/2 --db {index}.db"));
    }
    assert_eq!(json("referee merge all.db 1.db 2.db")["standings"], whole);
}

fn try_kit(language: &str, tool: &str) {
    if !is_installed(tool) {
        return;
    }
    let scratch = Scratch::new();
    let printed = scratch.run(&format!("referee new {language} mine --game filler")).ok();
    let line = printed.trim_end();
    let other_seat = line.rsplit(" && ").next().unwrap().replace("-p2", "-pp");
    let other_seat = other_seat.replace("-p1", "-p2").replace("-pp", "-p1");
    for line in [line.to_owned(), format!("{other_seat} -f edu-map00")] {
        let log = scratch.shell(&format!("{line} -t 0 --startup 0 --seed 1")).ok();
        assert!(lines_starting(&log, &["fault"]).is_empty(), "{log}");
        assert!(log.contains("move p1") && log.contains("move p2"), "{log}");
        assert_ends_with(&log, " reason=score\n");
    }
}

#[test]
fn the_python_kit_plays_both_dialects_without_a_fault() {
    try_kit("python", "python3");
}

#[test]
fn the_c_kit_plays_both_dialects_without_a_fault() {
    try_kit("c", "cc");
}

#[test]
fn conqueror_follows_the_rule_on_wrapping_in_the_sandbox_too() {
    // Each side is walled into a strip, where a piece can reach the far end only by wrapping.
    let scratch = super::with_bots("O..#.......\n###########\nX..#.......\n", &[]);
    let sandbox = if cfg!(target_os = "linux") { "--sandbox" } else { "" };
    for (rule, takes_the_far_end) in [("yes", true), ("no", false)] {
        let game =
            format!("-f map --rule wrap={rule} -p1 conqueror -p2 heat -t 0 --seed 1 {sandbox}");
        let log = scratch.run(&format!("referee {game}")).ok();
        assert!(!log.contains("fault"), "{log}");
        assert_eq!(log.matches("move p1").count() > 2, takes_the_far_end, "{log}");
    }
}
