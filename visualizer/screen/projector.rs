//! The game that is being shown. A live one is read again whenever it has grown.

use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use arena_games::lines::FileError;
use arena_render::replay_view::{HeatCache, ReplayView};

use crate::Failure;
use crate::input::Ending;
use crate::shelf::{Extent, Shelf};

/// Reading a live game again takes at most one part in this many of the time.
const THRIFT: u32 = 5;

pub struct Projector {
    shelf: Arc<Shelf>,
    /// Its place in the stream, from 0.
    pub index: usize,
    pub replay: Arc<dyn ReplayView>,
    damage: Option<FileError>,
    extent: Extent,
    heat_cache: HeatCache,
    rests_until: Instant,
}

impl Projector {
    /// Waits until the game with this `index` has begun.
    pub fn wait_for(shelf: Arc<Shelf>, index: usize) -> Result<Self, Failure> {
        loop {
            // Before the extent, or the game could begin and the stream end between the two.
            let has_ended = shelf.catalogue().ending.is_some();
            match shelf.extent(index).map(|extent| {
                (extent.is_growing, Self::load(&shelf, index, extent, HeatCache::default()))
            }) {
                Some((_, Ok(projector))) => return Ok(projector),
                Some((false, Err(damage))) => {
                    shelf.catalogue().ending.take().unwrap_or(Ok(()))?;
                    return Err(Failure::damaged(&shelf.name, &damage));
                }
                None if has_ended => shelf.catalogue().ending.replace(Ok(())).unwrap_or(Ok(()))?,
                _ => sleep(Duration::from_millis(2)),
            }
        }
    }

    fn load(
        shelf: &Arc<Shelf>,
        index: usize,
        extent: Extent,
        heat_cache: HeatCache,
    ) -> Result<Self, FileError> {
        let started = Instant::now();
        let (replay, damage) = shelf.take(&extent, &heat_cache)?;
        let rests_until = started + THRIFT * started.elapsed();
        Ok(Self {
            shelf: shelf.clone(),
            index,
            replay: replay.into(),
            damage,
            extent,
            heat_cache,
            rests_until,
        })
    }

    /// Another game of the stream, or why it cannot be shown.
    pub fn other(&self, index: usize) -> Result<Self, String> {
        let extent = self.shelf.extent(index).ok_or("this is the last game")?;
        Self::load(&self.shelf, index, extent, HeatCache::default())
            .map_err(|damage| damage.headline())
    }

    pub fn catch_up(&mut self) {
        let grown = self.shelf.extent(self.index).filter(|extent| *extent != self.extent);
        let Some(extent) = grown.filter(|_| Instant::now() >= self.rests_until) else { return };
        // Before the first move, even the map may not have been whole.
        let heat_cache =
            if self.replay.moves() > 0 { self.heat_cache.clone() } else { HeatCache::default() };
        match Self::load(&self.shelf, self.index, extent.clone(), heat_cache) {
            Ok(longer) => *self = longer,
            Err(damage) => (self.damage, self.extent) = (Some(damage), extent),
        }
    }

    pub fn is_live(&self) -> bool {
        self.extent.is_growing
    }

    /// What is wrong with the game. That a live one has no end yet is not.
    pub fn damage(&self) -> Option<&FileError> {
        self.damage.as_ref().filter(|_| !self.is_live())
    }

    pub fn verdict(&self) -> Ending {
        self.damage().map_or(Ok(()), |damage| Err(Failure::damaged(&self.shelf.name, damage)))
    }
}
