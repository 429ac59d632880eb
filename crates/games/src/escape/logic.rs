//! Escape in a [`Session`]: what each seat is sent, and how its answers are played.

use std::sync::Arc;

use arena_text::{joined, push_line};

use super::log::{LogEntry, NAME};
use super::map::{Map, Piece, PieceKind};
use super::path_search::PathSearch;
use super::state::{Move, State};
use crate::fault::{FaultKind, Refusal};
use crate::protocol::DEBUG_HINT;
use crate::rng::Rng;
use crate::seat::Seat;
use crate::session::{Game, GameLogic, GameOutcome, Next, Output, Protocol, Session};
use crate::setup::GameSetup;

const PROTOCOL: Protocol = Protocol::Own { hello: "hello escape 1", is_simultaneous: false };

/// Escape on one map.
pub struct Escape(pub Arc<Map>);

impl Game for Escape {
    fn start(&self, setup: &GameSetup<'_>) -> Session<'_> {
        let (state, search) = (State::new(self.0.clone()), PathSearch::default());
        let logic = EscapeLogic { state, search, has_started: false };
        Session::new(setup, PROTOCOL, logic, Output::new(setup, NAME, &self.0))
    }

    fn max_seats(&self) -> usize {
        2
    }
}

struct EscapeLogic {
    state: State,
    search: PathSearch,
    has_started: bool,
}

impl EscapeLogic {
    fn read_move(&self, answer: &str) -> Result<Move, Refusal> {
        let malformed = |()| {
            Refusal::new(FaultKind::BadReply, "a move is two cells, as `3,3 4,5`").hint(DEBUG_HINT)
        };
        let made = answer.parse().map_err(malformed)?;
        let illegal = |error| {
            Refusal::new(FaultKind::IllegalMove, format!("{made}: {error}"))
                .hint("each `legal` line before the question has an answer that will do")
        };
        self.state.check(made).map(|_| made).map_err(illegal)
    }

    fn make_move(&mut self, seat: Seat, made: Move, output: &mut Output) {
        self.state.play(made);
        output.send_to_all(format_args!("played {seat} {made}"));
        output.log(LogEntry::Move(seat, made));
    }
}

impl GameLogic for EscapeLogic {
    fn next(&mut self, output: &mut Output) -> Next {
        if !std::mem::replace(&mut self.has_started, true) {
            Seat::all(2).for_each(|seat| output.send_briefing(seat, self.state.map()));
        }
        let Some(end) = self.state.end() else { return Next::Move(self.state.mover()) };
        for seat in Seat::all(2) {
            let result = match end.rank(seat) {
                1 if end.winner.is_some() => "win",
                1 => "draw",
                _ => "loss",
            };
            push_line!(output.outbox(seat), "end {result} reason={}", end.reason);
        }
        output.log(LogEntry::End(end));
        Next::End
    }

    fn show_position(&mut self, seat: Seat, output: &mut Output) {
        let (state, outbox) = (&self.state, output.outbox(seat));
        push_line!(outbox, "turn {}\nscore {}", state.round(), joined(state.scores(), " "));
        for Piece { seat, kind, at, value } in state.pieces() {
            push_line!(outbox, "piece {seat} {} {at} value={value}", state.map().kinds[*kind].name);
        }
        for legal in state.legal_moves(&mut self.search) {
            push_line!(outbox, "legal {legal}");
        }
    }

    fn write_question(&self, text: &mut String) {
        *text += "move";
    }

    fn play(&mut self, seat: Seat, answer: &str, output: &mut Output) -> Result<(), Refusal> {
        self.read_move(answer).map(|made| self.make_move(seat, made, output))
    }

    fn play_random(&mut self, seat: Seat, rng: &mut Rng, output: &mut Output) {
        if let Some(&made) = rng.pick(&self.state.legal_moves(&mut self.search)) {
            self.make_move(seat, made, output);
        }
    }

    fn forfeit(&mut self, seat: Seat, _: FaultKind, output: &mut Output) {
        self.state.forfeit(seat);
        output.log(LogEntry::Out(seat));
    }

    fn outcome(&self, output: &Output) -> GameOutcome {
        let summary = self.state.summary(&output.header);
        GameOutcome::of(self.state.end(), self.state.scores(), summary)
    }

    fn check(&self, _: Seat, answer: &str) -> Result<(), Refusal> {
        self.read_move(answer).map(drop)
    }

    fn prompt(&self, seat: Seat) -> String {
        let describe = |(index, kind): (usize, &PieceKind)| {
            let side = |whose: &str, is_own: bool| {
                let is_meant =
                    |piece: &&Piece| piece.kind == index && (piece.seat == seat) == is_own;
                let pieces = self.state.pieces().iter().filter(is_meant);
                let pieces = pieces.map(|piece| format!("{} worth {}", piece.at, piece.value));
                match Vec::from_iter(pieces).join(", ") {
                    pieces if pieces.is_empty() => pieces,
                    pieces => format!("; {whose} on {pieces}"),
                }
            };
            let PieceKind { name, pattern, range, flies, jumps, unblocks, .. } = kind;
            let abilities = [(flies, ", flies"), (jumps, ", jumps"), (unblocks, ", unblocks")];
            let abilities =
                String::from_iter(abilities.map(|(&has, word)| if has { word } else { "" }));
            let pieces = side("yours", true) + &side("theirs", false);
            (!pieces.is_empty()).then(|| format!("{name}: {pattern} {range}{abilities}{pieces}\n"))
        };
        let kinds =
            String::from_iter(self.state.map().kinds.iter().enumerate().filter_map(describe));
        let example =
            self.state.legal_moves(&mut PathSearch::default()).first().map(ToString::to_string);
        format!("{kinds}Move from ROW,COLUMN to ROW,COLUMN, as `{}`.", example.unwrap_or_default())
    }
}
