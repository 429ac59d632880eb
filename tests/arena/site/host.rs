//! What the host does while the site is running.

use std::io::Write;

use super::{MULTIPART, Site, await_no_uploads, bearer, contest_of, invite, multipart};
use crate::league::{bot, show, statuses};
use crate::support::assert_contains;
use crate::support::http::{self, Response};
use crate::support::processes::wait_until;

#[test]
fn the_deadline_is_set_and_moved_without_a_restart_and_what_came_before_it_is_in_the_final() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "--deadline 2001-02-03T04:05+01:00");
    let refusal = site.try_upload(&ann, "bot.sh", bot(":")).expect(403);
    assert_contains(&refusal.body, "The deadline was 2001-02-03 03:05 UTC");
    scratch.run("referee league deadline term '2999-01-01 00:00 UTC'").ok();
    site.submit(&ann, "bot.sh", bot(":"));
    let in_time = site.block_queue(&scratch, &ben);
    wait_until("the page has it", || site.get("", &[]).body.contains("2999-01-01"));

    let body = multipart("bot.sh", bot(": late"));
    let headers = [&bearer(&ann), MULTIPART, &format!("Content-Length: {}", body.len())];
    let mut late = http::begin(&site.address, "POST /api/submissions", &headers);
    wait_until("it is on its way", || scratch.shell("ls -A term/uploads").ok().contains(".new"));
    assert_contains(&scratch.run("referee league deadline term now").ok(), "Uploads closed");
    late.write_all(&body).unwrap();
    Response::read(&mut late).expect(403);
    let cookie = site.sign_in(&ann);
    site.restore(&cookie, 1).expect(403);
    wait_until("the form is gone", || !site.get("me", &[&cookie]).body.contains("type=\"file\""));

    let early = scratch.run("referee league final term final").assert_status(2);
    assert_contains(&early.stderr, "has 1 upload from before the deadline");
    scratch.write("gate", "");
    assert_eq!(site.verdict(&ben, in_time)["status"], "playing");
    scratch.run("referee league final term final").ok();
    let table = scratch.run("referee tournament final/event.toml -n 2").ok();
    assert!(table.contains("ann") && table.contains("ben"), "{table}");
}

#[test]
fn the_same_command_again_keeps_a_deadline_that_was_moved() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let status = |options| Site::start(&scratch, options).try_upload(&ann, "bot.sh", "").status;
    assert_eq!(status("--deadline 2001-01-01T00:00Z"), 403);
    assert_eq!(status(""), 403);
    assert_eq!(
        scratch.run("referee league deadline term none").ok(),
        "Uploads have no deadline.\n"
    );
    assert_eq!(status("--deadline 2001-01-01T00:00Z"), 202);
    assert_contains(&scratch.read("err"), "what `league deadline` set since holds");
    assert_eq!(status("--deadline 2002-01-01T00:00Z"), 403);
}

#[test]
fn a_deadline_is_in_the_hosts_time_zone_unless_it_says_another() {
    let (scratch, _) = contest_of(["ann"]);
    let set = |time| scratch.run(&format!("env TZ=EAST-2 referee league deadline term '{time}'"));
    for time in
        ["2999-03-01 18:00", "2999-03-01T18:00:00", "2999-03-01T16:00Z", "2999-03-01 11:00 -05:00"]
    {
        assert_eq!(set(time).ok(), "Uploads close at 2999-03-01 16:00 UTC.\n", "{time}");
    }
    for time in ["2999-03-01", "01/03/2999 18:00", "2999-02-30 18:00", "2999-03-01 18:00 CET", ""] {
        assert_contains(&set(time).assert_status(2).stderr, "expected a day and a time");
    }
    assert_contains(&scratch.run("referee league deadline term").ok(), "2999-03-01 16:00 UTC");
}

#[test]
fn an_entry_that_is_removed_stays_out_until_it_is_invited_again() {
    let (scratch, [ann, ben, _]) = contest_of(["ann", "ben", "cy"]);
    let site = Site::start(&scratch, "");
    site.submit(&ann, "bot.sh", bot(":"));
    let cookie = site.sign_in(&ann);
    site.block_queue(&scratch, &ann);
    let waiting = site.upload(&ann, "bot.sh", bot(": waiting"));
    for name in ["ann", "cy"] {
        assert_contains(&scratch.run(&format!("referee league remove term {name}")).ok(), "token");
    }
    site.try_upload(&ann, "bot.sh", bot(":")).expect(401);
    site.restore(&cookie, 1).expect(401);
    site.submit(&ben, "bot.sh", bot(":"));
    await_no_uploads(&scratch);
    assert_eq!(statuses(&show(&scratch, "term --all-versions")), "ann 1 retired, ben 1 playing");
    wait_until("the site has it so", || site.get("entries/2", &[]).status == 404);

    let ann = invite(&scratch, "ann").remove(0);
    assert_contains(site.submission(&ann, waiting)["reason"].as_str().unwrap(), "removed");
    assert_eq!(site.submit(&ann, "bot.sh", bot(":"))["version"], 1);
    assert_eq!(statuses(&site.standings()), "ann 1 playing, ben 1 playing");
}

#[test]
fn the_host_adds_an_entry_and_only_one_program_plays_the_league() {
    let (scratch, _) = contest_of(["ann"]);
    let site = Site::start(&scratch, "");
    scratch.run("referee league add term parity --name teacher").ok();
    site.await_games("teacher", 10);
    for command in ["run term", "serve term --port 0"] {
        let second = scratch.run(&format!("referee league {command}")).assert_status(2);
        assert_contains(&second.stderr, "another run has term/league.db open");
    }
}
