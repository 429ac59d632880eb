//! The way of an upload, from the request to its verdict.

use serde_json::json;

use super::{
    MULTIPART, Site, await_no_uploads, bearer, built_by, contest_of, multipart, wait_for_file,
};
use crate::league::{bot, show, statuses};
use crate::support::processes::wait_until;
use crate::support::{assert_contains, is_installed, zip_of};

#[test]
fn an_upload_is_queued_built_checked_and_then_plays() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let site = Site::start(&scratch, "");
    let waits = bot(&wait_for_file(&scratch, "checked"));
    let entry = built_by(&wait_for_file(&scratch, "built"), &waits);
    let receipt = site.try_upload(&ann, "bot.zip", entry).expect(202);
    assert_eq!(receipt.json(), json!({"id": 1, "status": "queued"}));
    let second = site.upload(&ann, "bot.sh", bot(":"));
    let state = |status, version: Option<u64>, checking| json!({"id": 1, "status": status, "version": version, "reason": null, "ahead": null, "checking": checking});
    wait_until("it is built", || site.submission(&ann, 1) == state("building", None, false));
    let waiting = site.submission(&ann, second);
    assert_eq!((&waiting["status"], &waiting["ahead"]), (&json!("queued"), &json!(1)));
    scratch.write("built", "");
    wait_until("it is checked", || site.submission(&ann, 1) == state("building", None, true));
    scratch.write("checked", "");
    assert_eq!(site.verdict(&ann, 1), state("playing", Some(1), false));

    assert_eq!(site.verdict(&ann, second)["version"], 2);
    assert_eq!(site.row("ann")["version"], 2);
    site.await_games("ann", 20);
    await_no_uploads(&scratch);
}

#[test]
fn a_rejection_has_its_reason_and_the_version_before_plays_on() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let site = Site::start(&scratch, "");
    site.submit(&ann, "bot.sh", bot(":"));
    let deep_link = "p=$(seq 900 | sed 's|.*|a/|' | tr -d '\\n'); mkdir -p $p; ln -s . ${p}link";
    for (version, (file, contents, reason)) in (2..).zip([
        ("bot.zip", built_by("echo 'line 3: no such word' >&2; exit 1", ""), "no such word"),
        ("bot.sh", bot("echo out of luck >&2; exit 3").into(), "out of luck"),
        ("bot.zip", b"no zip at all".to_vec(), "pack it again"),
        ("bot.zip", zip_of(&[("../bot.sh", "")]), "../bot.sh"),
        ("bot.zip", zip_of(&[("in/bot.sh", &bot(":")), ("in/C:/x", "")]), "C:/x"),
        ("bot.zip", built_by(deep_link, &bot(":")), "too deep"),
        ("bot.toml", b"run = 'admiral'".to_vec(), "an entry must bring its own"),
        ("hunter", Vec::new(), "bot.toml"),
    ]) {
        let verdict = site.submit(&ann, file, contents);
        assert_eq!(
            (&verdict["status"], &verdict["version"]),
            (&json!("rejected"), &json!(version))
        );
        assert_contains(verdict["reason"].as_str().unwrap(), reason);
    }
    assert_eq!(statuses(&site.standings()), "ann 1 playing");
}

#[test]
fn an_entrant_goes_back_to_an_earlier_version_of_their_own() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "");
    for source in [bot(": one"), bot(": two"), "exit".into()] {
        site.submit(&ann, "bot.sh", source);
    }
    let cookie = site.sign_in(&ann);
    let page = site.get("me", &[&cookie]).body;
    assert_eq!((page.matches("Go back to version").count(), page.contains("restore-1")), (1, true));
    site.restore(&site.sign_in(&ben), 1).expect(404);
    site.restore(&cookie, 3).expect(404);
    site.restore(&cookie, 1).expect(303);
    assert_eq!(site.verdict(&ann, 4)["version"], 1);
    assert_contains(&site.get("me", &[&cookie]).body, "Version 1 plays again");
    assert_eq!(site.submit(&ann, "bot.sh", bot(": one"))["version"], 1);
    assert_eq!(
        statuses(&show(&scratch, "term --all-versions")),
        "ann 1 playing, ann 2 retired, ann 3 rejected"
    );
}

#[test]
fn a_form_without_one_file_is_refused_and_no_name_leads_out() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let site = Site::start(&scratch, "");
    let whole = String::from_utf8(multipart("bot.sh", bot(":"))).unwrap();
    for (kind, body, message) in [
        ("Content-Type: text/plain", bot(":"), "multipart field `bot`"),
        (MULTIPART, whole.replace("\"bot\"", "\"file\""), "multipart field `bot`"),
        (MULTIPART, whole.replace("; filename=\"bot.sh\"", ""), "multipart field `bot`"),
        (MULTIPART, whole.replace("bot.sh", ""), "No file came"),
        (MULTIPART, whole.replace("bot.sh", "a/.."), "Rename it"),
        (MULTIPART, whole.replace("bot.sh", &"x".repeat(300)), "too long"),
        (MULTIPART, whole[..whole.len() - 20].to_owned(), "cut off"),
        (MULTIPART, whole.replace("--BOUNDARY--\r\n", &whole), "one file"),
    ] {
        let response = site.post("api/submissions", &[&bearer(&ann), kind], body).expect(400);
        assert_contains(response.json()["error"].as_str().unwrap(), message);
    }
    for name in ["../../../out.sh", r"C:\Users\ann\bot.sh", "mön bot.sh", "-x.sh"] {
        assert_eq!(site.submit(&ann, name, bot(":"))["status"], "playing", "{name}");
    }
    assert!(
        !scratch.path("out.sh").exists()
            && scratch.path("term/versions/0002-ann-v1/out.sh").exists()
    );
    await_no_uploads(&scratch);
}

#[test]
fn the_lines_on_an_entrants_page_work_when_pasted() {
    if !is_installed("curl") {
        return;
    }
    let (scratch, [ann]) = contest_of(["ann"]);
    let site = Site::start(&scratch, "");
    scratch.write("bot.zip", zip_of(&[("my bot/bot.sh", &bot(":"))]));
    let lines = super::pages::commands(&site.get("me", &[&site.sign_in(&ann)]).body);
    let paste =
        |line: &str| scratch.shell(&format!("export no_proxy='*' TOKEN={ann}; {line}")).ok();
    assert_eq!(paste(&lines[0]), "{\"id\":1,\"status\":\"queued\"}\n");
    site.verdict(&ann, 1);
    assert_contains(&paste(&lines[1].replace("/ID", "/1")), "\"status\":\"playing\"");
}
