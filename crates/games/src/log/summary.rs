//! What a list of a log's games says of each.

use std::collections::HashSet;
use std::hash::Hash;
use std::io::Read;
use std::sync::Arc;

use arena_text::printable;

use super::reader::LogReader;
use crate::protocol::MAX_NAME_LENGTH;
use crate::seat::Seat;

/// Taken from the lines alone, without the rules.
#[derive(Clone, Default)]
pub struct GameSummary {
    /// In bytes from the start of the log.
    pub offset: u64,
    pub first_line: u64,
    pub players: Arc<Vec<String>>,
    pub result: Option<Arc<GameResult>>,
    pub moves: u32,
    pub faults: u32,
}

impl GameSummary {
    /// Of the game that `reader` has just started.
    pub fn starting_at(reader: &LogReader<impl Read>) -> Self {
        Self { offset: reader.bytes().start, first_line: reader.line().number, ..Self::default() }
    }

    pub fn winner(&self) -> Option<&str> {
        self.players.get(self.result.as_ref()?.winner?.index()).map(String::as_str)
    }

    pub fn result_text(&self) -> String {
        match &self.result {
            Some(result) => {
                format!("{} won ({})", self.winner().unwrap_or("nobody"), result.reason)
            }
            None => "unfinished".to_owned(),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct GameResult {
    pub winner: Option<Seat>,
    pub reason: String,
}

/// Reads the lines common to every game's log. Names and results repeat, so they are interned.
#[derive(Default)]
pub struct Summariser {
    player_lists: HashSet<Arc<Vec<String>>>,
    results: HashSet<Arc<GameResult>>,
}

impl Summariser {
    pub fn add_line(&mut self, line: &str, game: &mut GameSummary) {
        let mut words = line.split_ascii_whitespace();
        let first = words.next().unwrap_or_default();
        let is = |keyword| first.eq_ignore_ascii_case(keyword);
        if is("shot") || is("move") {
            game.moves += 1;
        } else if is("fault") {
            game.faults += 1;
        } else if is("player") && game.players.len() < Seat::MAX {
            let name = printable(words.nth(1).unwrap_or_default(), MAX_NAME_LENGTH);
            let players = game.players.iter().cloned().chain([name]).collect();
            game.players = intern(&mut self.player_lists, players);
        } else if is("end") {
            let field = |key: &str| {
                let mut fields = words.clone().filter_map(|word| word.split_once('='));
                fields
                    .find(|(name, _)| name.eq_ignore_ascii_case(key))
                    .map_or("", |(_, value)| value)
            };
            let (winner, reason) = (Seat::named(field("winner")), printable(field("reason"), 20));
            game.result = Some(intern(&mut self.results, GameResult { winner, reason }));
        }
    }
}

fn intern<T: Eq + Hash>(known: &mut HashSet<Arc<T>>, value: T) -> Arc<T> {
    if let Some(same) = known.get(&value) {
        return same.clone();
    }
    let new = Arc::new(value);
    known.insert(new.clone());
    new
}
