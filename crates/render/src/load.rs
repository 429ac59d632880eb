//! Reads a log of any game. This is the only Rust module of the crate that lists the games.

use std::io::Read;

use arena_games::log::{LogReader, TitleLine};
use arena_games::{battleship, escape, filler};
use arena_text::lines::FileError;

use crate::replay_view::ReplayView;

pub use crate::battleship::HeatCache;

/// Reads the game that `reader` has just started, and the error that cut it short, if any.
pub fn read_game(
    reader: &mut LogReader<impl Read>,
    title: &TitleLine,
    heat_cache: &HeatCache,
) -> Result<(Box<dyn ReplayView>, Option<FileError>), FileError> {
    fn boxed(
        (recording, damage): (impl ReplayView + 'static, Option<FileError>),
    ) -> (Box<dyn ReplayView>, Option<FileError>) {
        (Box::new(recording), damage)
    }
    reader.check_title(title, &[battleship::NAME, filler::NAME, escape::NAME])?;
    match title.game.as_str() {
        escape::NAME => crate::escape::Recording::read(reader).map(boxed),
        filler::NAME => crate::filler::Recording::read(reader).map(boxed),
        _ => crate::battleship::Recording::read(reader, title, heat_cache).map(boxed),
    }
}

/// The first game of a `log` that is in memory, up to its first error.
pub fn first_game(log: &str) -> Option<Box<dyn ReplayView>> {
    let mut reader = LogReader::new(log.as_bytes());
    let title = reader.seek_game(1).ok()?;
    Some(read_game(&mut reader, &title, &HeatCache::default()).ok()?.0)
}
