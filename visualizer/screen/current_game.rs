//! The game that is being shown. A live one is read again whenever it has grown.

use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use arena_render::ReplayView;
use arena_render::load::HeatCache;
use arena_text::FileError;

use crate::failure::{Failure, Outcome};
use crate::log_index::{GameRange, LogIndex};

/// Reloads start this many times their own duration apart, to limit their share of the time.
const RELOAD_SPACING: u32 = 5;

pub struct CurrentGame {
    log: Arc<LogIndex>,
    /// Its place in the log, from 0.
    pub index: usize,
    pub replay: Arc<dyn ReplayView>,
    damage: Option<FileError>,
    range: GameRange,
    heat_cache: HeatCache,
    next_reload: Instant,
}

impl CurrentGame {
    /// Waits until the game with this `index` has begun.
    pub fn wait_for(log: Arc<LogIndex>, index: usize) -> Result<Self, Failure> {
        loop {
            // Read before the range, or the game could begin and the log end between the two.
            let has_ended = log.contents().outcome.is_some();
            match log.range(index).map(|range| {
                (range.is_growing, Self::load(&log, index, range, HeatCache::default()))
            }) {
                Some((_, Ok(game))) => return Ok(game),
                Some((false, Err(damage))) => {
                    log.contents().outcome.take().unwrap_or(Ok(()))?;
                    return Err(Failure::damaged(&log.name, &damage));
                }
                None if has_ended => log.contents().outcome.replace(Ok(())).unwrap_or(Ok(()))?,
                _ => sleep(Duration::from_millis(2)),
            }
        }
    }

    fn load(
        log: &Arc<LogIndex>,
        index: usize,
        range: GameRange,
        heat_cache: HeatCache,
    ) -> Result<Self, FileError> {
        let started = Instant::now();
        let (replay, damage) = log.read_game(&range, &heat_cache)?;
        let next_reload = started + RELOAD_SPACING * started.elapsed();
        let (log, replay) = (log.clone(), replay.into());
        Ok(Self { log, index, replay, damage, range, heat_cache, next_reload })
    }

    /// Another game of the log, or why it cannot be shown.
    pub fn other(&self, index: usize) -> Result<Self, String> {
        let range = self.log.range(index).ok_or("this is the last game")?;
        Self::load(&self.log, index, range, HeatCache::default())
            .map_err(|damage| damage.headline())
    }

    pub fn reload_if_grown(&mut self) {
        let Some(range) = self.log.range(self.index) else { return };
        if range == self.range || Instant::now() < self.next_reload {
            return;
        }
        // Before the first move, even the map may not have been whole.
        let heat_cache =
            if self.replay.moves() > 0 { self.heat_cache.clone() } else { HeatCache::default() };
        match Self::load(&self.log, self.index, range.clone(), heat_cache) {
            Ok(longer) => *self = longer,
            Err(damage) => (self.damage, self.range) = (Some(damage), range),
        }
    }

    pub fn is_live(&self) -> bool {
        self.range.is_growing
    }

    /// `None` for a live game, where a missing end is no error.
    pub fn damage(&self) -> Option<&FileError> {
        if self.is_live() { None } else { self.damage.as_ref() }
    }

    pub fn outcome(&self) -> Outcome {
        self.damage().map_or(Ok(()), |damage| Err(Failure::damaged(&self.log.name, damage)))
    }
}
