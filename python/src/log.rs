//! Logs, game by game.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use arena_games::battleship::{BattleshipReplay, Header, LogEntry, Observation, Shot, State};
use arena_games::{LogReader, Seat};
use arena_text::{FileError, cause, printable_path};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::error::bad;
use crate::map::SharedMap;
use crate::position::Position;

#[pyclass(module = "battleship_arena._native")]
pub struct Log {
    name: String,
    reader: LogReader<File>,
    map: Option<SharedMap>,
}

#[pymethods]
impl Log {
    #[new]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let name = printable_path(&path);
        // Both wait if the file is a pipe.
        let reader = py.detach(|| File::open(&path).map(LogReader::new)).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot read {name}: {}", cause(&error)))
        })?;
        Ok(Self { name, reader, map: None })
    }

    fn next_game(&mut self, py: Python<'_>) -> PyResult<Option<LoggedGame>> {
        py.detach(|| self.read_game()).map_err(bad(&self.name))
    }
}

impl Log {
    fn read_game(&mut self) -> Result<Option<LoggedGame>, FileError> {
        // A file with no game at all is an error.
        let title = match self.reader.games() {
            0 => Some(self.reader.seek_game(1)?),
            _ => self.reader.next_game()?,
        };
        let Some(title) = title else { return Ok(None) };
        let header = Header::read(&mut self.reader, &title)?;
        let mut replay = BattleshipReplay::new(&header);
        let (mut shots, mut turn_start) = (Vec::new(), 0);
        loop {
            if replay.state().turn().is_some_and(|turn| turn.target.is_none()) {
                turn_start = shots.len();
            }
            match self.reader.next_entry(&mut replay)? {
                Some(LogEntry::Shot(shot)) => shots.push((shot, turn_start)),
                Some(_) => {}
                None => break,
            }
        }
        Ok(Some(LoggedGame {
            map: SharedMap::reuse(&mut self.map, &header.map),
            seed: header.common.seed,
            players: header.common.players,
            shots,
            end: replay.state().clone(),
        }))
    }
}

/// A shooter, its target, its action, the outcome's word, and the ship that was hit.
type ShotFields = (usize, usize, usize, &'static str, Option<usize>);

#[pyclass(frozen, module = "battleship_arena._native")]
pub struct LoggedGame {
    #[pyo3(get)]
    map: SharedMap,
    #[pyo3(get)]
    seed: Option<u64>,
    #[pyo3(get)]
    players: Vec<String>,
    /// Each with the index of the first shot of its turn.
    shots: Vec<(Shot, usize)>,
    end: State,
}

#[pymethods]
impl LoggedGame {
    /// The winner and the reason.
    fn result(&self) -> (Option<usize>, String) {
        let result = self.end.result();
        let winner = result.and_then(|result| result.winner).map(Seat::index);
        (winner, result.map(|result| result.reason.to_string()).unwrap_or_default())
    }

    /// For each seat, the actions that hit each of its ships. None for a seat that placed no fleet.
    fn fleets(&self) -> Vec<Vec<Vec<usize>>> {
        let size = self.map.map.size;
        let fleet = |seat| {
            let hulls = self.end.board(seat).into_iter().flat_map(|board| board.layout().hulls());
            hulls.map(|hull| hull.iter().map(|cell| size.index(cell)).collect()).collect()
        };
        self.end.seats().map(fleet).collect()
    }

    fn shots(&self) -> Vec<ShotFields> {
        let fields = |(Shot { shooter, target, cell, outcome }, _): &(Shot, usize)| {
            let (word, ship) = outcome.word_and_ship();
            (shooter.index(), target.index(), self.map.map.size.index(*cell), word, ship)
        };
        self.shots.iter().map(fields).collect()
    }

    /// What the shooter of shot `index` knew of its target when it chose that cell.
    fn position(&self, index: usize) -> PyResult<Position> {
        let (shot, turn_start) =
            self.shots.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        let (earlier, this_turn) = self.shots[..index].split_at(*turn_start);
        let count = earlier.iter().filter(|(earlier, _)| earlier.target == shot.target).count();
        let results = self.end.board(shot.target).map(|board| board.opponent_view().shots());
        let mut told = Observation::new(&self.map.map);
        for (cell, result) in results.into_iter().flatten().take(count) {
            told.record(*cell, result.clone());
        }
        let aimed = this_turn.iter().map(|(shot, _)| shot.cell).collect();
        Ok(Position::of(self.map.clone(), told, aimed))
    }
}
