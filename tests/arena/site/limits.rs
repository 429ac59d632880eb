//! The limits on uploads, each with the most that is still taken.

use std::io::Write;

use rusqlite::Connection;

use super::{MULTIPART, Site, bearer, built_by, contest_of, held_back, multipart};
use crate::league::bot;
use crate::support::http::{self, Response};
use crate::support::processes::{on_one_core, wait_until};
use crate::support::{Scratch, assert_contains, is_installed, zip_of};

const MEGABYTE: usize = 1 << 20;

/// A bot of so many `bytes`.
fn padded(bytes: usize) -> String {
    let source = bot(":") + "exit\n";
    source.clone() + &"\n".repeat(bytes - source.len())
}

/// Stores so many submissions, as if they had been sent so many seconds ago.
fn pretend(scratch: &Scratch, name: &str, count: u64, age: u64, verdict: Option<&str>) {
    let statement = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < ?)
        INSERT INTO submissions (name, received, restores, verdict) SELECT ?, unixepoch() - ?, 1, ? FROM n";
    let database = Connection::open(scratch.path("term/site.db")).unwrap();
    database.execute(statement, (count, name, age, verdict)).unwrap();
}

#[test]
fn an_upload_that_is_too_large_is_refused_however_it_is_sent() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let site = Site::start(&scratch, "--upload-size 1");
    assert_eq!(site.submit(&ann, "bot.sh", padded(MEGABYTE))["status"], "playing");
    // The second is more than the connection holds, so its sender hears only if it is read away.
    for bytes in [MEGABYTE + 1, 20 * MEGABYTE] {
        assert_contains(&site.try_upload(&ann, "bot.sh", padded(bytes)).expect(413).body, "1 MB");
    }
    let begin = |header| {
        http::begin(&site.address, "POST /api/submissions", &[&bearer(&ann), MULTIPART, header])
    };
    Response::read(&mut begin("Content-Length: 9999999999")).expect(413);
    let (mut endless, chunk) =
        (begin("Transfer-Encoding: chunked"), multipart("bot.sh", padded(2 * MEGABYTE)));
    write!(endless, "{:x}\r\n", 99 * MEGABYTE).and_then(|()| endless.write_all(&chunk)).unwrap();
    Response::read(&mut endless).expect(413);

    let packed =
        |bytes| zip_of(&[("bot.sh", &bot(":")), ("data", &"\n".repeat(bytes - bot(":").len()))]);
    assert_eq!(site.submit(&ann, "bot.zip", packed(4 * MEGABYTE))["status"], "playing");
    let verdict = site.submit(&ann, "bot.zip", packed(4 * MEGABYTE + 1));
    assert_contains(verdict["reason"].as_str().unwrap(), "it has over 4 MB");
}

#[test]
fn an_entrant_who_uploads_too_often_waits_and_nobody_else_does() {
    let (scratch, [ann, ben, cy]) = contest_of(["ann", "ben", "cy"]);
    pretend(&scratch, "ann", 5, 3700, Some("accepted"));
    pretend(&scratch, "ann", 1, 3000, Some("accepted"));
    pretend(&scratch, "cy", 199, 9000, Some("accepted"));
    let site = Site::start(&scratch, "--uploads-per-hour 2");
    site.submit(&ann, "bot.sh", bot(":"));
    let refusal = site.try_upload(&ann, "bot.sh", bot(":")).expect(429);
    assert_contains(&refusal.body, "2 uploads an hour");
    assert!((400..=600).contains(&refusal.header("retry-after").unwrap().parse::<u64>().unwrap()));
    site.restore(&site.sign_in(&ann), 1).expect(429);
    site.upload(&ben, "bot.sh", bot(":"));
    site.upload(&cy, "bot.sh", bot(":"));
    assert_contains(&site.try_upload(&cy, "bot.sh", bot(":")).expect(429).body, "all 200 uploads");
}

#[test]
fn the_queue_has_room_for_three_of_an_entrant_and_500_in_all() {
    if !is_installed("taskset") {
        return;
    }
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start_by(&scratch, &on_one_core("referee league serve term --port 0"));
    site.block_queue(&scratch, &ann);
    (0..2).for_each(|_| _ = site.upload(&ann, "bot.sh", bot(":")));
    assert_contains(
        &site.try_upload(&ann, "bot.sh", bot(":")).expect(429).body,
        "3 uploads in the queue",
    );
    pretend(&scratch, "others", 496, 0, None);
    site.upload(&ben, "bot.sh", bot(":"));
    assert_contains(&site.try_upload(&ben, "bot.sh", bot(":")).expect(503).body, "queue is full");
}

#[test]
fn an_entrant_sends_one_file_at_a_time_and_one_that_is_cut_off_leaves_nothing() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "");
    let headers = [&bearer(&ann), MULTIPART, "Content-Length: 9999"];
    let mut unfinished = http::begin(&site.address, "POST /api/submissions", &headers);
    unfinished.write_all(&multipart("bot.sh", bot(":"))[..200]).unwrap();
    let has_files = || !scratch.shell("ls -A term/uploads").ok().is_empty();
    wait_until("it is on its way", has_files);
    assert_contains(&site.try_upload(&ann, "bot.sh", bot(":")).expect(429).body, "one at a time");
    site.submit(&ben, "bot.sh", bot(":"));
    drop(unfinished);
    wait_until("it is gone", || !has_files());
    assert_eq!(site.upload(&ann, "bot.sh", bot(":")), 2);
}

#[test]
fn a_build_or_a_bot_that_hangs_holds_up_the_queue_only_for_the_check_time() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "--check-time 1");
    let ids = [
        site.upload(&ann, "a.zip", held_back(&scratch)),
        site.upload(&ben, "b.sh", bot("sleep 600")),
    ];
    for (token, id) in [&ann, &ben].into_iter().zip(ids) {
        assert_contains(site.verdict(token, id)["reason"].as_str().unwrap(), "takes over 1 s");
    }
    assert_eq!(scratch.shell("find term/builds -mindepth 1 -type d").ok(), "");
}

#[test]
fn the_checkers_take_the_entrants_in_turn() {
    if !is_installed("taskset") {
        return;
    }
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start_by(&scratch, &on_one_core("referee league serve term --port 0"));
    site.block_queue(&scratch, &ann);
    site.upload(&ann, "bot.zip", built_by("sleep 600", ""));
    let id = site.upload(&ben, "bot.sh", bot(":"));
    scratch.write("gate", "");
    assert_eq!(site.verdict(&ben, id)["status"], "playing");
}

#[test]
fn when_an_entrant_or_the_league_has_no_more_room_going_back_still_works() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "--upload-size 1");
    let change = |database: &str, statement: &str| {
        Connection::open(scratch.path(database)).unwrap().execute(statement, []).unwrap()
    };
    site.submit(&ann, "bot.sh", padded(1000));
    change("term/site.db", "UPDATE submissions SET bytes = (64 << 20) - 2 * bytes");
    for source in [padded(1000), padded(1999), padded(1000), padded(999)] {
        assert_eq!(site.submit(&ann, "bot.sh", source)["status"], "playing");
    }
    assert_contains(&site.try_upload(&ann, "bot.sh", "").expect(507).body, "all 64 MB");

    // With five versions so far, this leaves room for one. Those that were rejected take none.
    change("term/league.db", "WITH RECURSIVE n(i) AS (VALUES (5) UNION ALL SELECT i + 1 FROM n WHERE i < 3098)
        INSERT INTO versions SELECT i, 'old', i, iif(i < 2999, 'retired', 'rejected'), 0, 1, 'hunter',
            NULL, NULL, NULL, '', '' FROM n");
    assert_eq!(site.submit(&ben, "bot.sh", bot(":"))["status"], "playing");
    assert_contains(&site.try_upload(&ben, "bot.sh", "").expect(507).body, "all the versions");
    site.restore(&site.sign_in(&ann), 1).expect(303);
    let run = scratch.run("referee league add term parity --name late").assert_status(2);
    assert_contains(&run.stderr, "a league holds 3000 versions");
}
