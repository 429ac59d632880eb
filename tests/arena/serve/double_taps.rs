//! A tap that was meant for one screen does nothing on the next, and Back shows no fleet.

use std::time::{Duration, SystemTime};

use super::page::{
    LIVING_SHIPS, cell, has_turn, place_at_the_top, play_to_the_last_shot, start_against_ben,
    start_small, with_a_server,
};
use crate::support::browser::{Browser, DESKTOP, PHONE};

const STEADY_TAPS: &[u64] = &[180, 600, 1100, 1600, 2100];

/// Taps `first`, and 180 ms later `second`, which has taken its place.
#[track_caller]
fn double_tap(browser: &mut Browser, first: &str, second: &str) {
    tap_on(browser, first, second, &[180]);
}

/// Taps `first`, and so many milliseconds later `second`. However long the page takes to show that,
/// the taps are dated as they would be.
#[track_caller]
fn tap_on(browser: &mut Browser, first: &str, second: &str, delays: &[u64]) {
    browser.locate(first);
    browser.wait_until("!document.querySelector('[data-guarded]')");
    // A little later, as the browser's clock may differ from this one.
    let (point, time) = (browser.locate(first), SystemTime::now() + Duration::from_millis(150));
    browser.drag_at(time, point, point);
    let point = browser.locate(second);
    browser.eval("window.clicks = 0; document.onclick = () => clicks++");
    for &delay in delays {
        browser.drag_at(time + Duration::from_millis(delay), point, point);
    }
    // Input is handled in order, so once this has counted the tap has been dealt with.
    browser.click("header b");
    browser.wait_until("clicks > 0");
    assert_eq!(browser.eval("clicks"), 1, "a later tap has pressed {second}");
}

#[test]
#[ignore = "slow"]
fn a_shared_screen_shows_no_fleet_after_a_double_tap_or_back_and_forward() {
    with_a_server("", |server| {
        let mut phone = Browser::open(&server.url(), PHONE);
        phone.click("#together");
        start_small(&mut phone);
        for name in ["I am Player 1", "I am Player 2"] {
            phone.click(name);
            place_at_the_top(&mut phone);
        }
        double_tap(&mut phone, "I am Player 1", &cell(0));
        tap_on(&mut phone, &cell(0), "I am Player 2", STEADY_TAPS);
        assert_eq!(phone.count(LIVING_SHIPS), 0);

        phone.click("I am Player 2");
        phone.locate(LIVING_SHIPS);
        // It runs first, so it sees the page as the browser has kept it.
        phone.eval(&format!(
            "addEventListener('pageshow', () => window.keptShips = document.querySelectorAll('{LIVING_SHIPS}').length, true);
            location.href = 'game.css'"
        ));
        phone.wait_until("location.pathname == '/game.css'");
        phone.eval("history.back()");
        phone.locate("I am Player 2");
        assert_eq!(phone.eval("keptShips"), 0, "null if the page was not kept at all");
        assert_eq!(phone.count(LIVING_SHIPS), 0);
    });
}

#[test]
#[ignore = "slow"]
fn a_double_tap_changes_nothing_in_the_set_up() {
    with_a_server("", |server| {
        let mut phone = Browser::open(&server.url(), PHONE);
        double_tap(&mut phone, "#solo", "#fleet .chip");
        double_tap(&mut phone, "#fleet .chip", "#fleet .chip");
        assert_eq!(phone.count("#fleet .chip"), 4);
        phone.click("Leave");
        double_tap(&mut phone, "#solo", "#start");
        double_tap(&mut phone, "#start", &cell(0));
        assert_eq!(phone.count(".tray .placed"), 0);
        double_tap(&mut phone, "Leave", "Leave the game");

        let mut browser = Browser::open(&server.url(), DESKTOP);
        let time = SystemTime::now();
        browser.press_on("#solo", "Enter");
        browser.wait_until("document.activeElement.id == 'start'");
        browser.eval("window.clicks = 0; document.onclick = () => clicks++");
        browser.press_at(time, "Enter Space");
        assert_eq!(browser.eval("clicks"), 0);
    });
}

#[test]
#[ignore = "slow"]
fn a_tap_as_the_game_ends_leaves_the_result_on_the_screen() {
    with_a_server("", |server| {
        let mut phone = Browser::open(&server.url(), PHONE);
        let mut ben = start_against_ben(server, &mut phone);
        play_to_the_last_shot(&mut phone, &mut ben);
        assert!(has_turn(&mut phone));
        tap_on(&mut phone, &cell(6), "Play again", STEADY_TAPS);
        assert_eq!(phone.text("#ending"), "Game over. Ben’s whole fleet is sunk.");
    });
}
