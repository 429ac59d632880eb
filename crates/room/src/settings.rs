//! What a room's host can choose.

use std::sync::Arc;

use anyhow::{Context, ensure};
use arena_games::battleship::{LayoutGenerator, parse_fleet, parse_rule, parse_size, read_map};
use serde::{Deserialize, Serialize};

use crate::config::RoomConfig;

const MAX_SHIPS: usize = 40;
const MAX_CLOCK: u32 = 3600;
const MAX_PACE: u32 = 5000;

/// A built-in map, and changes to it in the words of the command line.
#[derive(Clone, Deserialize, Serialize)]
pub struct MapSettings {
    pub map: String,
    pub size: Option<String>,
    pub fleet: Option<String>,
    #[serde(default)]
    pub rules: Vec<String>,
}

impl Default for MapSettings {
    fn default() -> Self {
        Self { map: "classic".to_owned(), size: None, fleet: None, rules: Vec::new() }
    }
}

impl MapSettings {
    /// With a tight fleet this can take a second or two.
    pub fn generator(&self, config: &RoomConfig) -> anyhow::Result<Arc<LayoutGenerator>> {
        let found = config.maps.iter().find(|(name, _)| *name == self.map);
        let (_, map) = found.context("There is no such map.")?;
        let mut draft = read_map(map.as_bytes())?;
        if let Some(text) = &self.size {
            let size = parse_size(text).map_err(anyhow::Error::msg)?;
            (draft.size, draft.land) =
                (Some(size), draft.land.iter().filter(|&cell| size.contains(cell)).collect());
        }
        if let Some(text) = &self.fleet {
            draft.fleet = parse_fleet(text).map_err(anyhow::Error::msg)?;
            ensure!(draft.fleet.ships().len() <= MAX_SHIPS, "A fleet can have {MAX_SHIPS} ships.");
        }
        for text in &self.rules {
            draft.rules.set(parse_rule(text).map_err(anyhow::Error::msg)?);
        }
        Ok(Arc::new(LayoutGenerator::new(draft.finish()?)?))
    }
}

/// The settings of a room that are no part of the rules.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct RoomOptions {
    /// Whether the order of turns is drawn for each game.
    pub draws_order: bool,
    pub allows_hints: bool,
    /// 0 is no limit.
    pub place_seconds: u32,
    pub turn_seconds: u32,
    /// How long a bot waits before its move, in milliseconds.
    pub pace: u32,

    pub is_paused: bool,
}

impl RoomOptions {
    pub fn defaults(is_online: bool) -> Self {
        let (place_seconds, turn_seconds) = if is_online { (60, 30) } else { (0, 0) };
        Self {
            draws_order: false,
            allows_hints: !is_online,
            place_seconds,
            turn_seconds,
            pace: 800,
            is_paused: false,
        }
    }

    pub fn check(self) -> anyhow::Result<Self> {
        let longest = self.place_seconds.max(self.turn_seconds);
        ensure!(longest <= MAX_CLOCK, "A clock can have {MAX_CLOCK} seconds.");
        ensure!(self.pace <= MAX_PACE, "A bot can wait for {MAX_PACE} ms.");
        Ok(self)
    }
}
