//! The page after a wrong click, a closed tab, a clock that ran out or a bot that failed.

use serde_json::json;

use super::Server;
use super::controls::{fire, has_turn, place_at_the_top, ships, start_small};
use crate::support::browser::{Browser, DESKTOP};
use crate::support::{Scratch, assert_contains, is_installed};

/// Runs `test` on the page of a new room.
fn in_a_room(mode: &str, options: &str, test: impl FnOnce(&Server<'_>, &mut Browser)) {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, options);
    let mut browser = Browser::open(&server.url(), DESKTOP);
    browser.click(mode);
    browser.locate("#lobby");
    test(&server, &mut browser);
}

fn resume_message(browser: &mut Browser) -> serde_json::Value {
    browser.eval("({ do: 'resume', ...JSON.parse(localStorage['arena.seat']) })")
}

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
fn a_whole_salvo_is_sent_before_the_clock_runs_out() {
    in_a_room("#online", "", |_, browser| {
        browser.choose("#turn-seconds", "120");
        browser.choose("#size", "5x5");
        browser.wait_until("document.querySelectorAll('#fleet .chip').length == 3");
        browser.choose("#shots", "2");
        browser.click("#start");
        place_at_the_top(browser);
        assert!(has_turn(browser));
        assert_eq!(browser.text(".rules"), "Shots a turn: 2.");
        browser.click("#battle [data-cell='0']");
        browser.click("#battle [data-cell='24']");
        browser.eval("{ const late = performance.now() + 119000; performance.now = () => late }");
        browser.wait_until("/at E5[^]*at A1/.test(document.querySelector('.news').innerText)");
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

#[test]
fn the_keyboard_stays_among_the_seats_when_its_button_goes() {
    in_a_room("#watch", "", |_, browser| {
        browser.click("Add a seat");
        browser.press_on("[aria-label='Remove seat 3']", "Enter");
        browser.wait_until("document.activeElement.id == 'seat-1'");
    });
}
