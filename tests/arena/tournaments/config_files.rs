//! Tournament files.

use std::fs;

use super::{results, table};
use crate::support::Scratch;
use crate::support::scripted::{assert_refused, utf16};

/// As the first release read it. Add samples, and never edit one.
const SAMPLE: &str = include_str!("../../formats/version-1.toml");

const TWO_BOTS: &str = "[bots.anne]\ncommand = \"random\"\n[bots.ben]\ncommand = \"hunter\"\n";

/// The sample in the folder `class`, with the one program that it finds.
fn class() -> Scratch {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("class/entries/stork")).unwrap();
    scratch.write("class/entries/stork/bot.sh", "echo ready\n");
    scratch.write("class/event.toml", SAMPLE);
    scratch
}

#[test]
fn a_version_1_file_is_read_whole_with_its_paths_from_its_own_folder() {
    let scratch = class();
    let results = results(&scratch, "referee tournament class/event.toml");
    assert_eq!(results["seed"], u64::MAX.to_string());
    assert_eq!(table(&results, "games faults"), "8 0, 4 0, 4 4, 0 0");
    let log = scratch.read("class/logs/0001-heron-vs-Zoë_s_egret-games-3-4.log");
    assert!(log.contains("\nsize 5 6\n") && log.contains("\nrule again yes\n"), "{log}");
}

#[test]
fn an_event_is_resumed_from_any_folder() {
    let scratch = class();
    let begun = scratch.run("referee tournament class/event.toml --db db").ok();
    let resumed = scratch.shell("cd class && referee tournament event.toml --db ../db").ok();
    assert_eq!(resumed, begun);
}

#[test]
fn the_command_line_wins_and_its_paths_are_from_where_it_is_typed() {
    let scratch = class();
    let options = "--seed 2 -n 1 --rule again=no --logs here";
    let results = results(&scratch, &format!("referee tournament class/event.toml {options}"));
    assert_eq!((&results["seed"], &results["games"]), (&"2".into(), &2.into()));
    assert!(!scratch.shell("cat here/*").ok().contains("again yes"));
    assert!(!scratch.path("class/logs").exists());
}

#[test]
fn a_file_saved_on_windows_is_the_same_event() {
    let scratch = class();
    let line = "referee tournament class/event.toml";
    let expected = results(&scratch, line);
    let backslashed =
        SAMPLE.replace("\"entries/stork\"", r"'entries\stork'").replace("swiss", "Swiss");
    let marked = format!("\u{feff}{}", backslashed.replace('\n', "\r\n"));
    for saved in [marked.into_bytes(), utf16(SAMPLE, u16::to_le_bytes)] {
        scratch.write("class/event.toml", saved);
        fs::remove_dir_all(scratch.path("class/logs")).unwrap();
        assert_eq!(results(&scratch, line), expected);
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_and_its_fix() {
    let scratch = Scratch::new();
    for (above, below, line, advice) in [
        ("gmaes = 4", "", 2, "did you mean `games`?"),
        ("format = \"swis\"", "", 2, "swiss"),
        ("games = 0", "", 2, "a whole number from 1"),
        ("json = \"yes\"", "", 2, "`true` or `false`"),
        ("format = “swiss”", "", 2, "plain quotes"),
        ("logs = \"C:\\Users\"", "", 2, "write `/` in paths"),
        ("logs = \"out\\new\"", "", 2, "write `/` in paths"),
        ("", "dir = \"entries\\tern\"", 7, "write `/` in paths"),
        ("names = [\"a\"]", "", 2, "write each bot as"),
        ("report = true", "", 2, "a path in quotes"),
        ("games =\u{a0}4", "", 2, "no-break space"),
        ("", "[bots.cora]\ncommand = \"sh\u{a0}bot.sh\"", 8, "no-break space"),
        ("", "comand = \"parity\"", 7, "did you mean `command`?"),
        ("", "games = 4", 7, "put it above the first bot"),
        ("", "dir = 4", 7, "text in quotes"),
        ("", "[bots.cora]", 7, "command = "),
        ("", "[bots.anne]", 7, "duplicate"),
        ("", "[bot.cora]", 7, "did you mean `bots`?"),
    ] {
        scratch.write("event.toml", format!("# Term 1\n{above}\n{TWO_BOTS}{below}\n"));
        let parts = ["event.toml", &format!("line {line}"), advice];
        assert_refused(&scratch, "referee tournament event.toml", &parts);
    }
}

#[test]
fn a_file_stands_alone_and_must_have_bots() {
    let scratch = Scratch::new();
    scratch.write("event.toml", TWO_BOTS);
    scratch.write("empty.toml", "");
    for (words, problem) in [
        ("event.toml random", "either one tournament file or the bots"),
        ("event.toml --names a,b", "leave out --names"),
        ("empty.toml", "it has no bots"),
        ("absent.toml", "absent.toml"),
    ] {
        assert_refused(&scratch, &format!("referee tournament {words}"), &[problem]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn entries_are_sandboxed_in_their_own_folders_unless_that_is_turned_off() {
    let scratch = Scratch::new();
    let mut file = "games = 2\ntime = 0\nstartup = 0\n[bots]\nfair = \"random\"\n".to_owned();
    for (name, needs) in [("anne", "notes"), ("ben", "../anne/notes")] {
        fs::create_dir(scratch.path(name)).unwrap();
        scratch.write(&format!("{name}/bot.sh"), format!("cat {needs} && echo ready\n"));
        file += &format!("{name} = {{ command = \"sh bot.sh\", dir = \"{name}\" }}\n");
    }
    scratch.write("anne/notes", "");
    scratch.write("event.toml", file);
    let withdrawals = |option| {
        let text = scratch.run(&format!("referee tournament event.toml {option}")).ok();
        ["anne", "ben"].map(|name| text.contains(&format!("withdrawn: {name}")))
    };
    assert_eq!(withdrawals(""), [false, true]);
    assert_eq!(withdrawals("--no-sandbox"), [false, false]);
    assert_refused(&scratch, "referee tournament event.toml --db anne/db", &["anne/db"]);
}
