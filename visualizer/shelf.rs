//! A stream's games, to be taken in any order. Only a few numbers about each are in memory: the
//! games stay in their file, or in a temporary one if they come through a pipe.

use std::collections::HashSet;
use std::fs::File;
use std::hash::Hash;
use std::io::{self, Read};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use arena_games::lines::{FileError, cause};
use arena_games::log::LogReader;
use arena_games::protocol::MAX_NAME_LENGTH;
use arena_games::seat::Seat;
use arena_games::text::printable;
use arena_render::replay_view::{self, HeatCache, ReplayView};

use crate::Failure;
use crate::input::{Ending, Input};

pub struct Shelf {
    /// What to call the stream in a message.
    pub name: String,
    file: File,
    catalogue: Mutex<Catalogue>,
}

/// What has been seen of the stream. A thread adds to it as fast as the stream comes.
#[derive(Default)]
pub struct Catalogue {
    pub games: Vec<Listing>,
    /// The bytes that are known to be whole lines.
    length: u64,
    /// How the stream ended, once it has.
    pub ending: Option<Ending>,
}

/// A game by its lines alone: the rules are applied only when it is taken.
#[derive(Clone, Default)]
pub struct Listing {
    offset: u64,
    first_line: u64,
    pub players: Arc<Vec<String>>,
    pub result: Option<Arc<Conclusion>>,
    pub moves: u32,
    pub faults: u32,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Conclusion {
    pub winner: Option<Seat>,
    pub reason: String,
}

/// The bytes of a game.
#[derive(Clone, PartialEq, Eq)]
pub struct Extent {
    bytes: Range<u64>,
    first_line: u64,
    /// More of it may still come.
    pub is_growing: bool,
}

impl Shelf {
    /// Starts to read the `input`, which is at fault if it has no game `needed`.
    pub fn fill(mut input: Input, needed: usize) -> Result<Arc<Self>, Failure> {
        let file = input.for_rereading().map_err(|error| {
            Failure::Work(format!(
                "cannot write a temporary file: {}; check $TMPDIR",
                cause(&error)
            ))
        })?;
        let shelf =
            Arc::new(Self { name: input.name().to_owned(), file, catalogue: Mutex::default() });
        let filled = shelf.clone();
        thread::spawn(move || {
            let ending = input.read(|stream| filled.list_games(stream, needed));
            filled.catalogue().ending = Some(ending);
        });
        Ok(shelf)
    }

    pub fn catalogue(&self) -> MutexGuard<'_, Catalogue> {
        self.catalogue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where the game with this `index` lies by now, if it has begun.
    pub fn extent(&self, index: usize) -> Option<Extent> {
        let catalogue = self.catalogue();
        let (game, next) = (catalogue.games.get(index)?, catalogue.games.get(index + 1));
        Some(Extent {
            bytes: game.offset..next.map_or(catalogue.length, |next| next.offset),
            first_line: game.first_line,
            is_growing: next.is_none() && game.result.is_none() && catalogue.ending.is_none(),
        })
    }

    /// Reads a game, and says what stopped it short, if anything did.
    pub fn take(
        &self,
        extent: &Extent,
        heat_cache: &HeatCache,
    ) -> Result<(Box<dyn ReplayView>, Option<FileError>), FileError> {
        let mut stream = LogReader::from_line(
            Excerpt { file: &self.file, left: extent.bytes.clone() },
            extent.first_line,
        );
        let title = stream.seek_game(1)?;
        replay_view::read(&mut stream, &title, heat_cache)
    }

    fn list_games(
        &self,
        stream: &mut LogReader<impl Read>,
        needed: usize,
    ) -> Result<(), FileError> {
        let mut lister = Lister::default();
        while stream.next_game()?.is_some() {
            let (offset, first_line) = (stream.bytes().start, stream.line().number);
            let mut catalogue = self.catalogue();
            catalogue.games.push(Listing { offset, first_line, ..Listing::default() });
            catalogue.length = stream.bytes().end;
            drop(catalogue);
            while stream.next_line()? {
                let mut catalogue = self.catalogue();
                catalogue.length = stream.bytes().end;
                catalogue
                    .games
                    .last_mut()
                    .into_iter()
                    .for_each(|game| lister.note(&stream.line().text, game));
            }
        }
        if stream.games() < needed { stream.seek_game(needed).map(drop) } else { Ok(()) }
    }
}

/// Reads the lines that the logs of all games have in common. Most games share their names.
#[derive(Default)]
struct Lister {
    line_ups: HashSet<Arc<Vec<String>>>,
    conclusions: HashSet<Arc<Conclusion>>,
}

impl Lister {
    fn note(&mut self, line: &str, game: &mut Listing) {
        let mut words = line.split_ascii_whitespace();
        let first = words.next().unwrap_or_default();
        let is = |keyword| first.eq_ignore_ascii_case(keyword);
        if is("shot") || is("move") {
            game.moves += 1;
        } else if is("fault") {
            game.faults += 1;
        } else if is("player") && game.players.len() < Seat::MAX {
            let name = printable(words.nth(1).unwrap_or_default(), MAX_NAME_LENGTH);
            game.players =
                shared(&mut self.line_ups, game.players.iter().cloned().chain([name]).collect());
        } else if is("end") {
            let field = |key: &str| {
                let mut fields = words.clone().filter_map(|word| word.split_once('='));
                fields
                    .find(|(name, _)| name.eq_ignore_ascii_case(key))
                    .map_or("", |(_, value)| value)
            };
            let conclusion = Conclusion {
                winner: Seat::named(field("winner")),
                reason: printable(field("reason"), 20),
            };
            game.result = Some(shared(&mut self.conclusions, conclusion));
        }
    }
}

fn shared<T: Eq + Hash>(known: &mut HashSet<Arc<T>>, value: T) -> Arc<T> {
    if let Some(same) = known.get(&value) {
        return same.clone();
    }
    let new = Arc::new(value);
    known.insert(new.clone());
    new
}

/// Part of a file, read without moving the place at which the rest is being read or written.
struct Excerpt<'a> {
    file: &'a File,
    left: Range<u64>,
}

impl Read for Excerpt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = (self.left.end - self.left.start).min(buffer.len() as u64) as usize;
        let count = self.file.read_at(&mut buffer[..wanted], self.left.start)?;
        self.left.start += count as u64;
        Ok(count)
    }
}
