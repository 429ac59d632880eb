//! What an entrant wrote stays theirs, and stays text.

use super::{Site, built_by, contest_of, links};
use crate::league::bot;
use crate::support::assert_contains;
use crate::support::processes::wait_until;

/// The page at `path` and every page that it links to, with their replays.
fn all_from(site: &Site<'_>, path: &str, headers: &[&str]) -> String {
    let page = site.get(path, headers).expect(200).body;
    let linked = [links(&page, "entries/"), links(&page, "replays/")].concat();
    page.clone()
        + &String::from_iter(linked.iter().map(|link| site.get(link, headers).expect(200).body))
}

#[test]
fn only_an_entrant_sees_their_source_build_output_standard_error_and_notes() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "");
    let source =
        bot(": ann-source; echo '# ann-note'; [ $game = 9 ] && echo ann-stderr >&2 && exit 1");
    site.submit(&ann, "ann-file.zip", built_by("echo ann-compiler", &source));
    site.submit(&ben, "bot.sh", "echo ben-rejected >&2");
    let (anns, bens) = (site.sign_in(&ann), site.sign_in(&ben));
    site.await_settled("ann", 1);

    let own = all_from(&site, "me", &[&anns]);
    ["ann-file", "ann-compiler", "ann-stderr", "ann-note"]
        .iter()
        .for_each(|it| assert_contains(&own, it));
    let own_page = site.get("me", &[&anns]).body;
    assert_contains(&own_page, "Loses to");
    let replays = links(&own_page, "replays/");
    for headers in [&[][..], &[&*bens]] {
        let mut seen = all_from(&site, "", headers) + &site.get("api/standings", headers).body;
        seen.extend(replays.iter().map(|link| site.get(link, headers).expect(200).body));
        assert!(seen.contains("Against the others") && seen.contains("\"status\":\"rejected\""));
        assert!(!seen.contains("ben-rejected"));
        seen += &site.get("me", headers).body;
        for secret in ["ann-file", "ann-source", "ann-compiler", "ann-stderr", "ann-note"] {
            assert!(!seen.contains(secret), "{secret}");
        }
    }
    assert!(!site.get("api/standings", &[]).body.contains("reason"));
    for path in ["site.db", "league.db", "versions/0002-ann-v1/bot.sh", "kits/..%2Fsite.db"] {
        site.get(path, &[]).expect(404);
    }
}

#[test]
fn neither_a_build_nor_a_bot_can_read_the_league_or_the_queue() {
    let (scratch, [ann, ben]) = contest_of(["ann", "ben"]);
    let site = Site::start(&scratch, "");
    site.submit(&ben, "bot.sh", bot(":"));
    let league = scratch.path("term").display().to_string();
    let files = ["site.db", "league.db", "versions/0002-ben-v1/bot.sh", "uploads/$id/bot.zip"];
    let files = files.map(|file| format!("{league}/{file}")).join(" ");
    let look = |id| {
        format!(
            "id={id}; for file in bot.sh {files}; do [ -e $file ] || echo missing; \
             head -c 1 $file >/dev/null 2>&1 && echo read $file || echo denied; done >&2; exit 1"
        )
    };
    for entry in [built_by(&look(2), ""), built_by("", &look(3))] {
        let reason = site.submit(&ann, "bot.zip", entry)["reason"].to_string();
        assert_contains(&reason, "read bot.sh");
        assert_eq!(
            (reason.matches("denied").count(), reason.contains("missing")),
            (4, false),
            "{reason}"
        );
    }
}

#[test]
fn names_and_what_a_compiler_says_stay_text() {
    let name = "<img src=x onerror=alert(1)>\"'";
    let (scratch, [token]) = contest_of([name]);
    let site = Site::start(&scratch, "");
    site.submit(&token, "bot.sh", bot("echo '# </script><img src=note>'"));
    let build = r"printf '</pre><img src=build>\033]0;title\007\n'; exit 1";
    site.submit(&token, "<img src=file>.zip", built_by(build, ""));
    let cookie = site.sign_in(&token);
    wait_until("it has lost", || site.get("me", &[&cookie]).body.contains("Loses to"));
    let pages = all_from(&site, "me", &[&cookie]) + &all_from(&site, "", &[]);
    assert!(!pages.contains("<img") && !pages.contains('\x1b'));
    for part in ["&lt;img src=x", "&lt;img src=build", "&lt;img src=file", "\\u003cimg src=note"] {
        assert_contains(&pages, part);
    }
    assert_eq!(site.row(name)["version"], 1);
    assert!(!scratch.read("err").contains('\x1b'));
    assert_contains(&site.get("me", &[&cookie]).head, "script-src 'self';");
}
