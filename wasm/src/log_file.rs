//! A log that somebody has opened: the list of its games, and the replay page of any of them.

use std::io::Read;

use arena_games::filler::{OriginalReader, is_original};
use arena_games::{GameSummary, LogReader, Summariser};
use arena_render::load::{self, HeatCache};
use arena_render::page::Page;
use arena_render::{HeatScope, ReplayView};
use arena_text::{FileError, cause, counted};
use wasm_bindgen::prelude::wasm_bindgen;

/// A file of nothing but first lines would otherwise list more games than fit in memory.
const MAX_GAMES: usize = 1_000_000;

/// Its games are numbered from 1, and its errors are for people.
#[wasm_bindgen]
pub struct LogFile {
    bytes: Vec<u8>,
    games: Vec<GameSummary>,
    /// What has ended the list before the end of the file.
    ending: Option<FileError>,
}

#[wasm_bindgen]
impl LogFile {
    pub fn read(bytes: Vec<u8>) -> Result<Self, String> {
        let (bytes, untranslated) = translate(bytes);
        let mut games = Vec::new();
        let unlisted = list_games(&bytes, &mut games).err();
        match untranslated.or(unlisted) {
            Some(ending) if games.is_empty() => Err(ending.headline()),
            ending => Ok(Self { bytes, games, ending }),
        }
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    pub fn damage(&self) -> Option<String> {
        self.ending.as_ref().map(FileError::headline)
    }

    /// A line for each of `count` games from the `first`, or for as many as there are.
    pub fn titles(&self, first: usize, count: usize) -> Vec<String> {
        self.games.iter().skip(first.saturating_sub(1)).take(count).map(title).collect()
    }

    pub fn game(&self, number: usize) -> Result<LoggedGame, String> {
        let game = number.checked_sub(1).and_then(|index| self.games.get(index));
        let game = game.ok_or_else(|| {
            format!("there is no game {number}: the log has {}", counted(self.count(), "game"))
        })?;
        let bytes = self.bytes.get(game.offset as usize..).unwrap_or_default();
        let ending = self.ending.as_ref().filter(|_| number == self.count());
        let loaded = load::read_listed_game(bytes, game.first_line, ending, &HeatCache::default());
        let (replay, damage) = loaded.map_err(|error| error.headline())?;
        Ok(LoggedGame { number, replay, damage })
    }
}

/// A game as far as it could be read.
#[wasm_bindgen]
pub struct LoggedGame {
    number: usize,
    replay: Box<dyn ReplayView>,
    damage: Option<FileError>,
}

#[wasm_bindgen]
impl LoggedGame {
    pub fn moves(&self) -> usize {
        self.replay.moves()
    }

    /// Computes the heat of about one more move, and says whether there was any left.
    pub fn compute_heat(&self) -> bool {
        self.replay.compute_next_heat(HeatScope::WholeGame)
    }

    /// It has heat and analysis only if all of the heat has been computed.
    pub fn html(&self) -> String {
        let caveat =
            self.damage.as_ref().map(|it| format!("The log is damaged: {}", it.headline()));
        let games = vec![(self.number, self.replay.page_data())];
        Page { games, caveat, ..Page::default() }.html()
    }
}

/// Turns the output of a school's Filler game master into our log, as far as it can.
fn translate(bytes: Vec<u8>) -> (Vec<u8>, Option<FileError>) {
    if !is_original(&bytes) {
        return (bytes, None);
    }
    let mut log = Vec::new();
    let failure = OriginalReader::new(&bytes[..]).read_to_end(&mut log).err();
    (log, failure.map(|error| FileError::of_file(cause(&error))))
}

fn list_games(bytes: &[u8], games: &mut Vec<GameSummary>) -> Result<(), FileError> {
    let (mut reader, mut summariser) = (LogReader::new(bytes), Summariser::default());
    reader.seek_game(1)?;
    while games.len() < MAX_GAMES {
        let mut game = GameSummary::starting_at(&reader);
        let mut outcome = reader.next_line();
        while let Ok(true) = outcome {
            summariser.add_line(&reader.line().text, &mut game);
            outcome = reader.next_line();
        }
        games.push(game);
        outcome?;
        if reader.next_game()?.is_none() {
            return Ok(());
        }
    }
    Err(reader.line().error(format!("only {MAX_GAMES} games can be listed")))
}

fn title(game: &GameSummary) -> String {
    let title = format!("{}: {}", game.players.join(" – "), game.result_text());
    if game.faults == 0 { title } else { format!("{title}, {}", counted(game.faults, "fault")) }
}
