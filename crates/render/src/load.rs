//! Reads a log of any game. This is the only Rust module of the crate that lists the games.

use std::io::Read;

use arena_games::{LogReader, TitleLine, battleship, escape, filler};

use crate::replay_view::{Loaded, ReplayView};

pub use crate::battleship::HeatCache;

/// Reads the game that `reader` has just started.
pub fn read_game(
    reader: &mut LogReader<impl Read>,
    title: &TitleLine,
    heat_cache: &HeatCache,
) -> Loaded {
    fn boxed(loaded: Loaded<impl ReplayView + 'static>) -> Loaded {
        loaded.map(|(recording, damage)| (Box::new(recording) as _, damage))
    }
    reader.check_title(title, &[battleship::NAME, filler::NAME, escape::NAME])?;
    match title.game.as_str() {
        escape::NAME => boxed(crate::escape::Recording::read(reader)),
        filler::NAME => boxed(crate::filler::Recording::read(reader)),
        _ => boxed(crate::battleship::Recording::read(reader, title, heat_cache)),
    }
}

/// The first game of a `log` that is in memory, up to its first error.
pub fn first_game(log: &str) -> Option<Box<dyn ReplayView>> {
    let mut reader = LogReader::new(log.as_bytes());
    let title = reader.seek_game(1).ok()?;
    Some(read_game(&mut reader, &title, &HeatCache::default()).ok()?.0)
}
