//! The life of an online room: coming back, leaving and closing.

use serde_json::json;

use super::{FLEET, Server};
use crate::support::processes::wait_until;
use crate::support::{Scratch, assert_contains};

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

#[test]
fn the_last_player_wins_at_once_when_the_other_leaves_out_of_turn() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    for [mut anne, mut ben] in [server.placing_game(), server.firing_game()] {
        ben.send(json!({"do": "leave"}));
        ben.next("goodbye");
        let log = server.log(&scratch, &mut anne);
        assert_contains(&log, "end winner=p1 reason=forfeit");
        assert!(!log.contains("\nshot "));
    }
    // No other fault can come out of turn.
    let log = scratch.read("downloaded.log").replace("fault p2 exited", "fault p2 timeout");
    scratch.write("changed.log", log);
    let run = scratch.run("referee verify changed.log").assert_status(1);
    assert_contains(&(run.stdout + &run.stderr), "no answer is due from p2");
}

#[test]
fn a_join_that_is_repeated_takes_one_seat() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let anne = server.room("online");
    let join =
        |key: &str| server.enter(json!({"do": "join", "code": anne.code, "name": "", "key": key}));
    let key = "k".repeat(32);
    assert_eq!(join(&key).token, join(&key).token);
    assert_ne!(join("guessable").token, join("guessable").token);
}

#[test]
fn no_bot_takes_an_empty_seat_unless_the_host_has_said_so() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.room("online");
    anne.send(json!({"do": "host", "order": {"to": "start"}}));
    assert_contains(&anne.next("refusal").to_string(), "a seat is empty");
}

#[test]
fn sheep_keep_their_names_when_the_flock_is_changed() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut anne = server.room("solo");
    let mut names_after = |change| {
        anne.send_ok(json!({"do": "design", "design": change}));
        let fleet = anne.room["map"]["fleet"].as_array().unwrap();
        Vec::from_iter(fleet.iter().map(|ship| ship["name"].as_str().unwrap().to_owned()))
    };
    let flock = names_after(json!({"map": "sheep9"}));
    assert_eq!(names_after(json!({"remove": flock[0]})), flock[1..]);
    assert!(names_after(json!({"add": "SSSSS"})).contains(&"sheep".to_owned()));
}

#[test]
fn the_others_can_go_on_without_a_player_who_stays_away() {
    let scratch = Scratch::new();
    let dismiss = json!({"do": "dismiss", "seat": 1});
    let abandoned_game = |server: &Server<'_>| {
        let [mut anne, ben] = server.firing_game();
        anne.send(&dismiss);
        assert_contains(&anne.next("refusal").to_string(), "not away");
        drop(ben);
        anne.until(|room| room["game"]["sides"][1]["is_away"] == true);
        anne
    };
    let patient = Server::start(&scratch, "");
    let mut anne = abandoned_game(&patient);
    anne.send(&dismiss);
    assert_contains(&anne.next("refusal").to_string(), "s more to come back");

    let server = Server::start(&scratch, "--idle 4");
    let mut anne = abandoned_game(&server);
    wait_until("Ben is put out", || {
        anne.send(&dismiss);
        anne.read()["type"] == "room"
    });
    assert_contains(&server.log(&scratch, &mut anne), "end winner=p1 reason=forfeit");
}
