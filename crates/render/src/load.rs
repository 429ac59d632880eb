//! Reads a log of any game. This is the only Rust module of the crate that lists the games.

use std::io::Read;

use arena_games::{LogReader, TitleLine, battleship, escape, filler};
use arena_text::FileError;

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

/// Reads a game of a longer log, from `bytes` that start at its `first_line`.
///
/// `ending` is the error that ended the log within this game. If that is about the input itself, it
/// says more than the game's missing end does, whose line may be one of a translation.
pub fn read_listed_game(
    bytes: impl Read,
    first_line: u64,
    ending: Option<&FileError>,
    heat_cache: &HeatCache,
) -> Loaded {
    let mut reader = LogReader::from_line(bytes, first_line);
    let title = reader.seek_game(1)?;
    let (replay, damage) = read_game(&mut reader, &title, heat_cache)?;
    let input_error = ending.filter(|error| error.line.is_none());
    Ok((replay, damage.map(|damage| input_error.cloned().unwrap_or(damage))))
}

/// The first game of a `log` that is in memory, up to its first error.
pub fn first_game(log: &str) -> Option<Box<dyn ReplayView>> {
    let mut reader = LogReader::new(log.as_bytes());
    let title = reader.seek_game(1).ok()?;
    Some(read_game(&mut reader, &title, &HeatCache::default()).ok()?.0)
}
