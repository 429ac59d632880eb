//! Whole games: the log, and what each seat is told.

use std::collections::HashMap;

use arena_games::battleship::{Announce, Layout, Map, Shots};
use arena_games::{OnFault, Purpose, QuestionKind, Rng, Seat};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::driver::{Answer, Asked, Record, erratic, legal, play, replay};
use crate::maps::{generator, playable, small};
use crate::{brute_force, seeded};

/// The number of seats, the fault policy and the seed.
pub fn setup() -> impl Strategy<Value = (usize, OnFault, u64)> {
    (2..=4usize, select(&[OnFault::Forfeit, OnFault::Random, OnFault::Retry][..]), any::<u64>())
}

pub fn erratic_game(map: &Map, setup: (usize, OnFault, u64)) -> Record {
    let mut rng = Rng::new(setup.2, Purpose::Player);
    play(&generator(map), setup, |asked| erratic(asked, &mut rng))
}

/// The `result`, `incoming`, `seen` and `out` lines due to `me`, from the log alone.
fn expected_events(log: &str, announce: Announce, me: &str) -> Vec<String> {
    let mut hits: HashMap<(&str, &str), Vec<&str>> = HashMap::new();
    let (mut lines, mut is_out) = (Vec::new(), false);
    for line in log.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["out", seat] => {
                is_out |= seat == me;
                lines.push(line.to_owned());
            }
            ["shot", shooter, target, cell, ref outcome @ ..] if !is_out => {
                let cells = hits.entry((target, outcome[outcome.len() - 1])).or_default();
                cells.push(cell);
                // Columns have one digit here, so this is reading order.
                cells.sort_unstable();
                let truth = outcome.join(" ");
                let told = match (outcome[0], announce) {
                    ("miss", _) | ("hit", Announce::Hit) | ("sunk", Announce::Sunk) => {
                        truth.clone()
                    }
                    ("hit", _) | (_, Announce::None) => "hit".to_owned(),
                    _ => format!("{truth} cells={}", cells.join(",")),
                };
                lines.push(match me {
                    _ if me == shooter => format!("result {target} {cell} {told}"),
                    _ if me == target => format!("incoming {shooter} {cell} {truth}"),
                    _ => format!("seen {target} {cell} {told} by={shooter}"),
                });
            }
            _ => {}
        }
    }
    lines
}

/// Compares a seat's view, and the boards that it was last sent, with the game that the log tells.
fn check_view(asked: &Asked<'_>) {
    let (view, (replay, _)) = (asked.view.unwrap(), replay(asked.log.as_bytes()).unwrap());
    let state = replay.state();
    assert_eq!(view.map, *state.map());
    assert_eq!(view.opponents, Vec::from_iter(state.opponents(asked.seat)));
    let own = view.own.as_ref().unwrap().owner_view();
    assert_eq!(own, state.board(asked.seat).unwrap().owner_view());
    let boards = &asked.sent[asked.sent.rfind("\nown ").unwrap()..];
    assert!(boards.contains(own.grid().text()));
    for &seat in &view.opponents {
        let observation = &view.observations[seat];
        assert_eq!(observation, state.board(seat).unwrap().opponent_view());
        let afloat =
            Vec::from_iter(observation.afloat().iter().map(|&id| &*view.map.fleet[id].name));
        let board =
            format!("enemy {seat} afloat={}\n{}", afloat.join(","), observation.grid().text());
        assert!(boards.contains(&board), "{board} is not in {boards}");
    }
}

/// The first `moves` of a game in which p2 hides `fleet`.
fn opening(map: &Map, seats: usize, seed: u64, fleet: &Layout, mut moves: usize) -> Record {
    let mut rng = Rng::new(seed, Purpose::Player);
    play(&generator(map), (seats, OnFault::Forfeit, seed), |asked| match asked.kind {
        QuestionKind::Opening if asked.seat == Seat::P2 => Answer::line(fleet),
        QuestionKind::Move if moves == 0 => Answer::Stop,
        kind => {
            moves -= usize::from(kind == QuestionKind::Move);
            legal(asked, &mut rng)
        }
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_played_games_log_verifies(map in playable(2..=7, 4), setup in setup()) {
        let log = erratic_game(&map, setup).log;
        let (_, ending) = replay(log.as_bytes()).unwrap();
        prop_assert!(ending.is_ok(), "{ending:?} in\n{log}");
    }

    #[test]
    fn each_seat_is_told_of_every_shot_just_what_the_protocol_owes_it(
        map in playable(2..=7, 4), setup in setup(),
    ) {
        let Record { log, sent } = erratic_game(&map, setup);
        let is_event = |line: &&str| {
            ["result ", "incoming ", "seen ", "out "].iter().any(|word| line.starts_with(word))
        };
        for seat in Seat::all(setup.0) {
            let told: Vec<_> = sent[seat].lines().filter(is_event).collect();
            prop_assert_eq!(told, expected_events(&log, map.rules.announce, seat.name()));
        }
    }

    #[test]
    fn a_parsed_seat_view_matches_the_referees_state(map in playable(2..=5, 3), setup in setup()) {
        let mut rng = Rng::new(setup.2, Purpose::Player);
        play(&generator(&map), setup, |asked| {
            if asked.kind == QuestionKind::Move {
                check_view(asked);
            }
            erratic(asked, &mut rng)
        });
    }

    #[test]
    fn a_seats_input_is_the_same_for_any_two_hidden_fleets_that_fit_it(
        map in small(), seats in 2..=4usize, seed: u64, moves in 0..12usize, which: Index,
    ) {
        // There the size of a salvo gives away how many ships are afloat.
        prop_assume!((map.rules.shots, map.rules.announce) != (Shots::Salvo, Announce::None));
        let fleet = generator(&map).generate(&mut Rng::new(seed, Purpose::Search));
        let one = opening(&map, seats, seed, &fleet, moves);
        let (game, _) = replay(one.log.as_bytes()).unwrap();
        let told = game.state().board(Seat::P2).unwrap().opponent_view();
        let mut twins = brute_force::fitting(&map, told.shots());
        twins.retain(|hulls| hulls != fleet.hulls());
        prop_assume!(!twins.is_empty());
        let twin = Layout::new(&map, which.get::<Vec<_>>(&twins)).unwrap();
        let other = opening(&map, seats, seed, &twin, moves);
        prop_assert_ne!(&one.log, &other.log);
        for seat in Seat::all(seats).filter(|&seat| seat != Seat::P2) {
            let [one, other] = [&one, &other].map(|game| game.sent[seat].split("reveal ").next());
            prop_assert_eq!(one, other);
        }
    }
}
