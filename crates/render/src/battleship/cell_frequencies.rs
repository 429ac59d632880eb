//! Across many games: where each bot places its ships, and where it fires early.

use std::collections::HashMap;

use arena_games::battleship::{CellSet, CellValues, Size};
use arena_text::counted;
use serde::Serialize;

use super::board_grid::table;
use super::chance::percent;
use super::recording::Recording;
use crate::picture::{Picture, Row, TextStyle};

/// Further bots are left out, so that memory does not grow with the log.
pub const MAX_BOTS: usize = 1000;

#[derive(Default)]
pub struct CellFrequencies {
    bots: Vec<BotCounts>,
    /// Into `bots`, by name and board size: games on different sizes are counted apart.
    indices: HashMap<(String, usize, usize), usize>,
}

struct BotCounts {
    name: String,
    size: Size,
    games: u64,
    ships: CellCounts,
    early_shots: CellCounts,
}

struct CellCounts {
    games: u64,
    counts: CellValues,
}

/// Scripts rely on these keys, so they may only be added to.
#[derive(Serialize)]
struct BotData<'a> {
    name: &'a str,
    games: u64,
    ships: Vec<Vec<f64>>,
    /// How many shots of a game count as early.
    early: usize,
    early_shots: Vec<Vec<f64>>,
}

impl CellFrequencies {
    pub fn add(&mut self, recording: &Recording) {
        let size = recording.header.map.size;
        let seats = recording.end.seats().zip(&recording.header.common.players);
        for (seat, name) in seats.filter(|(seat, _)| Some(*seat) != recording.header.idle) {
            let Some(bot) = self.of(name, size) else { continue };
            let fired = recording.shots.iter().filter(|fired| fired.shot.shooter == seat);
            bot.games += 1;
            bot.ships.add(recording.end.board(seat).map(|board| board.layout().cells()));
            bot.early_shots.add(Some(fired.take(early(size)).map(|to| to.shot.cell).collect()));
        }
    }

    fn of(&mut self, name: &str, size: Size) -> Option<&mut BotCounts> {
        let key = (name.to_owned(), size.rows(), size.columns());
        if !self.indices.contains_key(&key) && self.bots.len() < MAX_BOTS {
            let empty = || CellCounts { games: 0, counts: CellValues::zero(size) };
            let (name, ships, early_shots) = (name.to_owned(), empty(), empty());
            self.indices.insert(key.clone(), self.bots.len());
            self.bots.push(BotCounts { name, size, games: 0, ships, early_shots });
        }
        self.bots.get_mut(*self.indices.get(&key)?)
    }

    pub fn text(&self) -> String {
        let mut rows = Vec::new();
        for BotCounts { name, size, games, ships, early_shots } in &self.bots {
            let map = |title: String, counts: &CellCounts| {
                let shares = counts.shares();
                let cells = table(*size, 3, |cell| {
                    (format!("{:>2} ", percent(shares[cell])), TextStyle::Plain)
                });
                Picture(std::iter::once(Row::faint(title)).chain(cells).collect())
            };
            let fires = format!("fires there in its first {}", counted(early(*size), "shot"));
            let maps = [map("has a ship there".to_owned(), ships), map(fires, early_shots)];
            let title = format!("{name}, in % of {}", counted(*games, "game"));
            rows.extend([Row::default(), Row::strong(title)]);
            rows.extend(Picture::tiled(&maps, 2).0);
        }
        Picture(rows).to_string()
    }
}

impl Serialize for CellFrequencies {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = |counts: &CellCounts| counts.shares().rows().map(<[f64]>::to_vec).collect();
        serializer.collect_seq(self.bots.iter().map(|bot| BotData {
            name: &bot.name,
            games: bot.games,
            ships: rows(&bot.ships),
            early: early(bot.size),
            early_shots: rows(&bot.early_shots),
        }))
    }
}

impl CellCounts {
    /// A game with no cells, in which the bot did not get that far, does not count.
    fn add(&mut self, cells: Option<CellSet>) {
        if let Some(cells) = cells.filter(|cells| !cells.is_empty()) {
            self.games += 1;
            self.counts.add(&cells, 1.0);
        }
    }

    fn shares(&self) -> CellValues {
        self.counts.clone().map(|count| count / self.games.max(1) as f64)
    }
}

/// The number of shots that count as early: a tenth of the board.
fn early(size: Size) -> usize {
    size.area().div_ceil(10)
}
