//! `referee league invite`.

use super::contest_of;
use crate::support::{Run, Scratch, assert_contains};

fn invite_from(scratch: &Scratch, roster: impl AsRef<[u8]>, options: &str) -> Run {
    scratch.write("class.csv", roster);
    scratch.run(&format!("referee league invite term --roster class.csv {options}"))
}

fn names(table: &str) -> Vec<String> {
    assert!(table.starts_with("name,token\n"), "{table}");
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
    rows.map(|row| row.unwrap()[0].to_owned()).collect()
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    let (scratch, _) = contest_of(["x"]);
    let utf16 = "\u{feff}id\tName\r\n1\tAnn Heron\r\n2\tBéla Egret\r\n".encode_utf16();
    for roster in [
        "Ann Heron\nBéla Egret".as_bytes(),
        "name\rAnn  Heron \r\rBéla\u{a0}Egret\r".as_bytes(),
        "\u{feff}Email,Full Name\r\na@example.org,Ann Heron\r\n,\"Béla Egret\"\r\n,\r\n".as_bytes(),
        "sep=;\nClass 4b;;\n;;\nLast name;First name;Mark\nHeron;Ann;1,5\nEgret;Béla;2,0\n"
            .as_bytes(),
        "Name,Surname\nAnn,Heron\nBe\u{301}la,Egret".as_bytes(),
        "Participants\nAnn Heron\nBéla Egret".as_bytes(),
        "Team\nname,note\nAnn Heron,\"two\nlines\"\nBéla Egret,\n".as_bytes(),
        &Vec::from_iter(utf16.flat_map(u16::to_le_bytes)),
    ] {
        assert_eq!(names(&invite_from(&scratch, roster, "").ok()), ["Ann Heron", "Béla Egret"]);
    }
    assert_eq!(names(&invite_from(&scratch, "ann\nteam\nben", "").ok()), ["ann", "team", "ben"]);
    let chosen = invite_from(&scratch, "Name;Kürzel\n\"Heron; Ann\";ah\n", "--column kürzel");
    assert_eq!(names(&chosen.ok()), ["ah"]);
    assert_eq!(names(&invite_from(&scratch, "name\n\"Heron, Ann\"\n", "").ok()), ["Heron, Ann"]);
    assert_eq!(names(&invite_from(&scratch, "name\n=1+1\n", "").ok()), ["'=1+1"]);
}

#[test]
fn a_roster_that_is_in_doubt_invites_nobody_and_names_the_place() {
    let (scratch, _) = contest_of(["x"]);
    let before = scratch.shell("cksum term/site.db").ok();
    let crowd = String::from_iter((0..1000).map(|number| format!("n{number}\n")));
    for (roster, message) in [
        (&b"name\nann\n\nben\nann\n"[..], "line 5: ann is in line 2 too"),
        (b"name,mail\nann,a\n,b\n", "line 3: this row has no name"),
        (b"name\nann\nB\xe9la\n", "line 3: this name is not in UTF-8"),
        (b"name,note\nann,\"late\nben,\n", "line 2: a quote is opened"),
        (b"name\n\"ann\nben\"\n", "line 2: this name has several lines"),
        (b"name\n\"ann\nben\n", "line 2: a quote is opened"),
        (b"name\nHeron, Ann\nEgret, Ben\n", "line 2: this row has more cells"),
        (b"Wer;Mail\nann;a\n", "choose one such as `Wer` or `Mail` with --column"),
        (b"name\n", "it has no names"),
        (b"", "it has no names"),
        (b"PK\x03\x04\x14\0", "save it as \"CSV UTF-8\""),
        (b"name\nann\nhunter\n", "hunter is a baseline's name"),
        (crowd.as_bytes(), "at most 1000 entrants"),
    ] {
        let run = invite_from(&scratch, roster, "").assert_status(2);
        assert_contains(&run.stderr, message);
        assert_eq!(run.stdout, "");
    }
    for (words, message) in
        [("class.csv", "say --roster"), ("a a", "named twice"), ("' '", "empty")]
    {
        let run = scratch.run(&format!("referee league invite term {words}")).assert_status(2);
        assert_contains(&run.stderr, message);
    }
    let lost = scratch.shell("referee league invite term x > /dev/full").assert_status(1);
    assert_contains(&lost.stderr, "nobody was invited");
    assert_eq!(scratch.shell("cksum term/site.db").ok(), before);
}

#[test]
fn latecomers_are_invited_without_replacing_the_others_tokens() {
    let (scratch, _) = contest_of(["ann"]);
    assert_eq!(names(&invite_from(&scratch, "name\nann\nben\n", "--only-new").ok()), ["ben"]);
    let again = invite_from(&scratch, "name\nann\nben\ncy\n", "").assert_status(0);
    assert_contains(&again.stderr, "Invited 1 new entrant, and replaced 2 tokens");
}
