//! What each game has to supply.

use super::outcome::{GameOutcome, ReplyOutcome};
use super::output::Output;
use crate::fault::{FaultKind, Refusal};
use crate::protocol::Reply;
use crate::rng::Rng;
use crate::seat::Seat;

/// Who must answer next.
pub enum Next {
    /// These seats set up their sides, all at the same time. Each may answer `random`.
    Openings(Vec<Seat>),
    Move(Seat),
    /// The game is over, and its last lines have been written.
    End,
}

/// A game's rules in terms of lines. Each `seat` is one that [`next`](Self::next) has named.
pub trait GameLogic {
    /// Called once all are greeted, and again whenever no question is open.
    fn next(&mut self, output: &mut Output) -> Next;

    /// Appends the line that asks the current question, without its line end.
    fn write_question(&self, text: &mut String);

    /// Plays an answer, or says why not and changes nothing.
    fn play(&mut self, seat: Seat, answer: &str, output: &mut Output) -> Result<(), Refusal>;

    /// Plays a random legal answer in the seat's place.
    fn play_random(&mut self, seat: Seat, rng: &mut Rng, output: &mut Output);

    /// Takes the seat out of the game. That can happen as early as its greeting.
    fn forfeit(&mut self, seat: Seat, fault: FaultKind, output: &mut Output);

    fn outcome(&self, output: &Output) -> GameOutcome;

    /// For a person: what is to be answered, and how.
    fn prompt(&self, seat: Seat) -> String;

    /// For a person: whether [`play`](Self::play) would take the answer.
    fn check(&self, seat: Seat, answer: &str) -> Result<(), Refusal>;

    /// Sends the lines before a move, which a bot that said `brief` does without.
    fn show_position(&mut self, _seat: Seat, _output: &mut Output) {}

    /// Sends the question, and again for each retry.
    fn ask(&mut self, seat: Seat, output: &mut Output) {
        self.write_question(output.outbox(seat));
        output.outbox(seat).push('\n');
    }

    /// Takes a line if it is an annotation that only this game has.
    fn annotate(&mut self, _seat: Seat, _line: &str, _is_whole: bool) -> Option<ReplyOutcome> {
        None
    }

    /// Sees each refused reply first. Returns `true` if it has dealt with it, as no fault.
    fn excuse(&mut self, _: Seat, _: Reply<'_>, _: FaultKind, _: &mut Output) -> bool {
        false
    }

    /// The seat's output has ended. `signal` names the one that killed it, if one did.
    /// That races with the end of output, so it must stay out of a log that is to be repeatable.
    fn on_exit(&mut self, _seat: Seat, _signal: Option<&str>) {}
}
