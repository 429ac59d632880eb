//! Words every event for each seat and for the log. All that a bot is told is written here.

use std::fmt::Display;
use std::sync::Arc;

use crate::battleship::{Header, Layout, LogEntry, Map, NAME, Observation, Shot, State};
use crate::fault::Refusal;
use crate::log::LogHeader;
use crate::protocol;
use crate::push_line;
use crate::seat::Seat;
use crate::session::{GameSetup, QuestionKind};
use crate::text::displayed;

/// The version of the bot protocol.
const VERSION: u32 = 1;

pub struct Writer {
    map: Arc<Map>,
    common: LogHeader,
    mail: Vec<String>,
    log: String,
    is_logged: bool,
}

/// The line that asks a question of this kind.
pub fn question(kind: QuestionKind, state: &State) -> impl Display {
    displayed(move |f| match kind {
        QuestionKind::Greeting => write!(f, "hello {NAME} {VERSION}"),
        QuestionKind::Opening => f.write_str("place"),
        QuestionKind::Move | QuestionKind::FirstMove => {
            write!(f, "fire {}", state.turn().map_or(0, |turn| turn.shots))
        }
    })
}

impl Writer {
    pub fn new(map: Arc<Map>, setup: &GameSetup<'_>, idle: Option<Seat>) -> Self {
        let header = Header { common: LogHeader::of(setup), map, idle };
        let log = if setup.logged { header.to_string() } else { String::new() };
        let mail = setup.participants.iter().map(|_| String::with_capacity(1024)).collect();
        Self { map: header.map, common: header.common, mail, log, is_logged: setup.logged }
    }

    pub fn mail(&mut self, seat: Seat) -> &mut String {
        &mut self.mail[seat]
    }

    pub fn log_text(&mut self) -> &mut String {
        &mut self.log
    }

    pub fn log(&mut self, entry: &LogEntry) {
        if self.is_logged {
            push_line!(&mut self.log, "{}", entry.show(&self.map));
        }
    }

    pub fn question(&mut self, seat: Seat, kind: QuestionKind, state: &State) {
        push_line!(&mut self.mail[seat], "{}", question(kind, state));
    }

    /// The lines of a game before `place`.
    pub fn briefing(&mut self, seat: Seat) {
        protocol::brief(&self.common, seat, &self.map, &mut self.mail[seat]);
    }

    pub fn placed(&mut self, seat: Seat, layout: &Layout) {
        push_line!(&mut self.mail[seat], "placed {layout}");
        self.log(&LogEntry::Place(seat, layout.hulls().to_vec()));
    }

    /// A seat's own board, then its opponents', with its default target last.
    pub fn boards(&mut self, state: &State, seat: Seat) {
        let mail = &mut self.mail[seat];
        if let Some(own) = state.board(seat) {
            *mail += "own";
            push_chart(mail, &self.map, own.truth());
        }
        let opponents = state.opponents(seat);
        for opponent in opponents.clone().skip(1).chain(opponents.take(1)) {
            if let Some(board) = state.board(opponent) {
                mail.extend(["enemy ", opponent.name()]);
                push_chart(mail, &self.map, board.told());
            }
        }
    }

    /// A shot that `state` has just taken.
    pub fn shot(&mut self, state: &State, shot: &Shot) {
        self.log(&LogEntry::Shot(shot.clone()));
        let Shot { shooter, target, cell, .. } = *shot;
        let told = state.board(target).and_then(|board| board.told().shots().last());
        let Some((_, told)) = told else { return };
        let (truth, told) = (shot.outcome.show(&self.map.fleet), told.show(&self.map.fleet));
        push_line!(&mut self.mail[shooter], "result {target} {cell} {told}");
        push_line!(&mut self.mail[target], "incoming {shooter} {cell} {truth}");
        for witness in state.opponents(shooter).filter(|&seat| seat != target) {
            push_line!(&mut self.mail[witness], "seen {target} {cell} {told} by={shooter}");
        }
    }

    pub fn fault(&mut self, seat: Seat, refusal: &Refusal) {
        push_line!(&mut self.mail[seat], "fault {} {}", refusal.kind, refusal.problem);
    }

    pub fn out(&mut self, seat: Seat) {
        self.mail.iter_mut().for_each(|mail| push_line!(mail, "out {seat}"));
        self.log(&LogEntry::Out(seat));
    }

    /// The hidden fleets and the verdict.
    pub fn end(&mut self, state: &State) {
        let Some(verdict) = state.verdict() else { return };
        for (seat, mail) in state.seats().zip(&mut self.mail) {
            for opponent in state.seats().filter(|&other| other != seat) {
                if let Some(board) = state.board(opponent) {
                    push_line!(mail, "reveal {opponent} {}", board.layout());
                }
            }
            let result = if verdict.winner == Some(seat) { "win" } else { "loss" };
            push_line!(mail, "end {result} reason={}", verdict.reason);
        }
        self.log(&LogEntry::End(verdict));
    }
}

/// The end of an `own` or `enemy` line, and the rows after it.
fn push_chart(mail: &mut String, map: &Map, observation: &Observation) {
    *mail += " afloat=";
    for &ship in observation.afloat() {
        *mail += &map.fleet[ship].name;
        mail.push(',');
    }
    mail.pop();
    mail.push('\n');
    *mail += observation.grid().text();
}
