//! What the report shows: its tie-breaks, its walkovers, and all of it on a phone.

use super::TOURNAMENT;
use crate::support::browser::{Browser, PHONE};
use crate::support::{Scratch, assert_contains, is_installed};

/// Of two `first`, whoever fires first wins. So does `clumsy`, after a fault in every game.
fn event(entries: &str) -> (Scratch, String) {
    let scratch = Scratch::with_file("first", "ready\nA1\nA1\n");
    scratch.write("clumsy", "ready\nZ9\nA1\nA1\n");
    let options = "-s 1x2 --fleet 1 --on-fault retry --report r.html";
    let text = scratch.run(&format!("{TOURNAMENT} {options} {entries}")).ok();
    (scratch, text)
}

#[test]
fn the_tie_breaks_that_decided_a_rank_are_shown_and_no_others() {
    let three = "'cat clumsy' 'cat first' 'cat first' --names a,b,c -n 2";
    let alike = |count| format!("{}-n 1", "'cat first' ".repeat(count));
    for (entries, expected) in [
        (three.to_owned(), &["Places 1 to 3, by fewer faults: b (0), c (0), a (4)"][..]),
        (
            format!("{three} --format knockout"),
            &[
                "Semi-finals, by the better seed: b (2), c (3)",
                "Final, by fewer faults: b (0), a (2)",
            ],
        ),
        (
            alike(4) + " --names a,b,c,d",
            &[
                "Places 1 and 2, by points among the tied: c (1), a (0)",
                "Places 3 and 4, by points among the tied: d (1), b (0)",
            ],
        ),
        (
            alike(6) + " --names a,b,c,d,e,f --format swiss --rounds 2",
            &[
                "Places 1 and 2, by the opponents' points: a (1), c (0)",
                "Places 3 and 4, by the opponents' points: b (3), e (1)",
                "Places 5 and 6, by the opponents' points: d (4), f (3)",
            ],
        ),
    ] {
        let (scratch, text) = event(&entries);
        assert_eq!(
            Vec::from_iter(text.lines().filter(|line| line.contains(", by "))),
            expected,
            "{text}"
        );
        let page = scratch.read("r.html");
        assert_eq!(page.matches("<li id=\"tie-").count(), expected.len());
        expected.iter().for_each(|line| assert_contains(&page, line.split(':').next().unwrap()));
    }
}

#[test]
fn a_phone_shows_every_count_and_whole_names_and_leads_to_a_loss() {
    if !is_installed("chromium") {
        return;
    }
    let names = ["carol", "dave", "erin"].map(|name| format!("cs101-2026-student-{name}"));
    let entries = format!("'cat first' 'cat clumsy' ./missing -n 2 --names {}", names.join(","));
    let (scratch, _) = event(&entries);
    let mut browser = Browser::open(&format!("file://{}", scratch.path("r.html").display()), PHONE);
    browser.wait_for("A loss to watch");
    browser.assert_fits_its_width();
    let hidden_or_cut = "[...document.querySelectorAll('tbody :is(th, td, div), .upright span')]
        .filter(it => !it.clientWidth || it.scrollWidth > it.clientWidth + 1
            || (it.matches('span') && it.scrollHeight > it.clientHeight + 1)).length";
    assert_eq!(browser.eval(hidden_or_cut), 0);
    assert_eq!((browser.count(".walkover"), browser.count(".walkover a")), (4, 0));
    assert_eq!(browser.count(".cross a"), 4);
    browser.click("#loss-0 a");
    browser.wait_for("Shot 0 of 1");
    browser.press("End");
    browser.wait_for("cs101-2026-student-dave (p1) won");
    assert_eq!(browser.count(".hull"), 2);
}
