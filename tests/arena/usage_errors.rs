//! Bots that cannot start, and wrong flags: one message with the fix, and status 2.

use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains};

#[track_caller]
fn assert_cannot_start(scratch: &Scratch, bot: &str, parts: &[&str]) {
    assert_refused(scratch, &format!("referee -p1 random -p2 {bot}"), parts);
}

#[test]
fn a_missing_bot_is_refused() {
    let scratch = Scratch::new();
    assert_cannot_start(&scratch, "./absent", &["cannot start `./absent`", "no file", "build it"]);
    assert_cannot_start(&scratch, "no-such-program", &["on the PATH", "`hunter`"]);
    assert_cannot_start(&scratch, "huntr", &["did you mean the built-in player `hunter`?"]);
    assert_cannot_start(&scratch, "'sh absent.sh'", &["no file absent.sh"]);
    assert_cannot_start(&scratch, "''", &["empty"]);
    assert_cannot_start(&scratch, "\"sh 'open\"", &["closing quote"]);
}

#[test]
fn a_file_that_is_not_executable_is_refused() {
    let scratch = Scratch::new();
    scratch.write("bot", "#!/bin/sh\n");
    scratch.write("bot.pl", "print('ready')\n");
    scratch.write("bot.c", "int main() {}\n");
    scratch.write("report.pdf", "%PDF-1.7\n");
    assert_cannot_start(&scratch, "./bot", &["not executable", "chmod +x ./bot"]);
    assert_cannot_start(&scratch, "./bot.pl", &["\"perl ./bot.pl\""]);
    assert_cannot_start(&scratch, "'./bot.c --deep'", &["compile it"]);
    assert_cannot_start(&scratch, "report.pdf", &["no program", "a .zip"]);
}

#[test]
fn a_script_with_a_bad_first_line_is_refused() {
    let scratch = Scratch::new();
    for (script, parts) in [
        ("echo ready\n", ["no `#!` line", "#!/bin/sh"]),
        ("", ["no `#!` line", "#!/bin/sh"]),
        ("#!/bin/sh\r\necho ready\r\n", ["CRLF", "dos2unix"]),
        ("\u{feff}#!/bin/sh\n", ["byte-order mark", "save it"]),
        ("#!/no/such/runner\n", ["`/no/such/runner`", "install it"]),
        ("#!/usr/bin/env no-such-runner\n", ["`no-such-runner`", "install it"]),
    ] {
        scratch.script("bot", script);
        assert_cannot_start(&scratch, "./bot", &parts);
    }
}

#[test]
fn a_shell_script_with_crlf_is_refused_behind_its_shell_too() {
    let scratch = Scratch::with_file("bot.sh", "echo ready\r\n");
    assert_cannot_start(&scratch, "'sh bot.sh'", &["CRLF"]);
}

#[test]
fn a_binary_for_no_machine_is_refused() {
    let scratch = Scratch::new();
    scratch.script("bot", b"\x7fELF\0\0\0\0 of no machine");
    assert_cannot_start(&scratch, "./bot", &["cannot start `./bot`", "build it again"]);
}

#[test]
fn an_empty_folder_is_refused() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("mybot")).unwrap();
    assert_cannot_start(&scratch, "mybot", &["has no files"]);
    assert_cannot_start(&scratch, "'./mybot/ --deep'", &["is a folder"]);
}

#[test]
fn no_bot_starts_when_the_call_is_refused() {
    let scratch = Scratch::new();
    scratch.script("eager", "#!/bin/sh\n: > started\n");
    assert_refused(&scratch, "referee -p1 ./eager -p2 ./absent", &["./absent"]);
    assert_refused(&scratch, "referee -p1 ./eager -p2 ./eager -s 4 --fleet 5", &["fits nowhere"]);
    assert!(!scratch.path("started").exists());
    scratch.run("referee -p1 ./eager -p2 ./eager").ok();
    assert!(scratch.path("started").exists());
}

#[test]
fn a_wrong_option_is_refused_with_what_would_be_right() {
    let scratch = Scratch::with_file("file", "");
    for (options, part) in [
        ("-s 0", "1 to 26"),
        ("-s 27", "1 to 26"),
        ("-s -3", "1 to 26"),
        ("-s 5x", "ROWSxCOLUMNS"),
        ("--fleet 3,0", "at `0`"),
        ("--fleet 3,,2", "a length from 1 to 26"),
        ("--fleet S.S", "one piece"),
        ("--rule touching", "NAME=VALUE"),
        ("--rule tuching=no", "did you mean `touching`?"),
        ("--rule announce=all", "`sunk`, `none`, `cells` or `hit`"),
        ("--rule shots=0", "a count from 1, or `salvo`"),
        ("--seed -1", "18446744073709551615"),
        ("--seed 18446744073709551616", "18446744073709551615"),
        ("-t -1", "0 is no limit"),
        ("-t nan", "seconds"),
        ("--startup 1e99", "seconds"),
        ("--on-fault ignore", "forfeit, random, retry"),
        ("--names solo", "1 name for 2 bots"),
        ("--names a,", "empty name"),
        ("--nth 2", "-f LOG"),
        ("--game chess", "battleship"),
        ("--transcripts file", "name another folder"),
        ("--sede 7", "--seed"),
        ("-p4 random", "-p3"),
        ("-p5 random", "-p5"),
    ] {
        assert_refused(&scratch, &format!("referee -p1 random -p2 random {options}"), &[part]);
    }
}

#[test]
fn a_wrong_subcommand_is_refused() {
    let scratch = Scratch::new();
    assert_refused(&scratch, "referee verfy game.log", &["verify"]);
    assert_refused(&scratch, "referee bot nelson", &["hunter"]);
    assert_refused(&scratch, "referee new cobol mybot", &["python"]);
    assert_refused(&scratch, "referee --seed 7 verify", &["verify"]);
}

#[test]
fn the_help_and_the_errors_spell_a_seat_with_one_dash() {
    let scratch = Scratch::new();
    let error = scratch.run("referee -p1 random").assert_status(2).stderr;
    for text in [scratch.run("referee --help").ok(), error] {
        assert_contains(&text, "-p2 <BOT>");
        assert!(!text.contains("--p1") && !text.contains("--p2"), "{text}");
    }
}
