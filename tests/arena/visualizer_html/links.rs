//! The page's address, and the links that lead to it.

use serde_json::json;

use super::page;
use crate::support::browser::{Browser, DESKTOP};
use crate::support::{LOG, is_installed};
use crate::visualizer_analysis::duel;

#[test]
fn a_bad_link_is_explained_and_no_browser_refuses_the_address() {
    if !is_installed("chromium") {
        return;
    }
    let (scratch, url) = page(&(duel() + LOG), "");
    let mut browser = Browser::open(&format!("{url}#game=25&at=3"), DESKTOP);
    assert_eq!(
        browser.text("#problems"),
        "The link asks for game 25, but this page holds games 1 to 2. This is game 1."
    );
    assert_eq!(browser.text("#count"), "Shot 0 of 5");
    explains_each_bad_part(&mut browser);
    changes_its_address_less_often_than_safari_allows(&mut browser);
    works_as_a_blob(&mut browser, &scratch.read("page.html"));
}

fn explains_each_bad_part(browser: &mut Browser) {
    for (hash, problem, shown) in [
        ("at=99", "The link asks for shot 99, but the last is 5.", "#at=5&game=1"),
        ("at=-1", "The link’s “at=-1” means nothing here.", "#at=0&game=1"),
        ("at=2&seat=p3", "This game has no view for the link’s seat, “p3”.", "#at=2&game=1"),
        ("heat=<b>", "This game does not have the link’s heat, “<b>”.", "#at=0&game=1"),
        ("25", "The link’s “25” means nothing here.", "#at=0&game=1"),
        ("game=2&seat=p3", "", "#at=0&game=2&seat=p3"),
    ] {
        browser.eval(&format!("location.hash = '{hash}'"));
        browser.wait_until(&format!("location.hash == '{shown}'"));
        assert_eq!(browser.text("#problems"), problem);
    }
}

fn changes_its_address_less_often_than_safari_allows(browser: &mut Browser) {
    // All in one script, so that no timer can fire in between.
    let changes = browser.eval(
        "let changes = 0;
        const replace = history.replaceState.bind(history);
        history.replaceState = (...all) => (changes++, replace(...all));
        for (let step = 0; step < 60; step++) document.getElementById(step % 2 ? 'back' : 'forward').click();
        document.getElementById('end').click();
        changes",
    );
    assert!(changes.as_u64().unwrap() <= 50, "{changes}");
    browser.wait_until("location.hash == '#at=11&game=2&seat=p3'");
}

fn works_as_a_blob(browser: &mut Browser, html: &str) {
    assert_eq!(browser.count("#link[hidden]"), 0);
    let blob = format!("new Blob([{}], {{type: 'text/html'}})", json!(html));
    browser.eval(&format!("location = URL.createObjectURL({blob}) + '#at=2'"));
    browser.wait_for("Shot 2 of 5");
    browser.press("ArrowRight");
    assert_eq!(browser.text("#count"), "Shot 3 of 5");
    assert_eq!(browser.count("#link[hidden]"), 1);
}
