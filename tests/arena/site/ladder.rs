//! The games behind the site.

use std::thread::sleep;
use std::time::Duration;

use rusqlite::Connection;

use super::{Site, built_by, contest_of, contest_under, links, wait_for_file};
use crate::league::{RULES, bot, games, league_of};
use crate::support::processes::{running_in, wait_until};
use crate::support::{is_installed, skip};

#[test]
fn games_rest_when_the_table_has_settled_and_a_new_version_wakes_them() {
    let rules = "-t 0 --startup 0 -s 2 --fleet 1 --set 100 --seed 1 --baselines random";
    let (scratch, [ann]) = contest_under(rules, ["ann"]);
    let site = Site::start(&scratch, "");
    for version in 1..=2 {
        let source = bot(&format!("set -- A1 A2 B1 B2; : {version}"));
        site.submit(&ann, "bot.sh", source);
        site.await_games("ann", 100);
        wait_until("it rests", || {
            let before = games(&scratch);
            sleep(Duration::from_millis(300));
            let is_alone = running_in(&scratch).len() == 1;
            is_alone && site.standings()["settled"] == true && games(&scratch) == before
        });
    }
    let builds = scratch.shell("find term/builds -mindepth 1 -maxdepth 1 -type d").ok();
    assert_eq!(builds.lines().count(), 1, "only the version that plays keeps its build");
}

#[test]
fn a_slow_set_is_cut_short_for_the_others() {
    let (scratch, [slow, ann]) = contest_under(&RULES.replace("10", "500"), ["slow", "ann"]);
    let site = Site::start(&scratch, "-j 1");
    site.submit(&slow, "bot.sh", bot("[ $game -gt 3 ] && sleep 0.5"));
    // A whole set of it would take four minutes. Its first is cut short unasked.
    site.await_games("slow", 5);
    site.submit(&ann, "bot.sh", bot(":"));
    site.await_games("ann", 1);
}

#[test]
fn while_games_go_on_fresh_replays_take_the_place_of_old_ones() {
    let rules = RULES.replace("--set 10", "--set 2").replace(",hunter", "");
    let (scratch, [ann]) = contest_under(&rules, ["ann"]);
    let site = Site::start(&scratch, "-j 1");
    site.submit(&ann, "bot.sh", bot("sleep 0.1"));
    let replays = || links(&site.get("", &[]).body, "replays/").join(" ");
    wait_until("each has lost to the other", || replays() == "replays/2 replays/1");
    wait_until("one is renewed", || {
        sleep(Duration::from_millis(200));
        replays().starts_with("replays/3")
    });
    assert_eq!(replays().split(' ').count(), 2);
    site.get("replays/3", &[]).expect(200);
}

#[test]
fn games_go_on_during_a_build_and_on_other_cores() {
    if std::thread::available_parallelism().unwrap().get() < 2 {
        return skip("there is only one core");
    }
    if !is_installed("taskset") {
        return;
    }
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "");
    let cores = "echo cores=$(taskset -p $$ | sed 's/.* //; s/,//g'). >&2";
    let tells = bot(&format!("[ $game = 9 ] && {cores} && exit"));
    site.submit(&ann, "bot.sh", tells);
    let build = format!("{cores}; {}; exit 1", wait_for_file(&scratch, "gate"));
    let id = site.upload(&ben, "bot.zip", built_by(&build, ""));
    wait_until("it is being built", || site.submission(&ben, id)["status"] == "building");
    site.await_games("ann", site.row("ann")["games"].as_u64().unwrap() + 20);
    scratch.write("gate", "");
    let mask = |text: &str| {
        let digits = text.split_once("cores=").unwrap().1.split_once('.').unwrap().0;
        u128::from_str_radix(&digits[digits.len().saturating_sub(32)..], 16).unwrap()
    };
    let of_build = mask(&site.verdict(&ben, id)["reason"].to_string());
    let of_game = mask(&site.get("me", &[&site.sign_in(&ann)]).body);
    assert!(of_build != 0 && of_build & of_game == 0, "{of_build:b} and {of_game:b}");
}

#[test]
fn past_256_mib_of_logs_the_oldest_go_and_those_of_retired_versions_first() {
    let scratch = league_of(&["ann"]);
    scratch.run("referee league add term ann.sh --name ben").ok();
    scratch.run("referee league remove term ben").ok();
    let database = Connection::open(scratch.path("term/league.db")).unwrap();
    database.pragma_update(None, "synchronous", "off").unwrap();
    let add = "INSERT INTO replays VALUES (?, ?, 0, 'exited', 0, 0, CAST(zeroblob(?) AS TEXT))";
    for (number, version, mebibytes) in [(1, 2, 1), (2, 2, 254), (3, 3, 2)] {
        database.execute(add, [number, version, mebibytes << 20]).unwrap();
    }
    scratch.run("referee league run term -n 20").ok();
    let kept = "SELECT group_concat(replay) FROM (SELECT replay FROM replays ORDER BY 1 LIMIT 3)";
    assert_eq!(database.query_row(kept, [], |row| row.get::<_, String>(0)).unwrap(), "1,2,4");
    assert_eq!(games(&scratch), 20);
}
