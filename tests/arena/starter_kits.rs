//! Each starter kit, from `referee new` to the end of real games.

use crate::support::scripted::{assert_clean_game, assert_refused};
use crate::support::{Scratch, assert_contains, is_installed};

/// Between them: land, bent ships, many shots, every `announce` rule, four seats and wide rows.
const GAMES: [&str; 3] = [
    "-f islands --rule shots=salvo --rule announce=none -p3 random",
    "-f sheep7 --rule again=yes --rule announce=hit --rule touching=no -p3 parity -p4 random",
    "-s 26 --rule shots=200 --rule announce=cells",
];

fn try_kit(language: &str, tool: &str, file: &str) {
    if !is_installed(tool) {
        return;
    }
    let scratch = Scratch::new();
    let printed = scratch.run(&format!("referee new {language} \"Ann's bot\"")).ok();
    assert_eq!(printed.lines().count(), 1, "{printed}");
    let source = scratch.read(&format!("Ann's bot/{file}"));
    assert_contains(&source, "EDIT 1");
    assert_contains(&source, "EDIT 2");

    // No limits, so that a busy machine causes no timeout.
    let line = format!("{} -t 0 --startup 0 --seed 1", printed.trim_end());
    assert_clean_game(&scratch, &scratch.shell(&format!("{line} --transcripts seen")).ok());
    assert!(scratch.read("seen/game-1.p1.stdout").starts_with("ready keep\n"));
    let without_the_build = line.rsplit(" && ").next().unwrap();
    for options in GAMES {
        assert_clean_game(&scratch, &scratch.shell(&format!("{without_the_build} {options}")).ok());
    }
}

#[test]
fn the_python_kit_plays_legally() {
    try_kit("python", "python3", "bot.py");
}

#[test]
fn the_javascript_kit_plays_legally() {
    try_kit("javascript", "node", "bot.js");
}

#[test]
fn the_c_kit_plays_legally() {
    try_kit("c", "cc", "bot.c");
}

#[test]
fn the_rust_kit_plays_legally() {
    try_kit("rust", "rustc", "bot.rs");
}

#[test]
fn the_java_kit_plays_legally() {
    try_kit("java", "java", "Bot.java");
}

#[test]
fn the_go_kit_plays_legally() {
    try_kit("go", "go", "bot.go");
}

#[test]
fn the_sh_kit_plays_legally() {
    try_kit("sh", "sh", "bot.sh");
}

#[test]
fn a_kit_never_overwrites_a_bot() {
    let scratch = Scratch::with_file("bot.py", "a week's work");
    assert_refused(&scratch, "referee new python .", &["there already", "another folder"]);
    assert_eq!(scratch.read("bot.py"), "a week's work");
}
