//! Where bots and results may lie.

use std::os::unix::fs::symlink;

use super::{REFEREE, shell_bot, with_folders};
use crate::support::scripted::{assert_clean_game, assert_refused};
use crate::support::{Scratch, assert_contains};

const MATCH: &str = "referee match -n 2 -t 0 --startup 0 --sandbox -p1 ann/bot -p2 hunter";

/// What `bot` can read of `files` when it plays with these options, and all that is said.
fn readable(scratch: &Scratch, bot: &str, options: &str, files: &str) -> (String, String) {
    let commands = format!("for f in {files}; do cat $f >/dev/null 2>&1 && got=\"$got $f\"; done");
    shell_bot(scratch, bot, &format!("{commands}\necho \"read:$got\" >&2"));
    let run = scratch.shell(&format!("{REFEREE} -p1 ./{bot} {options}")).assert_status(0);
    assert_clean_game(scratch, &run.stdout);
    let line = run.stderr.lines().find_map(|line| line.split_once("read:")).unwrap().1;
    (line.trim().to_owned(), run.stderr)
}

#[test]
fn bots_in_one_folder_are_kept_from_each_others_programs() {
    let scratch = Scratch::new();
    shell_bot(&scratch, "ben", "");
    scratch.write("notes", "");
    symlink("ben", scratch.path("link")).unwrap();
    let files = "ann ben link notes";
    let (read, said) = readable(&scratch, "ann", "-p2 ./ben --sandbox", files);
    assert_eq!(read, "ann notes");
    assert_contains(&said, "warning: ann and ben share the folder");
    assert_contains(&said, "each can read notes; give each bot a folder of its own");
    assert_eq!(readable(&scratch, "ann", "-p2 ./ben", files).0, files);
}

#[test]
fn a_folder_inside_a_bots_own_stays_its_rivals() {
    let scratch = with_folders(&["entries/ben"]);
    shell_bot(&scratch, "entries/ben/bot", "");
    scratch.write("entries/ben/fleet", "");
    scratch.write("entries/notes", "");
    let files = "entries/ben/bot entries/ben/fleet entries/notes";
    let (read, said) = readable(&scratch, "ann", "-p2 entries/ben/bot --sandbox", files);
    assert_eq!(read, "entries/notes");
    assert_contains(&said, "ann can see the names of the files of bot");
}

#[test]
fn allow_opens_a_rivals_program_only_by_naming_it() {
    let scratch = with_folders(&["ann", "ben"]);
    shell_bot(&scratch, "ben/ben", "");
    scratch.write("notes", "");
    let allowing = |path| {
        let options = format!("-p2 ben/ben --sandbox --allow {path}");
        readable(&scratch, "ann/ann", &options, "ben/ben notes")
    };
    assert_eq!(allowing(".").0, "notes");
    let (read, said) = allowing("ben/ben");
    assert_eq!(read, "ben/ben");
    assert_contains(&said, "the file of ben: they are not kept apart");
}

#[test]
fn a_link_out_of_an_entry_is_told() {
    let scratch = with_folders(&["ann"]);
    shell_bot(&scratch, "elsewhere", "");
    symlink("../elsewhere", scratch.path("ann/bot")).unwrap();
    assert_contains(
        &scratch.run(MATCH).assert_status(0).stderr,
        "elsewhere, as ann/bot links to it",
    );
}

#[test]
fn a_bot_plays_itself_or_a_built_in_player_without_a_warning() {
    let scratch = Scratch::new();
    for rival in ["./ann", "hunter"] {
        let (_, said) = readable(&scratch, "ann", &format!("-p2 {rival} --sandbox"), "ann");
        assert!(!said.contains("warning"), "{said}");
    }
    assert_contains(&scratch.run("referee check ./ann --sandbox -t 0").ok(), "passes all");
}

#[test]
fn results_are_refused_where_a_bot_could_read_them() {
    let scratch = with_folders(&["ann", "books"]);
    shell_bot(&scratch, "ann/bot", "");
    symlink("ann/unmade", scratch.path("link")).unwrap();
    let advice = "give each bot a folder of its own";
    for option in ["--logs ann/logs", "--logs link", "--transcripts new/../ann/a/b"] {
        assert_refused(&scratch, &format!("{MATCH} {option}"), &["bot could read", advice]);
    }
    assert_eq!(scratch.path("ann").read_dir().unwrap().count(), 1);
    assert_refused(&scratch, &format!("{MATCH} --logs books/logs --allow books"), &["allow less"]);
    assert_refused(&scratch, &format!("{MATCH} --allow /proc"), &["command line"]);
    let bench = "referee bench ann/bot --sandbox --logs ann/logs";
    assert_refused(&scratch, bench, &["ann/logs", advice]);
    let redirected = scratch.shell(&format!("{MATCH} > ann/result")).assert_status(2);
    assert_contains(&redirected.stderr, "could read the output");
    scratch.shell(&format!("{MATCH} --logs logs --transcripts seen > result")).ok();
}

#[test]
fn the_file_for_standard_error_is_kept_from_a_bot() {
    let scratch = Scratch::new();
    shell_bot(&scratch, "ann", "cat said");
    scratch.shell(&format!("{REFEREE} --sandbox -p1 ./ann -p2 hunter 2> said")).ok();
    assert_contains(&scratch.read("said"), "said: Permission denied");
}

#[test]
fn no_setting_of_the_sandbox_is_ignored_in_silence() {
    let (scratch, game) = (Scratch::new(), "referee -q -p1 hunter -p2 random");
    for option in ["--memory 64", "--allow ."] {
        assert_refused(&scratch, &format!("{game} {option}"), &["add --sandbox"]);
        let open = scratch.run(&format!("{game} {option} --sandbox --no-sandbox")).assert_status(0);
        assert_contains(&open.stderr, "does nothing beside --no-sandbox");
        let shut = scratch.run(&format!("{game} {option} --no-sandbox --sandbox")).assert_status(0);
        assert_eq!(shut.stderr, "");
    }
    assert_refused(&scratch, &format!("{game} --sandbox --allow gone"), &["--allow gone"]);
    assert_refused(&scratch, &format!("{game} --sandbox --memory 0"), &["megabytes"]);
}

#[test]
fn a_bot_that_dies_of_a_refusal_is_pointed_to_allow() {
    let scratch = with_folders(&["ann"]);
    scratch.write("book", "");
    shell_bot(&scratch, "ann/bot", "cat book || exit 1");
    let report = scratch.run(MATCH).ok();
    assert_contains(&report, "`--allow PATH`");
    let watch = report.lines().find_map(|line| line.trim().strip_prefix("watch")).unwrap();
    assert_contains(&scratch.run(watch).ok(), "bot (p1) forfeited: exited");
    assert!(!scratch.run(&format!("{MATCH} --allow book")).ok().contains("exited"));
}
