//! Tokens, sessions and origins. Each refusal stands beside the request that differs only in being right.

use super::{FORM, MULTIPART, Site, bearer, contest_of, contest_under, invite, multipart};
use crate::league::{RULES, bot};
use crate::support::assert_contains;

#[test]
fn the_api_takes_only_an_entrants_own_token_in_its_header() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "");
    let (cookie, body) = (site.sign_in(&ann), multipart("bot.sh", bot(":")));
    let session = cookie.rsplit_once('=').unwrap().1;
    let id = site.upload(&ann, "bot.sh", bot(":"));
    let wrong = [bearer(""), bearer(&ann[..ann.len() - 1]), bearer(session), bearer("' OR 1 --")];
    let others = [format!("Authorization: Basic {ann}"), cookie.clone(), "Accept: */*".into()];
    for header in wrong.iter().chain(&others) {
        let path = format!("api/submissions?token={ann}");
        let response = site.post(&path, &[header, MULTIPART, &site.origin()], &body).expect(401);
        assert_eq!(response.header("www-authenticate"), Some("Bearer"));
        site.get(&format!("api/submissions/{id}"), &[header]).expect(401);
    }
    site.get(&format!("api/submissions/{id}"), &[&bearer(&ann)]).expect(200);
    let anothers = site.get(&format!("api/submissions/{id}"), &[&bearer(&ben)]).expect(404);
    for unknown in ["2", "-1", "x", "99999999999999999999"] {
        let response = site.get(&format!("api/submissions/{unknown}"), &[&bearer(&ben)]);
        assert_eq!(response.expect(404).body, anothers.body);
    }
}

#[test]
fn tokens_and_sessions_are_in_no_file_log_page_or_address() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    assert!(ann != ben && ann.len() == "arena_".len() + 40);
    let site = Site::start(&scratch, "");
    let signed_in = site.post("sign-in", &[&site.origin(), FORM], format!("token=+{ann}%0A"));
    assert_eq!(signed_in.expect(303).header("location"), Some("me"));
    let cookie = site.sign_in(&ann);
    site.submit(&ann, "bot.sh", bot(":"));
    let refused = site.post("sign-in", &[&site.origin(), FORM], format!("token={ann}x"));
    let page = site.get("me", &[&cookie]);
    assert_eq!(page.header("cache-control"), Some("no-store"));
    assert_eq!(
        (refused.header("location"), refused.header("set-cookie")),
        (Some("me?unknown"), None)
    );
    let pages = page.body;
    for secret in [&ann, cookie.rsplit_once('=').unwrap().1] {
        let digits = secret.strip_prefix("arena_").unwrap();
        assert!(!pages.contains(digits));
        assert_eq!(scratch.run(&format!("grep -rls {digits} .")).stdout, "");
        let hash = format!("$(printf %s {secret} | sha256sum | cut -c-64)");
        assert_eq!(scratch.shell(&format!("grep -rls {hash} .")).stdout, "./term/site.db\n");
    }
}

#[test]
fn a_new_token_or_signing_out_ends_what_was_before() {
    let (scratch, [old, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "");
    let is_signed_in = |cookie: &str| site.get("me", &[cookie]).body.contains("Sign out");
    let (laptop, phone, bens) = (site.sign_in(&old), site.sign_in(&old), site.sign_in(&ben));
    let id = site.upload(&old, "bot.sh", bot(":"));
    site.post("sign-out", &[&laptop, &site.origin()], "").expect(303);
    assert!(!is_signed_in(&laptop) && is_signed_in(&phone));

    let new = invite(&scratch, "ann").remove(0);
    assert!(!is_signed_in(&phone) && is_signed_in(&bens));
    site.try_upload(&old, "bot.sh", bot(":")).expect(401);
    assert_eq!(site.verdict(&new, id)["status"], "playing");

    let sessions = Vec::from_iter((0..11).map(|_| site.sign_in(&new)));
    assert!(!is_signed_in(&sessions[0]) && is_signed_in(&sessions[1]));
}

#[test]
fn no_other_origin_can_act_for_an_entrant_who_is_signed_in() {
    let (scratch, [ann]) = contest_of(["ann"]);
    let site = Site::start(&scratch, "--origin https://arena.example");
    site.submit(&ann, "bot.sh", bot(":"));
    let cookie = site.sign_in(&ann);
    for (path, kind, body) in [
        ("upload", MULTIPART, multipart("bot.sh", bot(":"))),
        ("restore", FORM, "version=1".into()),
        ("sign-in", FORM, format!("token={ann}").into()),
        ("sign-out", FORM, Vec::new()),
    ] {
        for headers in [
            &["Origin: https://other.example"][..],
            &["Origin: http://127.0.0.1:1"],
            &["Origin: null"],
            &[],
            &["Origin: http://arena.example", "Host: arena.example"],
            &["Origin: http://rebound.example", "Host: rebound.example"],
        ] {
            site.post(path, &[&[&*cookie, kind], headers].concat(), &body).expect(403);
        }
        site.post(path, &[&cookie, kind, &site.origin()], &body).expect(303);
    }
    site.get("api/submissions/3", &[&bearer(&ann)]).expect(200);
    site.get("api/submissions/4", &[&bearer(&ann)]).expect(404);

    let cookie_from = |origin: &str| {
        let response = site.post("sign-in", &[origin, FORM], format!("token={ann}"));
        response.header("set-cookie").unwrap().to_owned()
    };
    assert!(cookie_from(&site.origin()).ends_with("; HttpOnly; SameSite=Lax"));
    assert!(cookie_from("Origin: https://arena.example").ends_with("SameSite=Lax; Secure"));
    assert_contains(&site.get("", &[]).head, "frame-ancestors 'none'");
}

#[test]
fn a_league_without_the_sandbox_gets_no_site() {
    let (scratch, _) = contest_under(&format!("{RULES} --no-sandbox"), ["ann"]);
    let run = scratch.run("referee league serve term --port 0").assert_status(2);
    assert_contains(&run.stderr, "a site runs strangers' code");
    assert_eq!(run.stdout, "");
}
