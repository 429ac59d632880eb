//! A site outlasts kills, the host's troubles, and releases.

use std::fs;

use rustix::process::Signal;

use super::{Site, await_no_uploads, contest_of};
use crate::league::{bot, show, statuses};
use crate::support::processes::wait_until;
use crate::support::{Scratch, assert_contains, root, zip_of};

#[test]
fn after_a_kill_the_same_command_goes_on_with_every_upload_that_got_its_202() {
    let (scratch, tokens) = contest_of(["ann", "ben", "cy"]);
    let mut site = Site::start(&scratch, "");
    let cookie = site.sign_in(&tokens[0]);
    let mut sent = vec![(&tokens[0], site.block_queue(&scratch, &tokens[0]))];
    for round in 0..2 {
        for token in &tokens {
            sent.push((token, site.upload(token, "bot.sh", bot(&format!(": {round}")))));
        }
        site.process.signal(Signal::KILL);
        site.process.finish();
        scratch.shell("mkdir term/uploads/.new-half && touch term/uploads/.new-half/x gate").ok();
        site = Site::start(&scratch, "");
    }
    assert!(sent.iter().all(|(token, id)| site.verdict(token, *id)["status"] == "playing"));
    assert_eq!(statuses(&site.standings()), "ann 3 playing, ben 2 playing, cy 2 playing");
    assert_contains(&site.get("me", &[&cookie]).body, "Sign out");
    site.await_games("cy", 10);
    await_no_uploads(&scratch);

    site.process.signal(Signal::TERM);
    site.process.finish().assert_status(143);
    assert!(
        crate::league::rows(&show(&scratch, "term --all-versions")).all(|it| it["faults"] == 0)
    );
}

#[test]
fn the_hosts_trouble_rejects_nobody_and_stops_nothing() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let site = Site::start(&scratch, "");
    scratch.write("term/builds", "in the way");
    let id = site.upload(&ann, "bot.sh", bot(":"));
    wait_until("the host is told", || scratch.read("err").contains("upload 1 of ann must wait"));
    wait_until("it waits again", || site.submission(&ann, id)["status"] == "queued");

    scratch.shell("mv term/uploads kept").ok();
    let refusal = site.try_upload(&ann, "bot.sh", bot(":")).expect(500);
    assert!(!refusal.body.contains("term/uploads"));
    assert_contains(&scratch.read("err"), "cannot write term/uploads");
    drop(site);
    scratch.shell("mv kept term/uploads && rm term/builds").ok();
    assert_eq!(Site::start(&scratch, "").verdict(&ann, id)["status"], "playing");
}

#[test]
fn an_upload_that_the_site_fails_on_while_others_work_is_rejected() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let limited = "sh -c \"trap '' XFSZ; ulimit -f 2048; exec referee league serve term --port 0\"";
    let site = Site::start_by(&scratch, limited);
    let entry = zip_of(&[("bot.sh", &bot(":")), ("data", &"\n".repeat(3 << 20))]);
    assert_contains(
        site.submit(&ann, "bot.zip", entry)["reason"].as_str().unwrap(),
        "tell the host",
    );
    assert_contains(&scratch.read("err"), "file too large");
    assert_eq!(site.submit(&ann, "bot.sh", bot(":"))["status"], "playing");
}

#[test]
fn a_version_whose_files_are_lost_stops_nobody_else_and_its_entrant_is_told() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    Site::start(&scratch, "").submit(&ann, "bot.sh", bot(": ann"));
    scratch.shell("rm -r term/builds term/versions/*").ok();
    let site = Site::start(&scratch, "");
    site.submit(&ben, "bot.sh", bot(": ben"));
    site.await_games("ben", 10);
    let cookie = site.sign_in(&ann);
    wait_until("she is told", || site.get("me", &[&cookie]).body.contains("no longer starts"));
    site.submit(&ann, "bot.sh", bot(": new"));
    site.await_games("ann", 10);
}

#[test]
fn a_version_1_site_opens_whole_and_its_queue_goes_on() {
    const TOKEN: &str = "arena_080a82871004225becb0eb49b284384a1497864d";
    let scratch = Scratch::new();
    let formats = root().join("tests/formats");
    scratch.command("cp -R").arg(formats.join("version-1-league")).arg("term").status().unwrap();
    scratch.command("cp -R").arg(formats.join("version-1-site/.")).arg("term").status().unwrap();
    let site = Site::start(&scratch, "");
    assert_eq!(site.submission(TOKEN, 1)["version"], 2);
    assert_eq!(site.verdict(TOKEN, 2)["version"], 3);
    assert_contains(&site.try_upload(TOKEN, "bot.sh", "").expect(403).body, "2001-01-01 00:00 UTC");
}

#[test]
fn a_damaged_database_is_named_and_left_as_it_is() {
    let (scratch, _) = contest_of(["ann"]);
    let whole = fs::read(scratch.path("term/site.db")).unwrap();
    for damaged in [&whole[..5000], &fs::read(scratch.path("term/league.db")).unwrap(), b"words"] {
        scratch.write("term/site.db", damaged);
        for command in ["serve term --port 0", "invite term ben"] {
            let run = scratch.run(&format!("referee league {command}")).assert_status(2);
            assert_contains(&run.stderr, "term/site.db is damaged");
        }
        assert_eq!(fs::read(scratch.path("term/site.db")).unwrap(), damaged);
    }
}
