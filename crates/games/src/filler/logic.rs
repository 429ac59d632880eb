//! Filler on a [`Session`]: hands out the pieces, judges the answers, and settles the faults.

use std::time::Duration;

use super::NAME;
use super::board::Spot;
use super::dialect::Dialect;
use super::game::{Filler, OutputFormat};
use super::log::LogEntry;
use super::original::OriginalWriter;
use super::piece::{Piece, PieceGenerator};
use super::state::State;
use super::wire::{BoardText, read_spot};
use crate::fault::{Fault, FaultKind, FaultTracker, Penalty, Refusal};
use crate::log::LogHeader;
use crate::push_line;
use crate::rng::{Purpose, Rng};
use crate::seat::Seat;
use crate::session::{
    GRACE, GameOutcome, GameSetup, Limits, Participant, Question, QuestionKind, Reply,
    ReplyOutcome, SeatResult, Session,
};
use crate::text::printable;

pub(super) struct FillerLogic {
    dialect: Dialect,
    common: LogHeader,
    limits: Limits,
    state: State,
    generator: PieceGenerator,
    piece: Piece,
    board_text: BoardText,
    guests: Vec<Guest>,
    /// The open one, and whether the host has taken it.
    question: Option<Question>,
    is_asked: bool,
    is_single: bool,
    is_logged: bool,
    writer: Option<OriginalWriter>,
    log: String,
}

struct Guest {
    mail: String,
    has_been_asked: bool,
    faults: FaultTracker,
    /// The cells of its last piece, which 01-edu shows in other letters.
    fresh: Vec<usize>,
    /// Chance for the moves that the referee makes for it.
    stand_in: Rng,
}

impl FillerLogic {
    pub fn new(Filler { map, format }: &Filler, setup: &GameSetup<'_>) -> Self {
        let state = State::new(map, setup.participants.len());
        let guest = |(seat, participant): (Seat, &Participant<'_>)| Guest {
            mail: format!("$$$ exec {seat} : [{}]\n", participant.command),
            has_been_asked: false,
            faults: FaultTracker::default(),
            fresh: Vec::new(),
            stand_in: Rng::new(setup.seed, Purpose::StandIn(seat)),
        };
        let mut session = Self {
            dialect: map.dialect,
            common: LogHeader::of(setup),
            limits: setup.limits,
            generator: PieceGenerator::new(map, setup.seed),
            piece: Piece::default(),
            board_text: BoardText::new(state.board(), map.dialect),
            guests: state.seats().zip(&setup.participants).map(guest).collect(),
            state,
            question: None,
            is_asked: false,
            is_single: setup.number.count == 1,
            is_logged: setup.logged && *format == OutputFormat::Log,
            writer: (*format != OutputFormat::Log)
                .then(|| OriginalWriter::new(map, setup, *format == OutputFormat::Quiet)),
            log: String::new(),
        };
        if session.is_logged {
            session.log = session.common.show(NAME, map).to_string();
        }
        session.writer.iter_mut().for_each(|writer| writer.begin(&session.board_text));
        session.deal();
        session
    }

    /// Hands out pieces until a bot is to be asked, or the game is over.
    fn deal(&mut self) {
        while let Some(seat) = self.state.turn() {
            self.piece = self.generator.draw();
            self.record(|session| LogEntry::Piece(seat, session.piece.clone()));
            if !self.guests[seat].faults.is_silent {
                return self.ask(seat);
            }
            self.move_for(seat);
        }
        self.writer.iter_mut().for_each(|writer| writer.end(&self.state));
        if let Some(end) = self.state.end() {
            self.record(|_| LogEntry::End(end));
        }
    }

    fn ask(&mut self, seat: Seat) {
        let guest = &mut self.guests[seat];
        guest.mail += self.board_text.text();
        self.piece.write(self.dialect, &mut guest.mail);
        let is_first = !std::mem::replace(&mut guest.has_been_asked, true);
        self.question = Some(Question {
            seat,
            kind: if is_first { QuestionKind::FirstMove } else { QuestionKind::Move },
        });
        self.writer.iter_mut().for_each(|writer| writer.ask(seat, &self.board_text, &self.piece));
    }

    fn judge(&self, seat: Seat, reply: Reply<'_>) -> Result<Spot, Refusal> {
        let kind = self.question.map_or(QuestionKind::Move, |question| question.kind);
        let Reply::Line(_) = reply else { return Err(self.limits.refuse(reply, "Piece", kind)) };
        let spot = read_spot(self.dialect, &reply.text().unwrap_or_default()).ok_or_else(|| {
            let problem = format!("an answer is two numbers, `{}`", self.dialect.answer_form());
            Refusal::new(FaultKind::BadReply, problem)
                .hint("is this debug output? In Filler that can only go to standard error")
        })?;
        let checked = self.state.board().check(seat, &self.piece, spot).map(|()| spot);
        checked.map_err(|error| {
            Refusal::new(FaultKind::IllegalMove, error).hint(self.dialect.answer_hint())
        })
    }

    fn place(&mut self, seat: Seat, spot: Spot) {
        let cells = Vec::from_iter(self.state.board().cells_under(&self.piece, spot).flatten());
        if self.state.place(seat, &self.piece, spot).is_err() {
            return self.retire(seat, true);
        }
        self.record(|_| LogEntry::Move(seat, spot));
        self.board_text.write(&cells, self.dialect.letter(seat));
        if let Some(writer) = &mut self.writer {
            writer.place(&mut self.board_text, self.state.board(), seat, &self.piece, spot);
        }
        self.freshen(seat, cells);
    }

    fn freshen(&mut self, seat: Seat, cells: Vec<usize>) {
        if self.dialect == Dialect::Edu {
            self.board_text.write(&self.guests[seat].fresh, self.dialect.letter(seat));
            self.board_text.write(&cells, self.dialect.fresh_letter(seat));
            self.guests[seat].fresh = cells;
        }
    }

    /// Makes a random move in a bot's place, if there is one.
    fn move_for(&mut self, seat: Seat) {
        let spots = Vec::from_iter(self.state.board().spots(seat, &self.piece));
        match self.guests[seat].stand_in.pick(&spots) {
            Some(&spot) => self.place(seat, spot),
            None => self.retire(seat, false),
        }
    }

    fn retire(&mut self, seat: Seat, has_failed: bool) {
        self.state.retire(seat, has_failed);
        self.record(|_| LogEntry::Out(seat));
        self.freshen(seat, Vec::new());
    }

    /// Says whether the seat is asked again.
    fn settle_fault(&mut self, seat: Seat, Refusal { kind, problem, .. }: &Refusal) -> bool {
        self.record(|_| LogEntry::Fault(seat, *kind, problem.clone()));
        match self.guests[seat].faults.note_fault(*kind, self.limits.on_fault) {
            Penalty::Retry => return true,
            Penalty::StandIn => self.move_for(seat),
            Penalty::Forfeit => self.retire(seat, true),
        }
        false
    }

    fn record(&mut self, entry: impl FnOnce(&Self) -> LogEntry) {
        if self.is_logged {
            let entry = entry(self);
            push_line!(&mut self.log, "{entry}");
        }
    }

    fn has_place(&self, seat: Seat) -> bool {
        self.state.board().spots(seat, &self.piece).next().is_some()
    }
}

impl Session for FillerLogic {
    fn next_question(&mut self) -> Option<Question> {
        self.question.filter(|_| !std::mem::replace(&mut self.is_asked, true))
    }

    fn mail(&mut self, seat: Seat) -> &mut String {
        &mut self.guests[seat].mail
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> ReplyOutcome {
        let judged = self.judge(seat, reply);
        let fault = judged.as_ref().err().map(|refusal| refusal.kind);
        let goes_on = self
            .writer
            .as_mut()
            .is_none_or(|writer| writer.answer(seat, reply, fault, &self.piece, &self.state));
        let mut heard = ReplyOutcome::Answer;
        (self.question, self.is_asked) = (None, false);
        match judged {
            _ if !goes_on => self.state.stop(),
            Ok(spot) => {
                self.guests[seat].faults.note_answer();
                self.place(seat, spot);
            }
            // Every game ends so, and the protocol has no way to pass.
            Err(_) if !self.has_place(seat) => self.retire(seat, false),
            Err(refusal) => {
                let (first, second) = self.dialect.ordered(self.piece.rows, self.piece.columns);
                let (question, answer) = (
                    format!("Piece {first} {second}:"),
                    reply.text().map(|line| printable(&line, 200)),
                );
                let is_asked_again = self.settle_fault(seat, &refusal);
                heard = ReplyOutcome::Fault(Box::new(Fault { question, answer, refusal }));
                if is_asked_again {
                    self.ask(seat);
                    return heard;
                }
            }
        }
        self.deal();
        heard
    }

    fn log(&mut self) -> &mut String {
        self.writer.as_mut().map_or(&mut self.log, |writer| &mut writer.output)
    }

    fn outcome(&self) -> GameOutcome {
        let end = self.state.end();
        let standing = |seat| SeatResult {
            rank: end.as_ref().map_or(2, |end| end.rank(seat)),
            score: Some(self.state.score(seat)),
            kept: None,
        };
        let summary = match &self.writer {
            Some(writer) => writer.remarks.clone(),
            None => self.state.summary(&self.common).unwrap_or_default(),
        };
        GameOutcome {
            standings: self.state.seats().map(standing).collect(),
            winner: end.as_ref().and_then(|end| end.winner),
            summary,
        }
    }

    /// The originals never told a bot that the game was over, so many never leave. A set of games
    /// cannot wait for each, but after a single game a bot may have a leak report to write.
    fn grace(&self) -> Duration {
        if self.is_single { GRACE } else { Duration::from_millis(50) }
    }

    fn mourn(&mut self, seat: Seat, signal: &mut dyn FnMut() -> Option<&'static str>) {
        self.writer.iter_mut().for_each(|writer| writer.mourn(seat, signal()));
    }

    fn check(&self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        self.judge(seat, Reply::Line(answer.as_bytes()))
            .map(drop)
            .or_else(|refusal| if self.has_place(seat) { Err(refusal) } else { Ok(()) })
    }

    fn prompt(&self, seat: Seat) -> String {
        let form = self.dialect.answer_form();
        match self.has_place(seat) {
            true => format!("Where does the top left of the piece's box go? `{form}`, from 0."),
            false => "The piece fits nowhere. Press Enter.".to_owned(),
        }
    }
}
