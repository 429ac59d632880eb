//! The page after a wrong click, a closed tab, a clock that ran out or a bot that failed.

use serde_json::json;

use super::page::{
    fire, has_turn, in_a_room, place_at_the_top, resume_message, ships, start_small,
};
use crate::support::assert_contains;

#[test]
fn a_seat_outlasts_a_refused_join_and_a_visit_from_another_window() {
    in_a_room("#online", "", |server, browser| {
        start_small(browser);
        browser.locate("#placing");
        let resume = resume_message(browser);
        let code = resume["code"].as_str().unwrap();
        let _other_window = server.enter(resume.clone());
        browser.wait_for("another window");
        browser.eval(&format!("location.hash = {}", json!(code)));
        browser.click("Join as another player");
        browser.wait_for("A game is on");
        browser.click(&format!("Return to room {code}"));
        browser.locate("#placing");
    });
}

#[test]
fn a_half_laid_fleet_outlasts_a_refresh() {
    in_a_room("#solo", "", |server, browser| {
        start_small(browser);
        browser.click("[data-cell='1']");
        browser.visit(&server.url());
        browser.click("[data-cell='5']");
        assert_eq!(ships(browser), "A1 A2 A3 B1 B2");
        browser.click("Clear");
        assert_eq!(ships(browser), "");
    });
}

#[test]
fn enter_alone_does_not_take_over_a_shared_screen() {
    in_a_room("#together", "", |_, browser| {
        start_small(browser);
        browser.locate("#look");
        assert_eq!(browser.eval("document.activeElement.id"), "hand-over");
        browser.press("Tab Enter");
        browser.locate("#placing");
    });
}

#[test]
fn a_move_that_the_clock_made_is_announced() {
    in_a_room("#online", "", |_, browser| {
        let list = "document.querySelector('#turn-seconds')";
        browser.eval(&format!(
            "{list}.add(new Option('', 1, true, true)); {list}.dispatchEvent(new Event('change'))"
        ));
        start_small(browser);
        place_at_the_top(browser);
        browser.wait_for("Time ran out");
    });
}

#[test]
fn the_result_says_why_a_bot_forfeited() {
    let bot = r#"--bot "wild=printf 'ready\nrandom\nZ9\n'""#;
    in_a_room("#solo", bot, |_, browser| {
        browser.choose("#seat-1", &(super::ADMIRAL + 1).to_string());
        start_small(browser);
        place_at_the_top(browser);
        assert!(has_turn(browser));
        fire(browser);
        browser.locate("#result");
        assert_contains(&browser.text("[data-board='1']"), "Z9 is off the");
    });
}
