//! `referee league`.

mod durability;
mod finals;
mod pages;
mod playing;
mod refusals;
mod versions;

use serde_json::Value;

use crate::support::Scratch;

/// Short games, and no limits, so that a busy machine causes no timeout.
pub const RULES: &str =
    "-t 0 --startup 0 -s 3 --fleet 2 --set 10 --seed 1 --baselines random,hunter";

/// A bot for that board, which fires at the cells in order. It runs `each_game` as it places.
pub fn bot(each_game: &str) -> String {
    format!(
        r#"game=0
while read -r word _; do
    case $word in
    hello) echo ready keep brief ;;
    place) game=$((game + 1)); set -- A1 A2 A3 B1 B2 B3 C1 C2 C3; {each_game}; echo random ;;
    fire) echo "$1"; shift ;;
    esac
done
"#
    )
}

/// A folder with the league `term`, in which each of the `names` plays.
pub fn league_of(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.run(&format!("referee league init term {RULES}")).ok();
    names.iter().for_each(|name| scratch.write(&format!("{name}.sh"), bot(&format!(": {name}"))));
    if !names.is_empty() {
        scratch.run(&format!("referee league add term {}.sh", names.join(".sh "))).ok();
    }
    scratch
}

#[track_caller]
pub fn show(scratch: &Scratch, words: &str) -> Value {
    serde_json::from_str(&scratch.run(&format!("referee league show {words} --json")).ok()).unwrap()
}

#[track_caller]
pub fn games(scratch: &Scratch) -> u64 {
    show(scratch, "term")["games"].as_u64().unwrap()
}

pub fn rows(results: &Value) -> impl Iterator<Item = &Value> {
    results["standings"].as_array().unwrap().iter()
}

#[track_caller]
fn row<'a>(results: &'a Value, name: &str, version: u64) -> &'a Value {
    rows(results).find(|row| row["name"] == name && row["version"] == version).unwrap()
}

/// The versions that are no baselines, in order, as `ann 1 retired, ann 2 playing`.
pub fn statuses(results: &Value) -> String {
    let entries = rows(results).filter(|row| row["baseline"] == false);
    let words = |row: &Value| format!("{} {} {}", row["name"], row["version"], row["status"]);
    let mut statuses = Vec::from_iter(entries.map(words));
    statuses.sort();
    statuses.join(", ").replace('"', "")
}

/// Every file in a `folder`, with its checksum.
fn contents(scratch: &Scratch, folder: &str) -> String {
    scratch.shell(&format!("find {folder} -type f -exec cksum {{}} + | sort")).ok()
}
