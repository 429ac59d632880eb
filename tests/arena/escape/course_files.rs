//! Files and cases by the course's own students. They are not ours to keep, so these tests run
//! where a copy lies beside the repository.

use std::fs;

use serde_json::Value;

use super::events;
use crate::support::scripted::play_in;
use crate::support::{Scratch, external_cases};

#[test]
fn all_but_the_four_invalid_files_are_played() {
    let Some(folder) = external_cases("escape") else { return };
    let (scratch, mut played, mut refused) = (Scratch::new(), 0, Vec::new());
    let files = fs::read_dir(folder.join("egc")).unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "egc")) {
        scratch.write("theirs.egc", fs::read(&file).unwrap());
        let run = scratch.shell(
            "referee -f theirs.egc -p1 random -p2 random -t 0 --seed 1 > log && referee verify log",
        );
        if run.status == Some(0) {
            played += 1;
        } else {
            assert!(run.status == Some(2) && run.stderr.contains(", column "), "{run:?}");
            refused.push(file.file_stem().unwrap().to_string_lossy().into_owned());
        }
    }
    refused.sort();
    let invalid = [
        "BrandonScanlon-HEXOMNINegativeTests",
        "Vkothari28-HEXGAME",
        "slombar-nomoveorfly",
        "slombar-testNoPieceRules",
    ];
    assert_eq!((played, refused), (43, invalid.map(str::to_owned).into()));
}

#[test]
fn every_move_is_judged_as_their_tests_judge_it() {
    let Some(folder) = external_cases("escape") else { return };
    let cases: Vec<Value> =
        serde_json::from_slice(&fs::read(folder.join("cases.json")).unwrap()).unwrap();
    assert_eq!(cases.len(), 141);
    for case in cases {
        let moves: Vec<(i32, i32, i32, i32, bool)> =
            serde_json::from_value(case["moves"].clone()).unwrap();
        let (mut scripts, mut seat) = (["ready".to_owned(), "ready".to_owned()], 0);
        for &(x, y, to_x, to_y, is_legal) in &moves {
            scripts[seat] += &format!(" | {x},{y} {to_x},{to_y}");
            seat ^= usize::from(is_legal);
        }
        let scratch = Scratch::new();
        scratch.write(
            "theirs.egc",
            fs::read(folder.join("egc").join(case["config"].as_str().unwrap())).unwrap(),
        );
        let game = play_in(scratch, "-f theirs.egc --on-fault retry", &[&scripts[0], &scripts[1]]);
        // No move is legal after the end.
        let judged = events(&game.log)
            .into_iter()
            .map(|line| line.starts_with("move"))
            .chain(std::iter::repeat(false));
        let expected: Vec<bool> = moves.iter().map(|made| made.4).collect();
        assert_eq!(Vec::from_iter(judged.take(moves.len())), expected, "{case}\n{}", game.log);
    }
}
