//! Entries as they are handed in: folders, archives and source files.

mod cache;
mod commands;
mod events;
mod hidden_referee;
mod languages;
mod packing;
mod refusals;
mod sandbox;

use std::fs;

use serde_json::Value;

use crate::support::{CACHE, Scratch, assert_contains, zip_of};

/// Short games, and no limits, so that a busy machine causes no timeout.
const RULES: &str = "-t 0 --startup 0 -s 5 --fleet 3,2 --seed 1";

/// A bot that starts at once.
const SH: &str = include_str!("../../players/kits/battleship/bot.sh");
const C: &str = include_str!("../../players/kits/battleship/bot.c");

/// Writes each file, and the folders above it.
fn write_all(scratch: &Scratch, files: &[(&str, &str)]) {
    for (path, contents) in files {
        fs::create_dir_all(scratch.path(path).parent().unwrap()).unwrap();
        scratch.write(path, contents);
    }
}

fn with_files(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    write_all(&scratch, files);
    scratch
}

/// The names of the finished builds in the cache.
fn builds(scratch: &Scratch) -> Vec<String> {
    let items = fs::read_dir(scratch.path(CACHE)).into_iter().flatten().flatten();
    let names = items.map(|item| item.file_name().into_string().unwrap());
    names.filter(|name| !name.contains('.')).collect()
}

/// The standings of a tournament in which each entry plays one game.
struct Gauntlet {
    rows: Vec<Value>,
    stderr: String,
}

impl Gauntlet {
    /// `entries` are words for a shell, with any options.
    #[track_caller]
    fn of(scratch: &Scratch, entries: &str) -> Self {
        Self::under(scratch, &format!("referee tournament {RULES}"), entries)
    }

    #[track_caller]
    fn under(scratch: &Scratch, command: &str, entries: &str) -> Self {
        let line = format!("{command} --format gauntlet -n 1 --json random {entries}");
        let run = scratch.shell(&line).assert_status(0);
        let results: Value = serde_json::from_str(&run.stdout).unwrap();
        Self { rows: results["standings"].as_array().unwrap().clone(), stderr: run.stderr }
    }

    #[track_caller]
    fn row(&self, name: &str) -> &Value {
        let row = self.rows.iter().find(|row| row["name"] == name);
        row.unwrap_or_else(|| panic!("no {name} in {:#?}", self.rows))
    }

    #[track_caller]
    fn assert_play(&self, names: &[&str]) {
        for row in names.iter().map(|name| self.row(name)) {
            assert!(row["withdrawn"].is_null() && row["faults"] == 0, "{row:#}\n{}", self.stderr);
        }
    }

    #[track_caller]
    fn assert_withdrawn(&self, name: &str, parts: &[&str]) {
        let reason = self.row(name)["withdrawn"].as_str();
        let reason = reason.unwrap_or_else(|| panic!("{name} plays"));
        parts.iter().for_each(|part| assert_contains(reason, part));
    }
}
