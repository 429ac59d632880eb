//! Writes each event for the seats and for the log. All that a bot learns of a game comes from here.

use arena_text::push_line;

use crate::battleship::layout::Layout;
use crate::battleship::log::LogEntry;
use crate::battleship::map::Map;
use crate::battleship::observation::Observation;
use crate::battleship::state::{Shot, State};
use crate::seat::Seat;
use crate::session::Output;

pub fn placed(output: &mut Output, map: &Map, seat: Seat, layout: &Layout) {
    push_line!(output.outbox(seat), "placed {layout}");
    output.log(LogEntry::Place(seat, layout.hulls().to_vec()).show(map));
}

/// A seat's own board, then its opponents', with its default target last.
pub fn boards(outbox: &mut String, state: &State, seat: Seat) {
    if let Some(own) = state.board(seat) {
        *outbox += "own";
        push_board(outbox, state.map(), own.owner_view());
    }
    let opponents = state.opponents(seat);
    for opponent in opponents.clone().skip(1).chain(opponents.take(1)) {
        if let Some(board) = state.board(opponent) {
            outbox.extend(["enemy ", opponent.name()]);
            push_board(outbox, state.map(), board.opponent_view());
        }
    }
}

/// The end of an `own` or `enemy` line, and the rows after it.
fn push_board(outbox: &mut String, map: &Map, observation: &Observation) {
    *outbox += " afloat=";
    for &ship in observation.afloat() {
        *outbox += &map.fleet[ship].name;
        outbox.push(',');
    }
    outbox.pop();
    outbox.push('\n');
    *outbox += observation.grid().text();
}

/// A shot that `state` has just taken.
pub fn shot(output: &mut Output, state: &State, shot: &Shot) {
    output.log(LogEntry::Shot(shot.clone()).show(state.map()));
    let Shot { shooter, target, cell, .. } = *shot;
    let told = state.board(target).and_then(|board| board.opponent_view().shots().last());
    let Some((_, told)) = told else { return };
    let (truth, told) = (shot.outcome.show(&state.map().fleet), told.show(&state.map().fleet));
    push_line!(output.outbox(shooter), "result {target} {cell} {told}");
    push_line!(output.outbox(target), "incoming {shooter} {cell} {truth}");
    for other in state.opponents(shooter).filter(|&seat| seat != target) {
        push_line!(output.outbox(other), "seen {target} {cell} {told} by={shooter}");
    }
}

pub fn out(output: &mut Output, map: &Map, seat: Seat) {
    output.send_to_all(format_args!("out {seat}"));
    output.log(LogEntry::Out(seat).show(map));
}

/// The hidden fleets and the result.
pub fn end(output: &mut Output, state: &State) {
    let Some(result) = state.result() else { return };
    for seat in state.seats() {
        for opponent in state.seats().filter(|&other| other != seat) {
            if let Some(board) = state.board(opponent) {
                push_line!(output.outbox(seat), "reveal {opponent} {}", board.layout());
            }
        }
        let word = if result.winner == Some(seat) { "win" } else { "loss" };
        push_line!(output.outbox(seat), "end {word} reason={}", result.reason);
    }
    output.log(LogEntry::End(result).show(state.map()));
}
