//! The page by touch alone, by keyboard alone, and with a mouse.

use serde_json::json;

use super::Server;
use super::page::{await_shot, cell, fire, has_turn, ships, start_small};
use crate::support::browser::{Browser, DESKTOP, PHONE};
use crate::support::{Scratch, assert_contains, is_installed};

#[test]
fn a_phone_plays_a_whole_game_by_touch_and_keeps_its_record_and_replay() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut phone = Browser::open(&server.url(), PHONE);
    phone.click("#solo");
    start_small(&mut phone);
    phone.click(&cell(1));
    phone.click(&cell(2));
    phone.click(&cell(2));
    assert_eq!(ships(&mut phone), "A3 B3 C3");
    phone.click(".tray .chip:nth-child(2)");
    phone.click(&cell(6));
    phone.wait_for("It does not fit there.");
    phone.click(&cell(20));
    phone.click(&cell(23));
    assert_eq!(ships(&mut phone), "A3 B3 C3 E1 E2 E4 E5");
    phone.assert_fits_its_width();
    phone.click("Ready");
    phone.click("#hints");
    phone.locate(".chance");
    while has_turn(&mut phone) {
        phone.assert_fits_its_width();
        fire(&mut phone);
    }
    assert_eq!(phone.count(".hull"), 6);
    let is_won = phone.text("#banner") == "You win!";
    let record = format!("Hard (parity)\t{}\t{}", u8::from(is_won), u8::from(!is_won));
    assert_contains(&phone.text("#record"), &record);
    phone.visit(&server.url());
    phone.wait_for("Accuracy");
    assert_contains(&phone.text("#record"), &record);

    let replay = phone.eval("document.querySelector('#replay').href");
    phone.click("Play again");
    phone.wait_for("hide your fleet");
    phone.visit(replay.as_str().unwrap());
    phone.wait_for("Shot 0 of");
}

#[test]
fn a_keyboard_plays_a_whole_game_of_salvos() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut browser = Browser::open(&server.url(), DESKTOP);
    browser.press_on("#solo", "Enter");
    browser.press_on("#size", "5");
    browser.wait_until("document.querySelectorAll('#fleet .chip').length == 3");
    browser.press_on("#rules summary", "Enter");
    browser.press_on("#shots", "2");
    browser.press_on("#clocks summary", "Enter");
    browser.press_on("#pace", "a");
    browser.press_on("#start", "Enter");
    browser.locate("#placing");
    browser.press("Enter ArrowDown r Enter ArrowLeft Enter");
    assert_eq!(ships(&mut browser), "A1 A2 A3 B1 B4 B5 C1");
    browser.press_on(".tools .primary", "Enter");

    // The last salvo has the one cell that is left.
    for turn in 0..13 {
        if !has_turn(&mut browser) {
            break;
        }
        for index in 2 * turn..(2 * turn + 2).min(25) {
            let at = browser.eval("Number(document.activeElement.dataset.cell)").as_u64().unwrap();
            (0..(index / 5 + 5 - at / 5) % 5).for_each(|_| browser.press("ArrowDown"));
            (0..(index % 5 + 5 - at % 5) % 5).for_each(|_| browser.press("ArrowRight"));
            browser.press("Space");
        }
        await_shot(&mut browser, |browser| browser.press("Tab Enter"));
    }
    browser.wait_for("Accuracy");
    browser.press("Enter Tab");
    assert_eq!(browser.eval("document.activeElement.id"), "again");
}

#[test]
fn ships_are_dragged_and_an_illegal_spot_shows_before_the_drop() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    for screen in [PHONE, DESKTOP] {
        let mut browser = Browser::open(&server.url(), screen);
        browser.click("#solo");
        start_small(&mut browser);
        let mut drag = |from: &str, to: usize| {
            let (from, to) = (browser.locate(from), browser.locate(&cell(to)));
            browser.drag(from, to);
            ships(&mut browser)
        };
        assert_eq!(drag(".tray .chip", 6), "B1 B2 B3");
        assert_eq!(drag(&cell(5), 12), "C3 C4 C5");
        assert_eq!(drag(".tray .chip:nth-child(2)", 11), "C3 C4 C5");
        assert_eq!(drag(".tray .chip:nth-child(2)", 4), "A4 A5 C3 C4 C5");
        if screen == DESKTOP {
            let (x, y) = browser.locate(&cell(11));
            browser.call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": x, "y": y}));
            browser.locate(".ghost.illegal");
        }
    }
}

#[test]
fn a_finger_on_a_large_board_aims_before_it_fires() {
    if !is_installed("chromium") {
        return;
    }
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut phone = Browser::open(&server.url(), PHONE);
    phone.click("#solo");
    phone.choose("#size", "15x15");
    phone.wait_until("document.querySelectorAll('#fleet .chip').length > 5");
    phone.click("#start");
    phone.click("Random");
    phone.click("Ready");
    assert!(has_turn(&mut phone));
    phone.click(&cell(16));
    phone.click(&cell(17));
    phone.assert_fits_its_width();
    await_shot(&mut phone, |phone| phone.click("Fire at B3"));
    assert_contains(&phone.text(".news"), "at B3");

    phone.click("Leave");
    phone.click("Leave the game");
    phone.locate("#lobby");
    phone.click("Leave");
    assert_contains(&phone.text("#record"), "Hard (parity)\t0\t1");
}
