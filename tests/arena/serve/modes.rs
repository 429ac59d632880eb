//! The page at a shared screen, as a spectator, and online.

use serde_json::json;

use super::Server;
use super::page::{LIVING_SHIPS, fire, has_turn, place_at_the_top, start_small};
use crate::support::browser::{Browser, DESKTOP, PHONE};
use crate::support::{Scratch, assert_contains, is_installed};

#[test]
#[ignore = "slow"]
fn a_shared_screen_shows_no_ship_during_a_hand_over() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut browser = Browser::open(&server.url(), DESKTOP);
    browser.click("#together");
    start_small(&mut browser);
    for (turn, seat) in [0, 1].into_iter().cycle().enumerate() {
        browser.locate("#look, #result");
        if browser.count("#result") == 1 {
            break;
        }
        assert_eq!(browser.count(LIVING_SHIPS), 0);
        browser.click(&format!("I am Player {}", seat + 1));
        if turn < 2 {
            place_at_the_top(&mut browser);
        } else {
            assert!(has_turn(&mut browser));
            let own = browser.count(&format!("[data-board='{seat}'] {LIVING_SHIPS}"));
            assert!(own > 0 && own == browser.count(LIVING_SHIPS));
            fire(&mut browser);
        }
    }
    assert_eq!(browser.text("#banner"), "Player 1 wins");
    assert_eq!(browser.count("#record"), 0);
}

#[test]
#[ignore = "slow"]
fn bots_can_be_watched_and_paused_and_their_ships_and_heat_shown() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut browser = Browser::open(&server.url(), DESKTOP);
    browser.click("#watch");
    browser.choose("#map", "sheep7");
    browser.click("Add a seat");
    browser.locate("#seat-2");
    browser.click("#start");
    browser.click("#thinking");
    browser.locate(".chance");
    browser.click("Pause");
    browser.wait_for("Paused");
    assert_eq!(browser.count(".board .hull"), 9);
    browser.click("#ships");
    assert_eq!(browser.count(LIVING_SHIPS), 0);
    browser.click("#thinking");
    assert_eq!(browser.count(".chance"), 0);
    browser.choose("#pace", "0");
    browser.click("Play");
    browser.wait_for("Accuracy");
    assert_eq!(browser.count("#result tr"), 4);
    browser.click("Change settings");
    browser.locate("#lobby");
}

#[test]
#[ignore = "slow"]
fn two_browsers_with_hostile_names_play_through_a_refresh_and_a_lost_connection() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let names = ["<img src onerror=x.y>", "</b>&lt;WWWWWWWWWWWWWWWW"];
    let type_name = |browser: &mut Browser, name: &str| {
        browser.click("#name");
        browser.call("Input.insertText", json!({"text": name}));
    };
    let mut host = Browser::open(&server.url(), DESKTOP);
    type_name(&mut host, names[0]);
    host.eval("window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.line = this; } }");
    host.click("#online");
    host.locate("#join-link");
    let link = host.eval("document.querySelector('#join-link').value");
    let link = link.as_str().unwrap();
    let mut guest = Browser::open(link, PHONE);
    type_name(&mut guest, names[1]);
    guest.click("Join");
    guest.wait_for(names[0]);
    guest.assert_fits_its_width();
    host.choose("#turn-seconds", "120");
    start_small(&mut host);
    guest.locate("#clock");
    place_at_the_top(&mut guest);
    place_at_the_top(&mut host);

    for turn in 0.. {
        let browser = if turn % 2 == 0 { &mut host } else { &mut guest };
        if !has_turn(browser) {
            break;
        }
        let boards = "[...document.querySelectorAll('.board svg')].map(sea => sea.outerHTML)";
        let before = browser.eval(boards);
        match turn {
            3 => browser.visit(link),
            4 => {
                browser.eval("window.lost = line; line.close()");
                browser.wait_until("line != lost && !document.querySelector('[inert]')");
            }
            _ => {}
        }
        assert!(has_turn(browser));
        assert_eq!(browser.eval(boards), before);
        browser.assert_fits_its_width();
        fire(browser);
    }
    for browser in [&mut host, &mut guest] {
        browser.wait_for("Accuracy");
        names.iter().for_each(|name| assert_contains(&browser.text("#result table"), name));
        assert_eq!(browser.count("img"), 0);
        browser.assert_fits_its_width();
    }
    host.click("Leave");
    guest.locate("#again-with-bots");
}
