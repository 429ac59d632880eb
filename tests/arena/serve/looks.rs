//! What the page makes plain, what fits on a screen, and where the focus is.

use serde_json::json;

use super::page::{
    await_shot, cell, has_turn, in_a_room, play_to_the_last_shot, start_against_ben, start_small,
    with_a_server,
};
use crate::support::assert_contains;
use crate::support::browser::{Browser, PHONE, PHONE_ON_ITS_SIDE};

/// The lowest contrast of any text on a card, as WCAG 2 defines it.
const LOWEST_CONTRAST: &str = "(() => {
    const channels = colour => colour.match(/[\\d.]+/g).map(Number);
    const linear = value => value <= 10 ? value / 3294 : (value / 269 + 0.0513) ** 2.4;
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    return Math.min(...[...document.querySelectorAll('.news :is(p, span), figcaption *')].map(text => {
        let [opacity, back] = [1, null];
        for (let element = text; !back; element = element.parentElement) {
            const style = getComputedStyle(element);
            opacity *= style.opacity;
            if (channels(style.backgroundColor).length == 3) back = channels(style.backgroundColor);
        }
        const ink = channels(getComputedStyle(text).color).map((value, index) => back[index] + opacity * (value - back[index]));
        return Math.max(light(ink) / light(back), light(back) / light(ink));
    }));
})()";

#[test]
#[ignore = "slow"]
fn a_sinking_and_the_end_are_said_in_so_many_words_that_can_be_read() {
    with_a_server("", |server| {
        let mut phone = Browser::open(&server.url(), PHONE);
        let mut ben = start_against_ben(server, &mut phone);
        phone.eval(
            "window.said = [];
            new MutationObserver(([{addedNodes}]) => addedNodes.forEach(it => said.push(it.innerText)))
                .observe(headlines, {childList: true})",
        );
        play_to_the_last_shot(&mut phone, &mut ben);
        let said = json!(["Ben’s cruiser is sunk!", "Ben’s destroyer is sunk!"]);
        assert_eq!(phone.eval("said"), said);
        for _ in ["light", "dark"] {
            let contrast = phone.eval(LOWEST_CONTRAST).as_f64().unwrap();
            assert!(contrast >= 4.5, "{contrast}");
            phone.eval("document.documentElement.classList.toggle('dark')");
        }
        phone.click(&cell(6));
        phone.locate("#result");
        assert_eq!(phone.text("[data-board='1'] .tag"), "SUNK");
    });
}

#[test]
#[ignore = "slow"]
fn a_phone_on_its_side_shows_the_whole_board_and_fire_and_both_salvos() {
    with_a_server("", |server| {
        let mut phone = Browser::open(&server.url(), PHONE_ON_ITS_SIDE);
        let assert_in_sight = |phone: &mut Browser, selector: &str| {
            let script = format!(
                "[...document.querySelectorAll('{selector}')].map(it => it.getBoundingClientRect())
                    .filter(box => box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth).length"
            );
            assert_eq!(phone.eval(&script), 2, "{selector}");
        };
        phone.click("#solo");
        phone.choose("#seat-1", "0");
        phone.choose("#shots", "5");
        phone.choose("#pace", "0");
        phone.click("#start");
        phone.locate("#placing");
        assert_in_sight(&mut phone, ".board, .tools");
        phone.click("Random");
        phone.click("Ready");
        assert!(has_turn(&mut phone));
        assert_in_sight(&mut phone, ".target .board, #fire");
        (0..5).for_each(|index| phone.click(&cell(index)));
        await_shot(&mut phone, |phone| phone.click("#fire"));
        phone.wait_for("Your turn");
        assert!(phone.text(".news p").starts_with("Easy (random) "));
        let own = phone.text(".news p + p");
        ["Player", "A1", "A2", "A3", "A4", "A5"]
            .iter()
            .for_each(|word| assert_contains(&own, word));
    });
}

#[test]
#[ignore = "slow"]
fn the_page_tells_the_room_what_to_do_if_the_clock_runs_out() {
    in_a_room("#solo", "", |_, browser| {
        browser.click("Add a seat");
        browser.choose("#turn-seconds", "120");
        browser.choose("#shots", "2");
        browser.eval(
            "window.sent = {};
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) { sent[JSON.parse(text).do] = JSON.parse(text); send.call(this, text); }",
        );
        start_small(browser);
        browser.click(&cell(1));
        browser.wait_until("sent.draft.ships.join(' ') == '0,1,2  '");
        [3, 5].into_iter().for_each(|index| browser.click(&cell(index)));
        browser.click("Ready");
        assert!(has_turn(browser));
        assert_eq!(browser.text(".rules"), "Shots a turn: 2.");
        browser.click("Aim at Medium (hunter)");
        browser.click(&cell(24));
        browser.wait_until("sent.aim.target == 2 && sent.aim.cells.join() == '24'");
    });
}

#[test]
#[ignore = "slow"]
fn the_focus_stays_where_it_is_in_the_set_up() {
    in_a_room("#solo", "", |_, browser| {
        let focused = "(it => it.id || it.title || it.innerText)(document.activeElement)";
        browser.press_on(".chairs + .row button", "Enter Enter Enter");
        assert_eq!((browser.count(".chairs li"), browser.eval(focused)), (4, json!("Add a seat")));
        browser.press_on("#seat-1", "a");
        browser.locate("#name-1");
        assert_eq!(browser.eval(focused), "seat-1");
        browser.press_on("#raise-1", "Enter");
        assert_eq!(browser.eval(focused), "raise-0");
        browser.press_on("#fleet .chip:last-child", "Enter");
        assert_eq!(browser.eval(focused), "Take out the submarine");
    });
}
