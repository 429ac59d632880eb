//! What the public pages say, in every game.

use super::{Site, contest_of, contest_under, invite, links};
use crate::league::bot;
use crate::support::processes::wait_until;
use crate::support::{Scratch, assert_contains, is_installed};

/// The lines that a page offers for pasting.
pub fn commands(page: &str) -> Vec<String> {
    let text = |rest: &str| {
        let line = rest.split("</pre>").next().unwrap();
        line.replace("<span>", "").replace("</span>", "").replace("&quot;", "\"")
    };
    page.split("<pre class=\"command\">").skip(1).map(text).collect()
}

#[test]
fn the_rules_are_this_contests_own_and_its_kit_passes_the_check_that_they_give() {
    let scratch =
        Scratch::with_file("pond.map", "size 3 4\nship boat 2\nland B2\nrule again yes\n");
    scratch.shell("mkdir -p hosts-own entrant").ok();
    let rules =
        "-f pond.map -t 50 --startup 0 --budget 77 --memory 300 --allow hosts-own --seed 424242";
    scratch.run(&format!("referee league init term {rules} --baselines random")).ok();
    let site = Site::start(&scratch, "--upload-size 3");
    let page = site.get("rules", &[]).expect(200).body;
    for part in [
        "3 rows and 4 columns, with land at B2",
        "boat",
        "earns another turn",
        "77 s",
        "300 MB",
        "3 MB, and 12 MB",
    ] {
        assert_contains(&page, part);
    }
    assert!(!page.contains("hosts-own") && !page.contains("424242"));
    assert!(links(&page, "kits/").contains(&"kits/bot.sh"));
    for (path, file) in [("kits/bot.sh", "bot.sh"), ("contest.map", "contest.map")] {
        let download = site.get(path, &[]).expect(200);
        assert_contains(download.header("content-disposition").unwrap(), file);
        scratch.write(&format!("entrant/{file}"), download.body);
    }
    scratch
        .shell(&format!("cd entrant && {}", commands(&page)[0].replace("bot.py", "bot.sh")))
        .ok();

    let protocol = site.get("protocol", &[]).expect(200).body;
    assert!(protocol.contains("<code>fire N</code>") && protocol.contains("<table>"));
    for page in [protocol, site.get("packing", &[]).expect(200).body] {
        assert!(links(&page, "").iter().all(|link| !link.contains(".md")));
        links(&page, "#")
            .iter()
            .for_each(|it| assert_contains(&page, &format!("id=\"{}\"", &it[1..])));
    }
}

#[test]
fn filler_and_escape_have_their_own_protocol_kit_and_replays() {
    if !is_installed("python3") {
        return;
    }
    for (game, word) in [("filler", "Plateau"), ("escape", "hello escape")] {
        let (scratch, _) = contest_under(&format!("--game {game} -t 0 --startup 0 --set 2"), ["x"]);
        let (site, ann) = (Site::start(&scratch, ""), invite(&scratch, "ann").remove(0));
        assert_contains(&site.get("protocol", &[]).body, word);
        assert_contains(&site.get("rules", &[]).body, &format!("The game is {game}"));
        let kit = site.get("kits/bot.py", &[]).expect(200).body;
        assert_eq!(site.submit(&ann, "bot.py", kit)["status"], "playing");
        wait_until("a game is kept", || site.get("", &[]).body.contains("replays/1\""));
        assert_contains(&site.get("replays/1", &[]).expect(200).body, "ann-v1");
    }
}

#[test]
fn a_page_is_sent_again_only_when_it_has_changed() {
    let (scratch, [ann]) = contest_under(&crate::league::RULES.replace(",hunter", ""), ["ann"]);
    let site = Site::start(&scratch, "");
    let known = format!("If-None-Match: {}", site.get("", &[]).header("etag").unwrap());
    site.get("", &[&known]).expect(304);
    site.submit(&ann, "bot.sh", bot(":"));
    assert_contains(&site.get("", &[&known]).expect(200).body, "1 entry");
}

#[test]
fn what_is_not_there_gets_a_page_that_leads_back_or_json() {
    let (scratch, _) = contest_of(["ann"]);
    let site = Site::start(&scratch, "");
    for path in ["entries/99", "entries/x", "replays/9999", "replays/-1", "kits/bot.cobol"] {
        assert_contains(&site.get(path, &[]).expect(404).body, "href=\"../site.css\"");
    }
    assert!(site.get("api/nothing", &[]).expect(404).json()["error"].is_string());
}
