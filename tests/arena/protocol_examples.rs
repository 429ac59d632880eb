//! The examples of `protocol.md`.

use crate::support::scripted::{assert_clean_game, lines_starting};
use crate::support::{Scratch, assert_contains, is_installed};

const PAGE: &str = include_str!("../../protocol.md");

/// The fenced blocks in one language.
fn blocks(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_first_bot_and_every_command_run() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::with_file("first.py", blocks("python")[0]);
    let mut stdout = String::new();
    for commands in blocks("sh") {
        let run = scratch.shell(&format!("set -e\n{commands}")).assert_status(0);
        assert!(!run.stderr.contains("fault:") && !run.stderr.contains("error:"), "{run:#?}");
        stdout += &run.stdout;
    }
    assert_contains(&stdout, ") was sunk\n");
    assert_contains(&stdout, "./mybot/bot.c");
    assert_contains(&stdout, &scratch.read("seen/game-1.p1.stdout"));
}

#[test]
fn the_first_bot_is_legal_with_land_salvos_and_three_seats() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::with_file("first.py", blocks("python")[0]);
    let bots = "-p1 'python3 first.py' -p2 random -p3 random";
    let log =
        scratch.run(&format!("referee {bots} -f islands --rule shots=salvo -t 0 --seed 1")).ok();
    assert_clean_game(&scratch, &log);
}

#[test]
fn the_whole_game_is_what_the_referee_sends() {
    let wire = blocks("wire")[0];
    let marked = |mark| -> String {
        wire.split_inclusive('\n').filter_map(|line| line.strip_prefix(mark)).collect()
    };
    let (sent, answers) = (marked("> "), marked("< "));
    // The opponent is rebuilt from what the page shows of it.
    let fleet = &lines_starting(&sent, &["reveal"])[0]["reveal p2 ".len()..];
    let incoming = lines_starting(&sent, &["incoming"]);
    let shots: Vec<_> = incoming.iter().map(|line| line.split(' ').nth(2).unwrap()).collect();
    let options = PAGE.split('`').find(|code| code.starts_with("-s ")).unwrap();

    let scratch = Scratch::new();
    scratch.write("p1.txt", answers);
    scratch.write("p2.txt", format!("ready\n{fleet}\n{}\n", shots.join("\n")));
    let bots = "-p1 'cat p1.txt' -p2 'cat p2.txt'";
    scratch.run(&format!("referee {bots} {options} --transcripts seen")).ok();
    assert_eq!(scratch.read("seen/game-1.p1.stdin"), sent);
}
