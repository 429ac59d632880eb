//! Against recordings of the original programs, which are not ours to publish. These tests run
//! where a copy lies beside the repository.

use std::fs;
use std::path::{Path, PathBuf};

use arena_games::filler::{InputParser, Map, PieceGenerator};

use super::{CRASH, STALL, after_banner, run_vm};
use crate::support::{Scratch, assert_contains, external_cases};

/// The path of each recorded game, without its extension.
fn games() -> Vec<PathBuf> {
    let Some(folder) = external_cases("filler") else { return Vec::new() };
    let files = fs::read_dir(folder).unwrap();
    let outputs = files.map(|file| file.unwrap().path());
    let outputs = outputs.filter(|path| path.extension().is_some_and(|end| end == "stdout"));
    let games: Vec<_> = outputs.map(|path| path.with_extension("")).collect();
    assert!(!games.is_empty());
    games
}

fn read(game: &Path, extension: &str) -> Option<String> {
    fs::read_to_string(game.with_extension(extension)).ok()
}

/// The first board of an output, as a map.
fn map_of(output: &str) -> String {
    let rows = output.lines().skip_while(|line| !line.starts_with("000 "));
    rows.take_while(|line| line.starts_with('0')).map(|line| format!("{}\n", &line[4..])).collect()
}

/// A seed that generates the pieces of an output.
fn seed_for(map: &str, output: &str) -> u64 {
    let (map, mut parser) = (Map::read(map.as_bytes()).unwrap(), InputParser::default());
    let piece = |line| parser.read_line(line).unwrap().map(|turn| turn.piece.clone());
    let pieces: Vec<_> = output.lines().filter_map(piece).collect();
    let generates_them = |&seed: &u64| {
        let mut generator = PieceGenerator::new(&map, seed);
        pieces.iter().all(|piece| generator.generate() == *piece)
    };
    (0..10_000_000).find(generates_them).expect("no seed deals these pieces")
}

/// What the bot with this letter answered, in the order of the output.
fn answers(output: &str, letter: char) -> Vec<String> {
    let answer = |line: &str| {
        let at_42 = line.strip_prefix(&format!("<got ({letter}): ["));
        let at_42 = at_42.map(|fields| fields.replace([',', ']'], ""));
        at_42.or(line.strip_prefix(&format!("-> Answer ({letter}): ")).map(str::to_owned))
    };
    output.lines().filter_map(answer).filter(|answer| !answer.is_empty()).collect()
}

/// A map, the bots' lines and a seed, that play the game again.
fn reconstruct(game: &Path, name: &str) -> (String, Vec<String>, u64) {
    let verbose = read(&game.with_file_name(name.trim_end_matches("_q")), "stdout");
    let Some(verbose) = verbose else {
        // Only the scores are known, so each side starts with that many cells.
        assert_eq!(name, "edu_full_q");
        return ("@".repeat(78) + &"$".repeat(54), vec!["0 0".to_owned(); 2], 7);
    };
    let letters = if name.starts_with("42") { ['O', 'X'] } else { ['@', '$'] };
    let mut lines = letters.map(|letter| answers(&verbose, letter));
    let failures = [("garbage", "hello"), ("segfault", CRASH), ("timeout", STALL)];
    let failure = failures.into_iter().find(|(word, _)| name.ends_with(word));
    lines[0].extend(failure.map(|(_, line)| line.to_owned()));
    let lines = lines.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join(" | "));
    let map = map_of(&verbose);
    let seed = seed_for(&map, &verbose);
    (map, lines.collect(), seed)
}

fn play_again(game: &Path) {
    let name = game.file_name().unwrap().to_str().unwrap();
    let (map, lines, seed) = reconstruct(game, name);
    let quiet = if name.ends_with("_q") { "-q" } else { "" };
    let time = if name.ends_with("timeout") { 2 } else { 0 };
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    let (scratch, run) = run_vm(&map, &lines, &format!("-s {seed} -t {time} {quiet}"));
    let recorded = |extension| {
        let text = read(game, extension)?.replace("./scr", "./a");
        let text = text.replace("seed = 7\n", &format!("seed = {seed}\n"));
        Some(text.replace("seed: 7\n", &format!("seed: {seed}\n")))
    };

    let expected = recorded("stdout").unwrap();
    match name.starts_with("42") {
        true => assert_eq!(after_banner(&run.stdout), after_banner(&expected), "{name}"),
        false => assert_eq!(run.stdout, expected, "{name}"),
    }
    assert_eq!(run.stderr, recorded("stderr").unwrap_or_default(), "{name}");
    for (ours, theirs) in [("a.stdin", "p1.stdin"), ("b.stdin", "p2.stdin")] {
        recorded(theirs).inspect(|sent| assert_eq!(&scratch.read(ours), sent, "{name}"));
    }
    if let Some(trace) = recorded("trace") {
        let scores = trace.lines().last().and_then(|line| line.split_once("AGAINST"));
        let is_tie = scores.is_some_and(|(first, second)| first == second);
        let trace = if is_tie { trace.replace("./b won", "nobody won") } else { trace };
        assert_eq!(scratch.read("filler.trace"), trace, "{name}");
    }
}

#[test]
fn every_recorded_game_is_played_again_byte_for_byte() {
    // Side by side, as some wait for a time-out.
    std::thread::scope(|scope| {
        for game in games() {
            scope.spawn(move || play_again(&game));
        }
    });
}

#[test]
fn the_visualizer_reads_every_recorded_game_to_the_same_scores() {
    let scratch = Scratch::new();
    for game in games() {
        let output = read(&game, "stdout").unwrap();
        scratch.write("game", &output);
        let run = scratch.run("visualizer game --json");
        if !output.contains("Piece") {
            assert_contains(&run.assert_status(2).stderr, "without -q");
            continue;
        }
        let end: serde_json::Value = serde_json::from_str(&run.ok()).unwrap();
        let told = output.lines().filter(|line| line.starts_with("== ") || line.contains(" (  "));
        let told: Vec<&str> = told.filter_map(|line| line.rsplit(' ').next()).collect();
        if told.is_empty() {
            assert_eq!(end["result"]["reason"], "stopped", "{game:?}");
        } else {
            let players = end["players"].as_array().unwrap().iter();
            let scores: Vec<String> = players.map(|player| player["score"].to_string()).collect();
            assert_eq!(scores, told, "{game:?}");
        }
    }
}
