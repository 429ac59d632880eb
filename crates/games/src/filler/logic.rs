//! Filler in a [`Session`]: hands out the pieces, and plays the answers.

use std::time::Duration;

use arena_text::push_line;

use super::board::Spot;
use super::dialect::Dialect;
use super::log::{LogEntry, NAME};
use super::map::Map;
use super::original::{OriginalOptions, OriginalWriter};
use super::piece::{Piece, PieceGenerator};
use super::protocol::{BoardText, read_spot};
use super::state::State;
use crate::fault::{FaultKind, Refusal};
use crate::protocol::Reply;
use crate::rng::Rng;
use crate::seat::Seat;
use crate::session::{
    Environment, GRACE, Game, GameLogic, GameOutcome, Next, Output, Protocol, Session,
};
use crate::setup::{GameNumber, GameSetup};

/// Tells a bot the rule `wrap`. The protocol cannot, as most bots break on one more line.
pub const WRAP_VARIABLE: &str = "FILLER_WRAP";

/// Filler on one map.
pub struct Filler {
    pub map: Map,
    pub format: OutputFormat,
}

/// What a session writes as its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// Our own log.
    Log,
    /// What the original program of the map's dialect prints.
    Original(OriginalOptions),
}

impl Game for Filler {
    fn start(&self, setup: &GameSetup<'_>) -> Session<'_> {
        let Self { map, format } = self;
        let is_logged = setup.is_logged && *format == OutputFormat::Log;
        let mut output = Output::new(&GameSetup { is_logged, ..setup.clone() }, NAME, map);
        let state = State::new(map, setup.participants.len());
        for (seat, participant) in state.seats().zip(&setup.participants) {
            push_line!(output.outbox(seat), "$$$ exec {seat} : [{}]", participant.command);
        }
        let board_text = BoardText::new(state.board(), map.dialect);
        let logic = FillerLogic {
            dialect: map.dialect,
            generator: PieceGenerator::new(map, setup.seed),
            piece: Piece::default(),
            last_pieces: state.seats().map(|_| Vec::new()).collect(),
            original: match *format {
                OutputFormat::Log => None,
                OutputFormat::Original(options) => {
                    Some(OriginalWriter::new(map, setup, &board_text, options))
                }
            },
            state,
            board_text,
        };
        Session::new(setup, Protocol::Foreign { question: "Piece" }, logic, output)
    }

    fn max_seats(&self) -> usize {
        2
    }

    fn is_paired(&self) -> bool {
        true
    }

    fn environment(&self) -> Environment {
        if self.map.wraps { &[(WRAP_VARIABLE, "yes")] } else { &[(WRAP_VARIABLE, "no")] }
    }

    /// The originals never told a bot that the game was over, so many never leave. A set of games
    /// cannot wait for each, but after a single game a bot may have a leak report to write.
    fn grace(&self, number: GameNumber) -> Duration {
        if number.count == 1 { GRACE } else { Duration::from_millis(50) }
    }
}

struct FillerLogic {
    dialect: Dialect,
    state: State,
    generator: PieceGenerator,
    /// The one that is to be placed now.
    piece: Piece,
    board_text: BoardText,
    /// For each seat, the cells of its last piece, which 01-edu shows in other letters.
    last_pieces: Vec<Vec<usize>>,
    original: Option<OriginalWriter>,
}

impl FillerLogic {
    fn read_move(&self, seat: Seat, answer: &str) -> Result<Spot, Refusal> {
        let spot = read_spot(self.dialect, answer).ok_or_else(|| {
            let problem = format!("an answer is two numbers, `{}`", self.dialect.answer_form());
            Refusal::new(FaultKind::BadReply, problem)
                .hint("is this debug output? In Filler that can only go to standard error")
        })?;
        self.state.board().check(seat, &self.piece, spot).map(|()| spot).map_err(|error| {
            Refusal::new(FaultKind::IllegalMove, error).hint(self.dialect.answer_hint())
        })
    }

    fn place(&mut self, seat: Seat, spot: Spot, output: &mut Output) {
        let cells = Vec::from_iter(self.state.board().cells_under(&self.piece, spot).flatten());
        if self.state.place(seat, &self.piece, spot).is_err() {
            return self.eliminate(seat, true, output);
        }
        output.log(LogEntry::Move(seat, spot));
        self.board_text.write(&cells, self.dialect.letter(seat));
        if let Some(original) = &mut self.original {
            original.place(&mut self.board_text, self.state.board(), seat, &self.piece, spot);
        }
        self.mark_last_piece(seat, cells);
    }

    fn eliminate(&mut self, seat: Seat, has_failed: bool, output: &mut Output) {
        self.state.eliminate(seat, has_failed);
        output.log(LogEntry::Out(seat));
        self.mark_last_piece(seat, Vec::new());
    }

    fn mark_last_piece(&mut self, seat: Seat, cells: Vec<usize>) {
        if self.dialect == Dialect::Edu {
            self.board_text.write(&self.last_pieces[seat], self.dialect.letter(seat));
            self.board_text.write(&cells, self.dialect.last_piece_letter(seat));
            self.last_pieces[seat] = cells;
        }
    }

    fn piece_fits(&self, seat: Seat) -> bool {
        self.state.board().spots(seat, &self.piece).next().is_some()
    }

    /// Has the original's output show a reply, and says whether that program would play on.
    fn echo(&mut self, seat: Seat, reply: &str, fault: Option<FaultKind>) -> bool {
        let Self { original, piece, state, .. } = self;
        original.as_mut().is_none_or(|original| original.answer(seat, reply, fault, piece, state))
    }
}

impl GameLogic for FillerLogic {
    fn next(&mut self, output: &mut Output) -> Next {
        if let Some(seat) = self.state.turn() {
            self.piece = self.generator.generate();
            output.log(LogEntry::Piece(seat, self.piece.clone()));
            return Next::Move(seat);
        }
        if let Some(original) = &mut self.original {
            original.end(&self.state);
            output.print(&mut original.output);
        }
        self.state.end().into_iter().for_each(|end| output.log(LogEntry::End(end)));
        Next::End
    }

    fn ask(&mut self, seat: Seat, output: &mut Output) {
        *output.outbox(seat) += self.board_text.text();
        self.piece.write(self.dialect, output.outbox(seat));
        if let Some(original) = &mut self.original {
            original.ask(seat, &self.board_text, &self.piece);
            output.print(&mut original.output);
        }
    }

    fn write_question(&self, text: &mut String) {
        let (first, second) = self.dialect.ordered(self.piece.rows, self.piece.columns);
        *text += &format!("Piece {first} {second}:");
    }

    fn play(&mut self, seat: Seat, answer: &str, output: &mut Output) -> Result<(), Refusal> {
        let spot = self.read_move(seat, answer)?;
        self.echo(seat, answer, None);
        self.place(seat, spot, output);
        Ok(())
    }

    fn play_random(&mut self, seat: Seat, rng: &mut Rng, output: &mut Output) {
        match rng.pick(&Vec::from_iter(self.state.board().spots(seat, &self.piece))) {
            Some(&spot) => self.place(seat, spot, output),
            None => self.eliminate(seat, false, output),
        }
    }

    fn excuse(
        &mut self,
        seat: Seat,
        reply: Reply<'_>,
        fault: FaultKind,
        output: &mut Output,
    ) -> bool {
        if !self.echo(seat, &reply.text().unwrap_or_default(), Some(fault)) {
            self.state.stop();
        } else if self.piece_fits(seat) {
            return false;
        } else {
            // Every game ends so, and the protocol has no way to pass.
            self.eliminate(seat, false, output);
        }
        true
    }

    fn forfeit(&mut self, seat: Seat, _: FaultKind, output: &mut Output) {
        self.eliminate(seat, true, output);
    }

    fn on_exit(&mut self, seat: Seat, signal: Option<&str>) {
        self.original.iter_mut().for_each(|original| original.on_exit(seat, signal));
    }

    fn outcome(&self, output: &Output) -> GameOutcome {
        let summary = match &self.original {
            Some(original) => Some(original.remarks.clone()),
            None => self.state.summary(&output.header),
        };
        let scores = self.state.seats().map(|seat| self.state.score(seat));
        GameOutcome::of(self.state.end(), scores, summary)
    }

    fn check(&self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        if self.piece_fits(seat) { self.read_move(seat, answer).map(drop) } else { Ok(()) }
    }

    fn prompt(&self, seat: Seat) -> String {
        let form = self.dialect.answer_form();
        match self.piece_fits(seat) {
            true => format!("Where does the top left of the piece's box go? `{form}`, from 0."),
            false => "The piece fits nowhere. Press Enter.".to_owned(),
        }
    }
}
