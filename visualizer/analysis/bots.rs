//! Gathers each bot's games as the log is read.

use std::collections::HashMap;
use std::sync::Arc;

use arena_games::battleship::{Map, Placements};
use arena_render::battleship::{MAX_BOTS, Recording};
use arena_stats::Place;

use super::aim::Aim;
use super::hiding::Hiding;
use super::record::BotRecord;
use super::sample::Source;
use super::summary::{BotSummary, LogSummary};

pub struct Bots {
    records: Vec<BotRecord>,
    /// Into `records`, by name.
    indices: HashMap<String, usize>,
    aim: Aim,
    hiding: Hiding,
    /// That of the first game. Shots on different maps cannot be compared.
    map: Option<Arc<Map>>,
    games_on_other_maps: u64,
    set: u64,
    last_place_in_set: u64,
}

impl Bots {
    pub fn new() -> Self {
        Self {
            records: Vec::new(),
            indices: HashMap::new(),
            aim: Aim::new(),
            hiding: Hiding::new(),
            map: None,
            games_on_other_maps: 0,
            set: 0,
            last_place_in_set: 0,
        }
    }

    /// Takes the log's `nth` game, unless it is unfinished.
    pub fn add(&mut self, nth: u64, game: &Recording) {
        let header = game.header();
        let place_in_set = header.common.number.index;
        self.set +=
            u64::from(place_in_set <= std::mem::replace(&mut self.last_place_in_set, place_in_set));
        if game.end().result().is_none() {
            return;
        }
        let place = Place { set: self.set, game: nth };
        let is_sampled = *self.map.get_or_insert_with(|| header.map.clone()) == header.map;
        self.games_on_other_maps += u64::from(!is_sampled);
        let seats = game.end().seats().zip(&header.common.players);
        for (seat, name) in seats.filter(|(seat, _)| Some(*seat) != header.idle) {
            let Some(bot) = self.index_of(name) else { continue };
            self.records[bot].add(place, game, seat);
            if let (true, Some(board)) = (is_sampled, game.end().board(seat)) {
                let source = Source { bot, place };
                self.hiding.offer(source, board.layout());
                let turns = game.turn_starts().filter(|&(_, shooter)| shooter == seat);
                turns.for_each(|(index, _)| self.aim.offer(source, game, index));
            }
        }
    }

    fn index_of(&mut self, name: &str) -> Option<usize> {
        if !self.indices.contains_key(name) && self.records.len() < MAX_BOTS {
            self.indices.insert(name.to_owned(), self.records.len());
            self.records.push(BotRecord { name: name.to_owned(), ..BotRecord::default() });
        }
        self.indices.get(name).copied()
    }

    /// This works out the sampled figures, which takes some seconds.
    pub fn summarise(self) -> LogSummary {
        let Self { records, aim, hiding, map, games_on_other_maps, .. } = self;
        let Some(map) = map else { return LogSummary::default() };
        let placements = Placements::new(&map);
        let aim = aim.figures(&map, &placements);
        let (hiding, random_fleets) = hiding.figures(&map, &placements);
        let summary = |(index, record)| {
            let [aim, hiding] = [&aim, &hiding].map(|figures| *figures.get::<usize>(index)?);
            BotSummary::of(record, aim, hiding)
        };
        let bots = records.into_iter().enumerate().map(summary).collect();
        LogSummary { bots, random_fleets, games_on_other_maps }
    }
}
