//! Filler: `filler_vm`, `referee --game filler` and the visualizer.

#[cfg(unix)]
mod bad_input;
#[cfg(unix)]
mod filler_vm;
#[cfg(unix)]
mod human;
mod logs;
#[cfg(unix)]
mod original_recordings;
mod pieces;
#[cfg(unix)]
mod referee;
#[cfg(unix)]
mod visualizer;
#[cfg(unix)]
mod walls;

#[cfg(unix)]
use crate::support::{Run, Scratch};

const LOG: &str = include_str!("../formats/version-1-filler.log");

/// So small that every piece is two cells side by side, whatever the seed.
const STRIP: &str = "...........\n.O.......X.\n...........\n";
const EDU_STRIP: &str = "...........\n.@.......$.\n...........\n";

/// Saves its input, and answers each piece with its next line. A line that starts with `!` is run.
const SCRIPTED_BOT: &str = r#"#!/bin/sh
ulimit -c 0
exec 3<"$0.lines" 4>"$0.stdin"
left=0
while IFS= read -r line; do
    printf '%s\n' "$line" >&4
    case $line in
        Plateau*) is_42=yes ;;
        Piece*) set -- ${line%:}; [ "$is_42" ] || shift; left=$2 ;;
        [.*O]*)
            left=$((left - 1))
            [ $left = 0 ] || continue
            IFS= read -r answer <&3 || exit
            case $answer in !*) eval "${answer#!}" ;; *) printf '%s\n' "$answer" ;; esac ;;
    esac
done
"#;

const CRASH: &str = "!kill -SEGV $$";
const STALL: &str = "!exec sleep 600";

/// A folder with a `map`, and bots `./a` and `./b`. In their lines, ` | ` stands for a line end.
#[cfg(unix)]
fn with_bots(map: &str, lines: &[&str]) -> Scratch {
    let scratch = Scratch::with_file("map", map);
    for (name, lines) in ["a", "b"].into_iter().zip(lines) {
        scratch.script(name, SCRIPTED_BOT);
        scratch.write(&format!("{name}.lines"), lines.replace(" | ", "\n") + "\n");
    }
    scratch
}

/// Plays those bots with `filler_vm`, and no time limit unless the `options` set one.
#[cfg(unix)]
fn run_vm(map: &str, lines: &[&str], options: &str) -> (Scratch, Run) {
    let scratch = with_bots(map, lines);
    let players = ["-p1 ./a", "-p2 ./b"][..lines.len()].join(" ");
    let run = scratch.run(&format!("filler_vm -f map -s 5 -t 0 {players} {options}"));
    (scratch, run)
}

/// The output of a 42 game after its five lines of `#`.
#[track_caller]
fn after_banner(output: &str) -> &str {
    let banner: Vec<&str> = output.split_inclusive('\n').take(5).collect();
    let is_in_shape = |line: &&str| line.starts_with('#') && line.ends_with("#\n");
    assert!(banner.len() == 5 && banner.iter().all(is_in_shape), "{output}");
    &output[banner.concat().len()..]
}

/// A board of a strip's size as it is sent, from its middle row.
fn board(title: &str, middle: &str) -> String {
    format!("{title}:\n    01234567890\n000 ...........\n001 {middle}\n002 ...........\n")
}

#[track_caller]
fn assert_ends_with(text: &str, end: &str) {
    assert!(text.ends_with(end), "expected {end:?} at the end of:\n{text}");
}
