//! A browser is sent its own seat's view and no more.

use serde_json::json;

use super::client::Client;
use super::{ADMIRAL, FLEET, Server};
use crate::support::Scratch;

/// Shots that have the same outcomes on both fleets of each test, though A1 hits different ships.
const SHOTS: [usize; 3] = [0, 3, 7];

/// Everything after the welcome, which has the room's code and the token, and up to a last hint.
fn received_by(mut client: Client) -> Vec<String> {
    client.await_question(0, "fire");
    client.send(json!({"do": "hint", "target": 1}));
    assert!(client.next("hint")["heat"].is_object());
    assert_eq!(client.room["game"]["fired"], 2 * SHOTS.len());
    client.received.split_off(1)
}

#[test]
fn two_games_that_differ_only_in_a_persons_hidden_ships_send_the_same_bytes() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let received = |hidden: [&[usize]; 2]| {
        let [mut anne, mut ben] = server.placing_game();
        ben.place(1, hidden);
        anne.place(0, FLEET);
        for cell in SHOTS {
            anne.fire(0, cell);
            ben.fire(1, cell);
        }
        received_by(anne)
    };
    let usual = received([&[0, 1, 2], &[14, 15]]);
    assert_eq!(received([&[9, 10, 11], &[0, 4]]), usual);
    assert_ne!(received([&[9, 10, 11], &[14, 15]]), usual, "a miss looks like a hit");
}

#[test]
fn a_bots_notes_and_heat_are_held_back_until_the_end() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "--bot 'blab=test-bot reads-out blab.txt'");
    let received = |fleet: &str, heat: &str| {
        let annotations = format!("# I hide at {fleet}\nheat {}\n", heat.repeat(8));
        let moves = ["D4", "D3", "D2"].map(|cell| format!("{annotations}{cell}\n")).concat();
        scratch.write("blab.txt", format!("ready\n# {fleet}\n{fleet}\n{moves}"));
        let mut anne = server.room("solo");
        anne.seat_bot(1, ADMIRAL + 1);
        anne.send_as_host(json!({"to": "start"}));
        anne.place(0, FLEET);
        SHOTS.into_iter().for_each(|cell| anne.fire(0, cell));
        (anne.resume_message(), received_by(anne))
    };
    let (resume, usual) = received("A1-A3 D3-D4", "1 0 ");
    assert_eq!(received("C2-C4 A1-B1", "0 1 ").1, usual);

    // The bot has no moves left, and forfeits.
    let mut anne = server.enter(resume);
    anne.play_out_from(8);
    let sides = &anne.room["game"]["sides"];
    assert_eq!(sides[1]["note"], "I hide at A1-A3 D3-D4");
    assert_eq!(sides[1]["board"]["truth"]["marks"], "xSSo...oo.....SS");
    assert!(sides[0]["board"]["thinking"].is_object());
}

#[test]
fn a_shared_screen_has_a_fleet_only_while_its_owner_looks() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, "");
    let mut screen = server.room("together");
    let shown = |screen: &Client| {
        [0, 1].map(|seat| screen.room["game"]["sides"][seat]["board"]["truth"].is_object())
    };
    screen.set(json!({"turn_seconds": 1}));
    screen.send_as_host(json!({"to": "start"}));
    screen.place(0, FLEET);
    screen.place(1, FLEET);
    screen.await_question(0, "fire");
    assert_eq!(shown(&screen), [false, false]);
    screen.send(json!({"do": "look", "seat": 0}));
    screen.until(|room| room["game"]["viewer"] == 0);
    assert_eq!(shown(&screen), [true, false]);

    // The first runs out of time.
    screen.await_question(1, "fire");
    assert_eq!(shown(&screen), [false, false]);
    screen.send_ok(json!({"do": "look", "seat": 0}));
    assert_eq!(shown(&screen), [false, false]);
}
