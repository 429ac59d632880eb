//! Indexes a log's games, to read them in any order. Only a few numbers about each are in
//! memory: the games stay in their file, or in a temporary one if they come through a pipe.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;
use std::thread;

use arena_games::{GameSummary, LogReader, Summariser};
use arena_render::Loaded;
use arena_render::load::{self, HeatCache};
use arena_runner::file_system::TEMP_VARIABLE;
use arena_text::{FileError, cause};
use parking_lot::{Mutex, MutexGuard};

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::shared_file::SharedFile;

pub struct LogIndex {
    /// What to call the log in a message.
    pub name: String,
    file: SharedFile,
    contents: Mutex<Contents>,
}

/// What has been read of the log so far. A thread adds to it as the log arrives.
#[derive(Default)]
pub struct Contents {
    pub games: Vec<GameSummary>,
    /// The bytes that are known to be whole lines.
    length: u64,
    /// The error that ended the list, if one did.
    ending: Option<FileError>,
    /// How reading ended, once it has.
    pub outcome: Option<Outcome>,
}

/// Where a game lies in the file.
#[derive(Clone, PartialEq, Eq)]
pub struct GameRange {
    bytes: Range<u64>,
    first_line: u64,
    /// More of it may still come.
    pub is_growing: bool,
}

impl LogIndex {
    /// Reads `input` on a thread. It is an error if the log has no game number `needed`.
    pub fn start(mut input: Input, needed: usize) -> Result<Arc<Self>, Failure> {
        let log = Arc::new(Self::new(&mut input)?);
        let shared_log = log.clone();
        thread::spawn(move || shared_log.fill(input, needed, usize::MAX));
        Ok(log)
    }

    /// As [`start`](Self::start), but it returns when it has read up to game number `last`.
    pub fn read(mut input: Input, needed: usize, last: usize) -> Result<Self, Failure> {
        let log = Self::new(&mut input)?;
        log.fill(input, needed, last);
        Ok(log)
    }

    fn new(input: &mut Input) -> Result<Self, Failure> {
        let file = input.for_rereading().map_err(|error| {
            let cause = cause(&error);
            Failure::Work(format!("cannot write a temporary file: {cause}; check ${TEMP_VARIABLE}"))
        })?;
        Ok(Self { name: input.name().to_owned(), file, contents: Mutex::default() })
    }

    fn fill(&self, input: Input, needed: usize, last: usize) {
        let outcome = input.read(|reader| {
            self.list_games(reader, needed, last)
                .inspect_err(|error| self.contents().ending = Some(error.clone()))
        });
        self.contents().outcome = Some(outcome);
    }

    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock()
    }

    /// Where the game with this `index` lies by now, if it has begun.
    pub fn range(&self, index: usize) -> Option<GameRange> {
        let contents = self.contents();
        let (game, next) = (contents.games.get(index)?, contents.games.get(index + 1));
        Some(GameRange {
            bytes: game.offset..next.map_or(contents.length, |next| next.offset),
            first_line: game.first_line,
            is_growing: next.is_none() && game.result.is_none() && contents.outcome.is_none(),
        })
    }

    pub fn read_game(&self, range: &GameRange, heat_cache: &HeatCache) -> Loaded {
        let bytes = self.file.at(range.bytes.start).take(range.bytes.end - range.bytes.start);
        let contents = self.contents();
        let ending = contents.ending.clone().filter(|_| range.bytes.end == contents.length);
        drop(contents);
        load::read_listed_game(bytes, range.first_line, ending.as_ref(), heat_cache)
    }

    fn list_games(
        &self,
        reader: &mut LogReader<impl Read>,
        needed: usize,
        last: usize,
    ) -> Result<(), FileError> {
        let mut summariser = Summariser::default();
        while reader.games() < last && reader.next_game()?.is_some() {
            let mut contents = self.contents();
            contents.games.push(GameSummary::starting_at(reader));
            contents.length = reader.bytes().end;
            drop(contents);
            while reader.next_line()? {
                let mut contents = self.contents();
                contents.length = reader.bytes().end;
                if let Some(game) = contents.games.last_mut() {
                    summariser.add_line(&reader.line().text, game);
                }
            }
        }
        if reader.games() < needed { reader.seek_game(needed).map(drop) } else { Ok(()) }
    }
}
