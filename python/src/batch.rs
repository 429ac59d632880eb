//! Episodes that are stepped together, and their observations in one array.

use std::ops::Range;

use arena_games::battleship::{Cell, LayoutGenerator};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use crate::action::cell_of;
use crate::episode::Episode;
use crate::error::bad;
use crate::map::SharedMap;
use crate::planes::{self, Planes};
use crate::position::Position;
use crate::results::{Arrays, Results};

/// A smaller batch is stepped in less time than it can take to get the GIL back.
const EPISODES_TO_RELEASE_GIL: usize = 256;

/// What makes an episode again: its seed, its serial, its steps, and the actions that it took.
type Saved = (u64, u64, usize, Vec<i64>);

#[pyclass(module = "battleship_arena._native")]
pub struct Batch {
    map: SharedMap,
    generator: LayoutGenerator,
    blank: Vec<i8>,
    episodes: Vec<Episode>,
    /// The planes of each episode in turn.
    observations: Vec<i8>,
}

#[pymethods]
impl Batch {
    /// Starts the first episode of each seed.
    #[new]
    fn new(py: Python<'_>, map: SharedMap, seeds: Vec<u64>) -> PyResult<Self> {
        py.detach(|| {
            let (generator, blank) = (map.generator()?, planes::blank(&map.map));
            let episodes = seeds.iter().map(|&seed| Episode::new(&generator, seed, 1)).collect();
            Ok(Self { observations: blank.repeat(seeds.len()), map, generator, blank, episodes })
        })
    }

    /// Gives each index the first episode of a seed, or with no seed its next one.
    fn reset(&mut self, py: Python<'_>, seeds: Vec<(usize, Option<u64>)>) {
        py.detach(|| {
            for (index, seed) in seeds {
                match seed {
                    Some(seed) => self.start(index, seed, 1),
                    None => self.start_next(index),
                }
            }
        });
    }

    /// An episode that is over ignores its action, and gives way to the next.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<Arrays<'py>> {
        // All are checked before any is played.
        let mut cells = Vec::with_capacity(self.episodes.len());
        for (index, &action) in actions.as_array().iter().enumerate() {
            let cell = cell_of(self.map.map.size, action);
            cells.push(cell.map_err(|problem| match self.episodes.len() {
                1 => PyValueError::new_err(problem),
                _ => bad(format!("environment {index}"))(problem),
            })?);
        }
        let is_large = cells.len() >= EPISODES_TO_RELEASE_GIL;
        let results = if is_large { py.detach(|| self.play(&cells)) } else { self.play(&cells) };
        results.into_arrays(py, self.map.map.size)
    }

    /// As a step that earned nothing would give them.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Arrays<'py>> {
        self.results(vec![0.0; self.episodes.len()]).into_arrays(py, self.map.map.size)
    }

    fn position(&self, index: usize) -> PyResult<Position> {
        let episode = self.episodes.get(index).ok_or_else(|| PyIndexError::new_err(index))?;
        Ok(episode.position(&self.map))
    }

    fn __getnewargs__(&self) -> (SharedMap, Vec<u64>) {
        (self.map.clone(), self.episodes.iter().map(|episode| episode.seed).collect())
    }

    fn __getstate__(&self) -> Vec<Saved> {
        let action = |cell: &Cell| self.map.map.size.index(*cell) as i64;
        let save = |Episode { seed, serial, steps, fired, .. }: &Episode| {
            (*seed, *serial, *steps, fired.iter().map(action).collect())
        };
        self.episodes.iter().map(save).collect()
    }

    fn __setstate__(&mut self, saved: Vec<Saved>) -> PyResult<()> {
        for (index, (seed, serial, steps, actions)) in (0..self.episodes.len()).zip(saved) {
            self.start(index, seed, serial);
            for action in actions {
                self.fire(index, cell_of(self.map.map.size, action).map_err(bad("the pickle"))?);
            }
            self.episodes[index].steps = steps;
        }
        Ok(())
    }
}

impl Batch {
    fn play(&mut self, cells: &[Cell]) -> Results {
        let step = |(index, &cell): (usize, &Cell)| {
            let episode = &self.episodes[index];
            if episode.is_terminated() || episode.is_truncated(&self.map.map) {
                self.start_next(index);
                return 0.0;
            }
            f64::from(-self.fire(index, cell))
        };
        let rewards = cells.iter().enumerate().map(step).collect();
        self.results(rewards)
    }

    fn results(&self, rewards: Vec<f64>) -> Results {
        let (map, episodes) = (&*self.map.map, self.episodes.iter());
        let mut masks = Vec::with_capacity(episodes.len() * map.size.area());
        for values in self.observations.chunks(self.blank.len()) {
            masks.extend_from_slice(planes::mask(map.size, values));
        }
        Results {
            observations: self.observations.clone(),
            rewards,
            terminated: episodes.clone().map(Episode::is_terminated).collect(),
            truncated: episodes.map(|episode| episode.is_truncated(map)).collect(),
            masks,
        }
    }

    /// Where an episode's planes are in `observations`.
    fn span(&self, index: usize) -> Range<usize> {
        index * self.blank.len()..(index + 1) * self.blank.len()
    }

    fn fire(&mut self, index: usize, cell: Cell) -> i32 {
        let (map, span) = (&self.map.map, self.span(index));
        let values = &mut self.observations[span];
        self.episodes[index].step(map, cell, &mut Planes { size: map.size, values })
    }

    fn start(&mut self, index: usize, seed: u64, serial: u64) {
        self.episodes[index] = Episode::new(&self.generator, seed, serial);
        let span = self.span(index);
        self.observations[span].copy_from_slice(&self.blank);
    }

    fn start_next(&mut self, index: usize) {
        let Episode { seed, serial, .. } = self.episodes[index];
        self.start(index, seed, serial + 1);
    }
}
