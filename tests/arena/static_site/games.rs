//! The three ways to play.

use serde_json::json;

use super::{on_the_site, reload, wait_for_replay};
use crate::serve::{LIVING_SHIPS, fire, has_turn, place_at_the_top, start_small};
use crate::support::browser::{Browser, DESKTOP, PHONE};
use crate::support::{Scratch, assert_contains};

const BOARDS: &str = "[...document.querySelectorAll('.board svg')].map(sea => sea.outerHTML)";

/// Plays on to the result, and returns the log behind its link, which has passed `referee verify`.
pub fn finish_game(browser: &mut Browser) -> String {
    while has_turn(browser) {
        fire(browser);
    }
    browser.locate("#log");
    let log = browser.eval("fetch(document.querySelector('#log').href).then(log => log.text())");
    let log = log.as_str().unwrap().to_owned();
    Scratch::with_file("game.log", &log).run("referee verify game.log").ok();
    log
}

#[test]
#[ignore = "builds the site"]
fn a_phone_plays_a_bot_through_reloads_and_opens_the_replay() {
    on_the_site(PHONE, |_, phone| {
        phone.locate("#open-log");
        phone.assert_fits_its_width();
        assert_eq!(phone.count("#online, #code"), 0);
        phone.click("#solo");
        start_small(phone);
        phone.locate("#placing");
        reload(phone);
        place_at_the_top(phone);
        for _ in 0..3 {
            assert!(has_turn(phone));
            fire(phone);
        }
        assert!(has_turn(phone));
        let boards = phone.eval(BOARDS);
        reload(phone);
        assert!(has_turn(phone));
        assert_eq!(phone.eval(BOARDS), boards);
        phone.click("#hints");
        phone.locate(".chance");

        let log = finish_game(phone);
        let record = phone.text("#record");
        assert_contains(&record, "parity");
        reload(phone);
        assert_eq!(finish_game(phone), log);
        assert_eq!(phone.text("#record"), record);
        phone.click("#replay");
        wait_for_replay(phone, "Shot 0 of");
        phone.assert_fits_its_width();
        phone.click("Close");
        phone.click("Play again");
        phone.locate("#placing");
    });
}

#[test]
#[ignore = "builds the site"]
fn admiral_learns_over_rematches_and_reloads() {
    on_the_site(DESKTOP, |_, browser| {
        browser.click("#solo");
        browser.choose("#seat-1", "4");
        start_small(browser);
        let finds_the_fleet = [0, 1, 2].map(|game| {
            if game > 0 {
                reload(browser);
                browser.click("Play again");
                browser.click("Clear");
            }
            place_at_the_top(browser);
            let log = finish_game(browser);
            let first_heat = log.lines().find_map(|line| line.strip_prefix("heat p2 p1 ")).unwrap();
            let heat = Vec::from_iter(first_heat.split(' ').map(|it| it.parse::<f64>().unwrap()));
            let (fleet, water) = heat.split_at(7);
            fleet.iter().all(|ship| water.iter().all(|water| ship > water))
        });
        assert!(matches!(finds_the_fleet, [false, _, true]), "{finds_the_fleet:?}");
    });
}

#[test]
#[ignore = "builds the site"]
fn a_shared_screen_hides_the_fleets_after_a_reload_and_after_back() {
    on_the_site(DESKTOP, |_, browser| {
        browser.click("#together");
        start_small(browser);
        for turn in 0..15 {
            let look = format!("I am Player {}", turn % 2 + 1);
            browser.click(&look);
            browser.locate("#placing, .target");
            match turn {
                1 | 4 => reload(browser),
                5 => leave_and_come_back(browser),
                _ => {}
            }
            if [1, 4, 5].contains(&turn) {
                browser.locate("#look");
                assert_eq!(browser.count(LIVING_SHIPS), 0);
                browser.click(&look);
            }
            if turn < 2 {
                place_at_the_top(browser);
            } else {
                assert!(has_turn(browser));
                fire(browser);
            }
        }
        assert_contains(&finish_game(browser), "end winner=p1");
    });
}

fn leave_and_come_back(browser: &mut Browser) {
    browser.call("Page.navigate", json!({"url": "data:,elsewhere"}));
    browser.wait_until("location.protocol == 'data:' && document.readyState == 'complete'");
    browser.eval("history.back()");
    browser.wait_until("location.protocol == 'http:'");
}

#[test]
#[ignore = "builds the site"]
fn watched_bots_stay_paused_over_a_reload_and_their_replay_opens_in_a_tab() {
    on_the_site(DESKTOP, |host, browser| {
        browser.click("#watch");
        browser.choose("#map", "sheep7");
        browser.click("Add a seat");
        browser.locate("#seat-2");
        browser.click("#start");
        browser.click("#thinking");
        browser.locate(".chance");
        browser.click("Pause");
        browser.wait_until("sessionStorage['arena.room'].includes('\"is_paused\":true')");
        reload(browser);
        browser.wait_for("Paused");
        browser.choose("#pace", "0");
        browser.click("Play");
        assert_contains(&finish_game(browser), "player p3");

        let link = browser.eval("document.querySelector('#replay').href");
        let mut tab = browser.another_tab(link.as_str().unwrap());
        wait_for_replay(&mut tab, "Shot 0 of");
        tab.click("Close");
        assert_eq!(tab.eval("location.href"), host.url());
    });
}
