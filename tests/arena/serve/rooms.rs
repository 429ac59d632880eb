//! The life of an online room: clocks, coming back, leaving and closing.

use serde_json::json;

use super::{FLEET, Server};
use crate::support::{Scratch, assert_contains};

#[test]
fn a_clock_that_runs_out_makes_a_random_move() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.enter(json!({"do": "create", "mode": "online", "name": ""}));
    assert_eq!(anne.room["habits"]["place_seconds"], 60);
    let design = json!({"map": "classic", "size": "2", "fleet": "1", "rules": ["shots=4"]});
    anne.send_ok(json!({"do": "design", "design": design}));
    anne.set(json!({"place_seconds": 1, "turn_seconds": 1}));
    anne.send_as_host(json!({"to": "start", "with_bots": true}));
    let log = server.log(&scratch, &mut anne);
    assert_contains(&log, "player p2 parity");
    assert_contains(&log, "end winner=p1 reason=sunk");
    assert!(!log.contains("\nfault "));
    assert_contains(&anne.received.concat(), r#""seconds":1"#);
}

#[test]
fn a_dropped_connection_comes_back_to_the_same_view() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let [mut anne, mut ben] = server.firing_game();
    anne.fire(0, 0);
    ben.await_question(1, "fire");
    let (resume, seen) = (ben.resume_message(), ben.room.clone());
    drop(ben);
    anne.until(|room| room["game"]["sides"][1]["is_away"] == true);
    let mut ben = server.enter(resume.clone());
    assert_eq!(ben.room, seen);

    let mut other_window = server.enter(resume);
    assert_contains(&ben.next("goodbye").to_string(), "another window");
    other_window.fire(1, 0);
    anne.await_question(0, "fire");
    assert_eq!(anne.room["game"]["sides"][1]["is_away"], false);
}

#[test]
fn a_host_who_leaves_forfeits_and_the_next_member_is_host() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let [mut anne, mut ben] = server.firing_game();
    anne.send(json!({"do": "leave"}));
    assert_contains(&server.log(&scratch, &mut ben), "end winner=p2 reason=forfeit");
    assert_contains(&server.rejection(anne.resume_message()), "no longer in that room");

    let mut cora = server.join(&ben, "Cora");
    ben.send_as_host(json!({"to": "raise", "index": 1}));
    ben.send_as_host(json!({"to": "start"}));
    cora.await_question(1, "place");
    assert_eq!(cora.room["game"]["sides"][0]["name"], "Ben");
}

#[test]
fn a_host_who_stays_away_is_replaced() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--idle 4");
    let anne = server.room("online");
    let (resume, mut ben) = (anne.resume_message(), server.join(&anne, "Ben"));
    drop(anne);
    ben.until(|room| room["is_host"] == true);
    let mut anne = server.enter(resume);
    assert_eq!(anne.room["is_host"], false);
    ben.seat_bot(0, 0);
    assert_contains(&anne.next("goodbye").to_string(), "given your seat away");
}

#[test]
fn a_random_order_puts_either_player_first() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut screen = server.room("together");
    screen.set(json!({"draws_order": true}));
    for name in ["Player 2", "Anne"] {
        let is_first = |_| {
            screen.send_as_host(json!({"to": "reset"}));
            screen.send_as_host(json!({"to": "start"}));
            screen.room["game"]["sides"][0]["name"] == name
        };
        assert!((0..40).any(is_first), "{name}");
    }
}

#[test]
fn whoever_leaves_a_game_of_three_does_not_hold_up_the_rest() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.room("online");
    anne.seat_bot(1, 0);
    let mut cora = server.join(&anne, "Cora");
    anne.send_as_host(json!({"to": "start"}));
    cora.send(json!({"do": "leave"}));
    anne.place(0, FLEET);
    anne.play_out_from(0);
    let log = server.log(&scratch, &mut anne);
    assert_contains(&log, "fault p3 exited");
    assert_contains(&log, "reason=sunk");
}
