//! Wrong calls and damaged leagues.

use super::{bot, contents, league_of};
use crate::support::{Scratch, assert_contains};

#[track_caller]
fn assert_refused(scratch: &Scratch, words: &str, message: &str) {
    let before = contents(scratch, ".");
    let run = scratch.run(&format!("referee league {words}")).assert_status(2);
    assert_contains(&run.stderr, message);
    assert_eq!(contents(scratch, "."), before, "{words}");
}

#[test]
fn a_wrong_call_is_refused_with_its_cure_and_changes_nothing() {
    let scratch = league_of(&["ann"]);
    scratch.shell("mkdir other").ok();
    for file in ["ben.sh", "other/ben.sh", "hunter.sh"] {
        scratch.write(file, bot(&format!(": {file}")));
    }
    for (words, message) in [
        ("init term", "term is a league already"),
        ("init other", "other has files in it"),
        ("init new --baselines ./ben.sh", "is no built-in player"),
        ("init new --baselines heat", "say `--game filler`"),
        ("init new --baselines hunter,hunter", "has hunter twice"),
        ("init new -f nowhere.map", "there is no such file"),
        ("init new --allow nowhere", "--allow"),
        ("init new --allow .", "every bot could read new"),
        ("show new", "new is not a league"),
        ("add other ben.sh", "other is not a league"),
        ("add term ben.sh ./missing", "there is no file ./missing"),
        ("add term ben.sh other/ben.sh", "would both be called ben"),
        ("add term ben.sh ann.sh --name x", "--name is for one bot"),
        ("add term ben.sh hunter.sh", "hunter is a baseline's name"),
        ("add term heat", "`heat` plays filler"),
        ("add term .", "holds the league itself"),
        ("remove term anne", "did you mean `ann`?"),
        ("remove term hunter", "is a baseline"),
        ("run term --for 0", "above 0"),
        ("show term --report term/league.db", "it would be lost"),
        ("show term --feedback term/versions/x", "keeps its entries there"),
        ("show term --feedback other --report other/ann.html", "among the private ones"),
        ("final term out", "has 1 besides its baselines"),
    ] {
        assert_refused(&scratch, words, message);
        assert!(!scratch.path("new").exists() && !scratch.path("out").exists(), "{words}");
    }
}

#[test]
fn a_damaged_league_is_refused_and_left_as_it_is() {
    let scratch = league_of(&["ann"]);
    scratch.run("referee league run term -n 20").ok();
    let damage =
        |how: &str| scratch.shell(&format!("rm -rf bad; cp -R term bad; cd bad; {how}")).ok();
    for (how, message) in [
        ("rm league.db", "it has no league.db"),
        (": > league.db", "bad/league.db is damaged"),
        ("echo some text > league.db", "bad/league.db is damaged"),
        ("truncate -s 9000 league.db", "bad/league.db is damaged"),
    ] {
        damage(how);
        for words in ["show bad", "run bad", "add bad parity", "remove bad ann", "final bad out"] {
            assert_refused(&scratch, words, message);
        }
    }
    for (how, message) in [
        ("rm league.toml", "cannot read bad/league.toml"),
        ("echo 'budget = 3' >> league.toml", "`budget 3 s` is new"),
        ("echo 'colour = 3' >> league.toml", "there is no key `colour`"),
        ("rm -r versions/*", "the files of ann v1 are missing"),
    ] {
        damage(how);
        assert_refused(&scratch, "run bad", message);
    }
    for (statement, message) in [
        ("PRAGMA user_version = 2", "has version 2, and this release reads up to 1; upgrade"),
        ("UPDATE sets SET a_wins = 11", "is damaged"),
        ("UPDATE sets SET b = 7", "is damaged"),
        ("UPDATE versions SET folder = '../..' WHERE id = 2", "is damaged"),
        ("UPDATE versions SET built_in = 'touch x' WHERE id = 0", "is damaged"),
    ] {
        damage(":");
        let database = rusqlite::Connection::open(scratch.path("bad/league.db")).unwrap();
        database.execute_batch(&format!("PRAGMA foreign_keys = OFF; {statement}")).unwrap();
        assert_refused(&scratch, "run bad", message);
    }
}
