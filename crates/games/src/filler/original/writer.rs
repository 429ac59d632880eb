//! Prints a game as the original program of its dialect does, byte for byte.

use arena_text::{printable, push_line};

use crate::fault::FaultKind;
use crate::filler::board::{Board, Spot};
use crate::filler::dialect::Dialect;
use crate::filler::map::Map;
use crate::filler::piece::Piece;
use crate::filler::protocol::{BoardText, fields};
use crate::filler::state::State;
use crate::seat::Seat;
use crate::setup::{GameSetup, Participant};

/// The most characters of an answer that are printed.
const MAX_ECHO: usize = 1000;

/// Stands for the path of a person.
const PERSON: &str = "human";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OriginalOptions {
    /// As with `-q`.
    pub is_quiet: bool,
    /// Whether every player is shown as `players/NAME.filler`, which some visualizers rely on.
    pub has_path_names: bool,
}

pub struct OriginalWriter {
    /// What goes to standard output.
    pub output: String,
    /// What goes elsewhere: for 42 the file `filler.trace`, and for 01-edu standard error.
    pub remarks: String,
    dialect: Dialect,
    is_quiet: bool,
    seed: u64,
    rows: usize,
    /// How each player is shown.
    paths: Vec<String>,
    is_person: Vec<bool>,
    /// 01-edu prints a turn only once it has been answered.
    unanswered: String,
    /// For each seat, how it crashed.
    crashes: Vec<Option<&'static str>>,
}

impl OriginalWriter {
    pub fn new(
        map: &Map,
        setup: &GameSetup<'_>,
        board_text: &BoardText,
        options: OriginalOptions,
    ) -> Self {
        let OriginalOptions { is_quiet, has_path_names } = options;
        let is_person = |participant: &Participant<'_>| participant.command.is_empty();
        let path = |participant: &Participant<'_>| {
            let Participant { name, command, .. } = *participant;
            let (name, command) =
                if is_person(participant) { (PERSON, PERSON) } else { (name, command) };
            if has_path_names { format!("players/{name}.filler") } else { command.to_owned() }
        };
        let mut writer = Self {
            output: String::new(),
            remarks: String::new(),
            dialect: map.dialect,
            is_quiet,
            seed: setup.seed,
            rows: map.rows,
            paths: setup.participants.iter().map(path).collect(),
            is_person: setup.participants.iter().map(is_person).collect(),
            unanswered: String::new(),
            crashes: vec![None; setup.participants.len()],
        };
        writer.begin(board_text);
        writer
    }

    fn begin(&mut self, board_text: &BoardText) {
        let is_42 = self.dialect == Dialect::FortyTwo;
        // Readers count the players by these lines, so a person has them too unless alone.
        for (seat, path) in Seat::all(2).zip(&self.paths).filter(|_| self.is_person != [true]) {
            if is_42 {
                push_line!(self.output, "launched {path}");
            }
            if !(is_42 && self.is_quiet) {
                push_line!(self.output, "$$$ exec {seat} : [{path}]");
            }
        }
        if is_42 {
            push_line!(self.remarks, "seed = {}", self.seed);
            self.output += if self.is_quiet { "" } else { board_text.text() };
        }
    }

    /// A person is shown the piece at once, and even with `-q`.
    pub fn ask(&mut self, seat: Seat, board_text: &BoardText, piece: &Piece) {
        let (is_edu, is_person) = (self.dialect == Dialect::Edu, self.is_person[seat]);
        if is_person || !self.is_quiet {
            let text = if is_edu && !is_person { &mut self.unanswered } else { &mut self.output };
            *text += if is_edu { board_text.text() } else { "" };
            piece.write(self.dialect, text);
        }
    }

    /// `signal` is the name of the one that killed the bot, if one did.
    pub fn on_exit(&mut self, seat: Seat, signal: Option<&str>) {
        self.crashes[seat] = match signal {
            Some("SIGSEGV") => Some("Segfault"),
            Some("SIGBUS") => Some("Bus error"),
            _ => None,
        };
    }

    /// Says whether the game goes on.
    pub fn answer(
        &mut self,
        seat: Seat,
        typed: &str,
        fault: Option<FaultKind>,
        piece: &Piece,
        state: &State,
    ) -> bool {
        let breakdown = fault.filter(|&kind| kind != FaultKind::IllegalMove);
        match (self.dialect, breakdown) {
            (Dialect::FortyTwo, None) => self.echo_fields(seat, typed),
            (Dialect::FortyTwo, Some(kind)) => self.dismiss(seat, kind, state.score(seat)),
            (Dialect::Edu, None) => self.echo_line(seat, &echoed(typed), piece),
            (Dialect::Edu, Some(kind)) => self.abandon(seat, kind, typed, piece),
        }
        self.dialect == Dialect::FortyTwo || breakdown.is_none()
    }

    fn echo_fields(&mut self, seat: Seat, typed: &str) {
        if let Some(fields) = fields(typed).filter(|_| !self.is_quiet) {
            let [row, column] = fields.map(|field| printable(field, MAX_ECHO));
            push_line!(self.output, "<got ({}): [{row}, {column}]", self.dialect.letter(seat));
        }
    }

    fn dismiss(&mut self, seat: Seat, kind: FaultKind, score: u32) {
        let what = if kind == FaultKind::Timeout { "timedout" } else { "error on input" };
        let mut told = format!("{}: {what}\n", self.dialect.letter(seat));
        if let Some(crash) = self.crashes[seat] {
            push_line!(told, "{}: {crash} at {score}", self.paths[seat]);
        }
        self.output += &format!("Player with {told}");
        self.remarks += &told;
    }

    /// The blank lines keep the boards at one place in a terminal that scrolls.
    fn echo_line(&mut self, seat: Seat, line: &str, piece: &Piece) {
        if !self.is_quiet {
            let (turn, letter) = (std::mem::take(&mut self.unanswered), self.dialect.letter(seat));
            let blanks = "\n".repeat((self.rows / 5 + 2).saturating_sub(piece.rows));
            self.output += &format!("{turn}-> Answer ({letter}): {line}{blanks}");
        }
    }

    fn abandon(&mut self, seat: Seat, kind: FaultKind, typed: &str, piece: &Piece) {
        match kind {
            FaultKind::Timeout => {}
            FaultKind::Exited => {
                self.echo_line(seat, "", piece);
                self.remarks += "Error reading the answer: EOF\n";
            }
            _ => self.echo_line(seat, &echoed(typed), piece),
        }
        let what = if kind == FaultKind::Timeout { "Timeout" } else { "Unexpected error" };
        push_line!(self.remarks, "Error: {what} for player{}", seat.index() + 1);
    }

    /// For 42, shows the board with the piece in lower case, but for cells that wrapped.
    pub fn place(
        &mut self,
        board_text: &mut BoardText,
        board: &Board,
        seat: Seat,
        piece: &Piece,
        spot: Spot,
    ) {
        if self.dialect == Dialect::FortyTwo && !self.is_quiet {
            let unwrapped = Board { wraps: false, cells: Vec::new(), ..*board };
            let cells = Vec::from_iter(unwrapped.cells_under(piece, spot).flatten());
            board_text.write(&cells, self.dialect.last_piece_letter(seat));
            self.output += board_text.text();
            board_text.write(&cells, self.dialect.letter(seat));
        }
    }

    pub fn end(&mut self, state: &State) {
        let Some(end) = state.end() else { return };
        let Self { output, remarks, paths, .. } = self;
        let scores = Vec::from_iter(state.seats().map(|seat| state.score(seat)));
        if self.dialect == Dialect::FortyTwo {
            for seat in state.seats() {
                push_line!(output, "== {} fin: {}", self.dialect.letter(seat), scores[seat]);
                self.crashes[seat]
                    .iter()
                    .for_each(|crash| push_line!(output, "{} {crash}", paths[seat]));
            }
            if let [first, second] = scores[..] {
                let winner = end.winner.map_or("nobody", |seat| &paths[seat]);
                push_line!(remarks, "{winner} won\nScore:\n{first}AGAINST{second}");
            }
            return;
        }
        push_line!(output, "seed: {}", self.seed);
        if end.reason != "stopped" {
            for seat in state.seats() {
                let number = seat.index() + 1;
                push_line!(output, "Player{number} ({:>40}): {}", paths[seat], scores[seat]);
            }
            match end.winner {
                _ if scores.len() < 2 => {}
                Some(seat) => push_line!(output, "Player{} won!", seat.index() + 1),
                None => push_line!(output, "Player1 and Player2 have the same score, it's a draw!"),
            }
        }
    }
}

fn echoed(typed: &str) -> String {
    printable(typed.trim_end_matches('\r'), MAX_ECHO) + "\n"
}
