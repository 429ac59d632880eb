//! Escape on a [`Session`]: puts the questions, judges the answers, and settles the faults.

use std::sync::Arc;

use super::NAME;
use super::log::LogEntry;
use super::map::{Map, Piece, PieceKind};
use super::path_search::PathSearch;
use super::state::{Move, State};
use crate::fault::{Fault, FaultKind, FaultTracker, Penalty, Refusal};
use crate::log::LogHeader;
use crate::protocol::{self, BotFlags, DEBUG_HINT, Notes};
use crate::push_line;
use crate::rng::{Purpose, Rng};
use crate::seat::Seat;
use crate::session::{
    Game, GameOutcome, GameSetup, Limits, Question, QuestionKind, Reply, ReplyOutcome, SeatResult,
    Session,
};
use crate::text::{joined, printable};

/// Escape on one map.
pub struct Escape(pub Arc<Map>);

impl Game for Escape {
    fn open<'a>(&'a self, setup: &GameSetup<'_>) -> Box<dyn Session + 'a> {
        let guest = |seat: Seat| Guest {
            mail: String::new(),
            flags: setup.participants[seat].greeted,
            is_greeted: setup.participants[seat].greeted.is_some(),
            faults: FaultTracker::default(),
            notes: Notes::default(),
            stand_in: Rng::new(setup.seed, Purpose::StandIn(seat)),
        };
        let common = LogHeader::of(setup);
        let mut session = EscapeLogic {
            log: if setup.logged { common.show(NAME, &self.0).to_string() } else { String::new() },
            common,
            limits: setup.limits,
            state: State::new(self.0.clone()),
            search: PathSearch::default(),
            guests: Seat::all(2).map(guest).collect(),
            is_briefed: false,
            unasked: None,
            is_logged: setup.logged,
        };
        session.move_on();
        Box::new(session)
    }

    fn most_seats(&self) -> usize {
        2
    }
}

struct EscapeLogic {
    common: LogHeader,
    limits: Limits,
    state: State,
    search: PathSearch,
    guests: Vec<Guest>,
    is_briefed: bool,
    /// The question that the host has yet to take.
    unasked: Option<Question>,
    is_logged: bool,
    log: String,
}

struct Guest {
    mail: String,
    flags: Option<BotFlags>,
    /// Its greeting is over, for better or worse.
    is_greeted: bool,
    faults: FaultTracker,
    notes: Notes,
    /// Chance for the moves that the referee makes for it.
    stand_in: Rng,
}

impl EscapeLogic {
    /// Goes on until a bot is to be asked, or the game is over.
    fn move_on(&mut self) {
        // One after the other, so that the log does not depend on who is quicker.
        if let Some(seat) = Seat::all(2).find(|&seat| !self.guests[seat].is_greeted) {
            return self.ask(seat);
        }
        if !std::mem::replace(&mut self.is_briefed, true) {
            for (seat, guest) in Seat::all(2).zip(&mut self.guests) {
                protocol::brief(&self.common, seat, self.state.map(), &mut guest.mail);
            }
        }
        while !self.state.is_over() {
            let seat = self.state.mover();
            if !self.guests[seat].faults.is_silent {
                self.show_position(seat);
                return self.ask(seat);
            }
            self.move_for(seat);
        }
        let Some(end) = self.state.end() else { return };
        for (seat, guest) in Seat::all(2).zip(&mut self.guests) {
            let result = if end.winner == Some(seat) {
                "win"
            } else if end.rank(seat) == 1 {
                "draw"
            } else {
                "loss"
            };
            push_line!(&mut guest.mail, "end {result} reason={}", end.reason);
        }
        self.record(LogEntry::End(end));
    }

    fn question(&self, seat: Seat) -> (QuestionKind, &'static str) {
        match self.guests[seat].is_greeted {
            true => (QuestionKind::Move, "move"),
            false => (QuestionKind::Greeting, "hello escape 1"),
        }
    }

    fn ask(&mut self, seat: Seat) {
        let (kind, words) = self.question(seat);
        push_line!(&mut self.guests[seat].mail, "{words}");
        self.unasked = Some(Question { seat, kind });
    }

    fn show_position(&mut self, seat: Seat) {
        let (state, Guest { mail, flags, .. }) = (&self.state, &mut self.guests[seat]);
        if flags.is_some_and(|flags| flags.brief) {
            return;
        }
        push_line!(mail, "turn {}\nscore {}", state.round(), joined(state.scores(), " "));
        for piece in state.pieces() {
            push_line!(
                mail,
                "piece {} {} {} value={}",
                piece.seat,
                state.map().kinds[piece.kind].name,
                piece.at,
                piece.value
            );
        }
        state
            .legal_moves(&mut self.search)
            .iter()
            .for_each(|legal| push_line!(mail, "legal {legal}"));
    }

    fn take_answer(&mut self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        let guest = &mut self.guests[seat];
        if guest.is_greeted {
            self.play(seat, read_move(&self.state, answer)?);
        } else {
            (guest.flags, guest.is_greeted) = (Some(BotFlags::parse(answer)?), true);
        }
        Ok(())
    }

    fn play(&mut self, seat: Seat, made: Move) {
        self.state.play(made);
        self.guests
            .iter_mut()
            .for_each(|guest| push_line!(&mut guest.mail, "played {seat} {made}"));
        self.record(LogEntry::Move(seat, made));
    }

    fn move_for(&mut self, seat: Seat) {
        if let Some(&made) =
            self.guests[seat].stand_in.pick(&self.state.legal_moves(&mut self.search))
        {
            self.play(seat, made);
        }
    }

    fn settle_fault(
        &mut self,
        seat: Seat,
        Refusal { kind, problem, .. }: &Refusal,
        penalty: Penalty,
    ) {
        push_line!(&mut self.guests[seat].mail, "fault {kind} {problem}");
        self.record(LogEntry::Fault(seat, *kind, problem.clone()));
        match penalty {
            Penalty::Retry => return self.ask(seat),
            Penalty::StandIn if self.guests[seat].is_greeted => self.move_for(seat),
            Penalty::StandIn => {}
            Penalty::Forfeit => {
                self.state.forfeit(seat);
                self.record(LogEntry::Out(seat));
            }
        }
        self.guests[seat].is_greeted = true;
        self.move_on();
    }

    fn record(&mut self, entry: LogEntry) {
        if self.is_logged {
            push_line!(&mut self.log, "{entry}");
        }
    }
}

fn read_move(state: &State, answer: &str) -> Result<Move, Refusal> {
    let malformed = |()| {
        Refusal::new(FaultKind::BadReply, "a move is two cells, as `3,3 4,5`").hint(DEBUG_HINT)
    };
    let made = answer.parse().map_err(malformed)?;
    let illegal = |error| {
        Refusal::new(FaultKind::IllegalMove, format!("{made}: {error}"))
            .hint("each `legal` line before the question has an answer that will do")
    };
    state.check(made).map(|_| made).map_err(illegal)
}

impl Session for EscapeLogic {
    fn next_question(&mut self) -> Option<Question> {
        self.unasked.take()
    }

    fn mail(&mut self, seat: Seat) -> &mut String {
        &mut self.guests[seat].mail
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> ReplyOutcome {
        let text = reply.text();
        let line = text.as_deref().map(protocol::trimmed);
        let (kind, question) = self.question(seat);
        let taken = match (line, reply) {
            (Some(line), _) if line.starts_with('#') => {
                let (note, heard) = self.guests[seat].notes.take(line);
                note.into_iter().for_each(|note| self.record(LogEntry::Note(seat, note)));
                return heard;
            }
            (Some(""), Reply::Line(_)) => return ReplyOutcome::Annotation,
            (Some(answer), Reply::Line(_)) => self.take_answer(seat, answer),
            _ => Err(self.limits.refuse(reply, question, kind)),
        };
        let guest = &mut self.guests[seat];
        let Err(refusal) = taken else {
            guest.notes = Notes::default();
            guest.faults.note_answer();
            self.move_on();
            return ReplyOutcome::Answer;
        };
        let penalty = guest.faults.note_fault(refusal.kind, self.limits.on_fault);
        self.settle_fault(seat, &refusal, penalty);
        ReplyOutcome::Fault(Box::new(Fault {
            question: question.to_owned(),
            answer: line.map(|line| printable(line, 200)),
            refusal,
        }))
    }

    fn log(&mut self) -> &mut String {
        &mut self.log
    }

    fn outcome(&self) -> GameOutcome {
        let end = self.state.end();
        let standing = |(seat, guest): (Seat, &Guest)| SeatResult {
            rank: end.as_ref().map_or(2, |end| end.rank(seat)),
            score: Some(self.state.scores()[seat.index()]),
            kept: guest.flags.filter(|flags| flags.keep && !guest.faults.is_spoiled),
        };
        GameOutcome {
            standings: Seat::all(2).zip(&self.guests).map(standing).collect(),
            winner: end.as_ref().and_then(|end| end.winner),
            summary: self.state.summary(&self.common).unwrap_or_default(),
        }
    }

    fn check(&self, _: Seat, answer: &str) -> Result<(), Refusal> {
        read_move(&self.state, answer).map(drop)
    }

    fn prompt(&self, seat: Seat) -> String {
        let describe = |(index, kind): (usize, &PieceKind)| {
            let side = |whose: &str, is_own: bool| {
                let is_meant =
                    |piece: &&Piece| piece.kind == index && (piece.seat == seat) == is_own;
                let pieces = self.state.pieces().iter().filter(is_meant);
                let pieces = Vec::from_iter(
                    pieces.map(|piece| format!("{} worth {}", piece.at, piece.value)),
                );
                if pieces.is_empty() {
                    String::new()
                } else {
                    format!("; {whose} on {}", pieces.join(", "))
                }
            };
            let PieceKind { name, pattern, range, flies, jumps, unblocks, .. } = kind;
            let gifts = [(flies, ", flies"), (jumps, ", jumps"), (unblocks, ", unblocks")];
            let gifts =
                String::from_iter(gifts.into_iter().filter(|(has, _)| **has).map(|(_, gift)| gift));
            let pieces = side("yours", true) + &side("theirs", false);
            (!pieces.is_empty()).then(|| format!("{name}: {pattern} {range}{gifts}{pieces}\n"))
        };
        let kinds =
            String::from_iter(self.state.map().kinds.iter().enumerate().filter_map(describe));
        let example =
            self.state.legal_moves(&mut PathSearch::default()).first().map(ToString::to_string);
        format!("{kinds}Move from ROW,COLUMN to ROW,COLUMN, as `{}`.", example.unwrap_or_default())
    }

    fn resign(&mut self, seat: Seat) {
        self.settle_fault(seat, &Refusal::resignation(), Penalty::Forfeit);
    }
}
