//! The page as people come and go, and as one browser has it open twice.

use serde_json::json;

use super::page::{
    cell, has_turn, in_a_room, join, place_at_the_top, start_against_ben, start_small,
    with_a_server,
};
use crate::support::assert_contains;
use crate::support::browser::{Browser, DESKTOP};

#[test]
#[ignore = "slow"]
fn a_friend_who_leaves_loses_at_once_and_the_result_outlasts_a_newcomer() {
    with_a_server("", |server| {
        let mut browser = Browser::open(&server.url(), DESKTOP);
        start_against_ben(server, &mut browser).send(json!({"do": "leave"}));
        browser.wait_for("Game over. Ben has left.");
        assert_eq!(browser.text("#banner"), "You win!");
        assert_eq!(browser.count("#again"), 0);
        browser.locate("Play again, with Hard (parity) in the empty seat");

        let cora = join(server, &mut browser, "Cora");
        assert!(cora.room["game"].is_null());
        browser.wait_for("Next game: Host, Cora.");
        let replay = "document.querySelector('#replay').href";
        let link = browser.eval(replay);
        browser.click("Change settings");
        browser.locate("#lobby");
        assert!(link.is_string() && browser.eval(replay) == link);
        browser.click("Leave");
        browser.wait_for("people\t1\t0");
    });
}

#[test]
#[ignore = "slow"]
fn a_refused_link_is_kept_and_a_second_link_is_followed() {
    with_a_server("", |server| {
        let [mut busy, mut ben] = server.firing_game();
        let open = server.room("online");
        let code = busy.code.as_str().unwrap().to_owned();
        let mut browser = Browser::open(&format!("{}#{code}", server.url()), DESKTOP);
        browser.click("Join");
        browser.locate("#problem");
        assert_contains(&browser.text("#invitation"), "A game is on");
        ben.send(json!({"do": "leave"}));
        busy.until(|room| room["game"]["id"].is_string());
        browser.click("Join");
        browser.locate(".chairs");
        assert_eq!(browser.text(".chairs li:has(.tag) .who"), "Anne\nhost");

        let follow = format!("location.hash = {}", open.code);
        browser.eval(&follow);
        browser.click(&format!("Return to room {code}"));
        browser.locate("#lobby");
        browser.eval(&follow);
        browser.wait_for(&format!("If you join, you leave room {code}."));
        busy.catch_up();
        assert_eq!(busy.room["chairs"][1]["name"], "Guest");
        browser.click("Join");
        browser.wait_for(&format!("Code {}", open.code.as_str().unwrap()));
        busy.until(|room| room["chairs"][1]["name"] == "");
    });
}

#[test]
#[ignore = "slow"]
fn two_tabs_count_each_game_once_and_keep_each_others_switches() {
    with_a_server("", |server| {
        let mut first = Browser::open(&server.url(), DESKTOP);
        // As version 0.1 stored it.
        first.eval(r#"localStorage["arena.record"] = '[["people", {"wins": 5, "losses": 3}]]'"#);
        let mut second = first.another_tab(&server.url());
        first.click("#hasSound");
        second.locate("#hasSound[aria-pressed=false]");
        second.click("#hasMusic");
        first.locate("#hasMusic[aria-pressed=true]");
        for (tab, record) in [(&mut first, "people\t6\t3"), (&mut second, "people\t7\t3")] {
            start_against_ben(server, tab).send(json!({"do": "leave"}));
            tab.wait_for(record);
        }
        for tab in [&mut first, &mut second] {
            tab.visit(&server.url());
            tab.locate("#result");
            assert_contains(&tab.text("#record"), "people\t7\t3");
            tab.locate("#hasSound[aria-pressed=false]");
        }
    });
}

#[test]
#[ignore = "slow"]
fn hints_are_for_the_fleet_of_this_game() {
    in_a_room("#solo", "", |_, browser| {
        // The chances of all cells add up to the cells of the fleet.
        let has_cells = |cells: usize| {
            let chances =
                "[...document.querySelectorAll('.chance')].map(it => Number(it.textContent))";
            format!("Math.round({chances}.reduce((a, b) => a + b, 0) / 100) == {cells}")
        };
        start_small(browser);
        place_at_the_top(browser);
        browser.click("#hints");
        browser.wait_until(&has_cells(7));
        browser.click("Leave");
        browser.click("Leave the game");
        browser.click("#fleet .chip:last-child");
        browser.click("#start");
        browser.click(&cell(1));
        browser.click(&cell(3));
        browser.click("Ready");
        assert!(has_turn(browser));
        browser.wait_until(&has_cells(5));
    });
}
