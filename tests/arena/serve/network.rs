//! The page on a link that is slow, or is cut.

use serde_json::json;

use super::Server;
use super::page::{
    LIVING_SHIPS, OPEN_CELL, TOP_FLEET, await_shot, cell, has_turn, place_at_the_top,
    start_against_ben, start_small, with_a_server,
};
use super::relay::{Direction, Relay};
use crate::support::browser::{Browser, PHONE};
use crate::support::{Scratch, assert_contains};

/// Runs `test` on a phone that reaches the server through a relay.
fn on_a_link(test: impl FnOnce(&Server<'_>, &Relay, &mut Browser)) {
    with_a_server("", |server| {
        let relay = Relay::to(&server.address);
        test(server, &relay, &mut Browser::open(&relay.url, PHONE));
    });
}

#[track_caller]
fn await_hold(phone: &mut Browser) {
    phone.wait_for("No connection to the server");
    let is_in_sight = "(box => box.top > 0 && box.bottom < innerHeight)
        (document.querySelector('#cut-off').getBoundingClientRect())";
    assert_eq!(phone.eval(is_in_sight), true);
    assert_eq!(phone.count("#screen[inert]"), 1);
    assert!(!phone.text("#banner").contains("Your turn"));
}

#[test]
#[ignore = "slow"]
fn a_shot_that_gets_no_answer_holds_the_board_and_is_not_lost_in_silence() {
    on_a_link(|server, relay, phone| {
        let _ben = start_against_ben(server, phone);
        relay.delay(Direction::ToServer);
        phone.click(&cell(0));
        phone.wait_until(&format!("!document.querySelector('{OPEN_CELL}')"));
        phone.eval("scrollTo(0, 9999)");
        await_hold(phone);

        relay.cut();
        relay.connect(&server.address);
        phone.wait_for("Your last move did not arrive");
        assert!(has_turn(phone));
        await_shot(phone, |phone| phone.click(&cell(1)));
        assert_eq!(phone.text(".news p"), "Host hits a ship at A2");
    });
}

#[test]
#[ignore = "slow"]
fn leaving_while_cut_off_reaches_the_server_later_and_counts_once() {
    on_a_link(|server, relay, phone| {
        let mut ben = start_against_ben(server, phone);
        relay.cut();
        await_hold(phone);
        phone.click("Leave");
        phone.click("Leave the game");
        phone.wait_for("people\t0\t1");

        // The page is closed before it has got through.
        phone.call("Page.navigate", json!({"url": "about:blank"}));
        relay.connect(&server.address);
        phone.visit(&relay.url);
        ben.until(|room| room["game"]["winner"] == 1);
        phone.wait_until("!Object.keys(localStorage).some(key => key.includes('left'))");
        phone.visit(&relay.url);
        phone.wait_for("people\t0\t1");
    });
}

#[test]
#[ignore = "slow"]
fn a_game_that_ended_while_cut_off_is_told_and_counts_as_it_ended() {
    on_a_link(|server, relay, phone| {
        let mut anne = server.room("online");
        anne.send_ok(json!({"do": "design", "design": {"size": "5", "fleet": "3,2,2", "rules": ["again=yes"]}}));
        phone.visit(&format!("{}#{}", relay.url, anne.code.as_str().unwrap()));
        phone.click("Join");
        phone.locate("#lobby");
        let start = json!({"to": "start"});
        anne.send_as_host(start.clone());
        anne.place(0, TOP_FLEET);
        place_at_the_top(phone);
        phone.locate("#battle");
        relay.cut();
        (0..7).for_each(|cell| anne.fire(0, cell));
        anne.send_as_host(start);
        relay.connect(&server.address);
        phone.wait_for("The last game ended while you were away, and Anne won.");

        anne.place(0, TOP_FLEET);
        place_at_the_top(phone);
        phone.locate("#battle");
        relay.cut();
        await_hold(phone);
        anne.send(json!({"do": "leave"}));
        anne.next("goodbye");
        phone.click("Leave");
        phone.click("Leave the game");
        phone.wait_for("people\t0\t2");
        relay.connect(&server.address);
        phone.wait_for("people\t1\t1");
    });
}

#[test]
#[ignore = "slow"]
fn leaving_a_game_against_a_bot_outlasts_a_cut() {
    on_a_link(|server, relay, phone| {
        phone.click("#solo");
        start_small(phone);
        phone.locate("#placing");
        phone.click("Leave");
        let confirm = phone.locate("Leave the game");
        relay.delay(Direction::ToServer);
        phone.drag(confirm, confirm);
        phone.wait_until("document.querySelector('#screen').inert");
        relay.cut();
        relay.connect(&server.address);
        phone.locate("#lobby");
    });
}

#[test]
#[ignore = "slow"]
fn a_player_is_told_that_the_server_was_restarted() {
    on_a_link(|_, relay, phone| {
        phone.click("#solo");
        start_small(phone);
        phone.locate("#placing");
        relay.cut();
        await_hold(phone);
        let scratch = Scratch::new();
        let restarted = Server::start(&scratch, "");
        relay.connect(&restarted.address);
        phone.locate("#problem");
        assert_contains(&phone.text("#problem"), "the server was restarted");
    });
}

#[test]
#[ignore = "slow"]
fn quick_changes_on_a_slow_link_all_count() {
    on_a_link(|_, relay, phone| {
        phone.click("#watch");
        phone.locate("#lobby");
        relay.delay(Direction::ToServer);
        let choices =
            [("#shots", "2"), ("#again", "yes"), ("#pace", "250"), ("#turn-seconds", "10")];
        choices.iter().for_each(|(list, value)| phone.choose(list, value));
        for target in [
            "[title='Take out the carrier']",
            "[title='Take out the destroyer']",
            "Add a seat",
            "#raise-2",
        ] {
            // The page holds itself if the test is slow.
            phone.eval(&format!(
                "[...document.querySelectorAll('button')].find(it => it.innerText == {0} || it.matches({0})).click()",
                json!(target)
            ));
        }
        let settings = "[...document.querySelectorAll('select, #fleet .chip')].map(it => it.value || it.title)";
        let shown = phone.eval(settings);
        assert_eq!((phone.count("#fleet .chip"), phone.count(".chairs li")), (3, 3));
        relay.release();
        phone.click("#start");
        phone.locate("#spectacle");
        phone.click("Leave");
        phone.locate("#lobby");
        assert_eq!(phone.eval(settings), shown);
        for (list, value) in choices {
            assert_eq!(phone.eval(&format!("document.querySelector('{list}').value")), value);
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_join_that_is_tapped_again_on_a_bad_link_takes_one_seat() {
    on_a_link(|server, relay, phone| {
        let mut anne = server.room("online");
        phone.visit(&format!("{}#{}", relay.url, anne.code.as_str().unwrap()));
        // The handshake passes, and the welcome does not.
        phone.eval(
            "window.sockets = 0;
            window.WebSocket = class extends WebSocket {
                constructor(url) { super(url); sockets++; }
                set onmessage(handler) { super.onmessage = sockets > 1 ? handler : null; }
            }",
        );
        let join = phone.locate("Join");
        phone.drag(join, join);
        anne.until(|room| room["chairs"][1]["name"] == "Guest");
        phone.drag(join, join);
        relay.cut();
        phone.wait_for("The server does not answer");
        assert_eq!(phone.eval("sockets"), 1);

        relay.connect(&server.address);
        phone.click("Join");
        phone.wait_for("Waiting for Anne, the host, to start");
        assert_eq!(phone.count(".chairs li"), 2);
    });
}

#[test]
#[ignore = "slow"]
fn a_shared_screen_hides_a_fleet_without_waiting_for_the_server() {
    on_a_link(|_, relay, phone| {
        phone.click("#together");
        start_small(phone);
        phone.click("I am Player 1");
        phone.locate("#placing");
        [1, 3, 5].into_iter().for_each(|index| phone.click(&cell(index)));
        let ready = phone.locate("Ready");
        relay.delay(Direction::ToBrowser);
        phone.drag(ready, ready);
        phone.wait_until(&format!("!document.querySelector('{LIVING_SHIPS}')"));
        relay.release();
        phone.click("I am Player 2");
        place_at_the_top(phone);
        phone.click("I am Player 1");
        let target = phone.locate(OPEN_CELL);
        relay.delay(Direction::ToBrowser);
        phone.drag(target, target);
        phone.wait_until(&format!("!document.querySelector('{LIVING_SHIPS}')"));
    });
}
