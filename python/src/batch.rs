//! Episodes that are stepped together, and their observations in one array.

use arena_games::battleship::{Cell, LayoutGenerator};
use numpy::ndarray::{Array2, Array4};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray4, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use crate::action::cell_of;
use crate::episode::Episode;
use crate::error::bad;
use crate::map::SharedMap;
use crate::planes::{self, Planes};
use crate::position::Position;

/// A smaller batch is stepped in less time than it can take to get the GIL back.
const EPISODES_TO_RELEASE_GIL: usize = 256;

/// Rewards, terminations and truncations.
type Results<'py> =
    (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<bool>>, Bound<'py, PyArray1<bool>>);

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
    ) -> PyResult<Results<'py>> {
        // All are checked before any is played.
        let mut cells = Vec::with_capacity(self.episodes.len());
        for (index, &action) in actions.as_array().iter().enumerate() {
            let cell = cell_of(self.map.map.size, action);
            cells.push(cell.map_err(|problem| match self.episodes.len() {
                1 => PyValueError::new_err(problem),
                _ => bad(format!("environment {index}"))(problem),
            })?);
        }
        let (rewards, terminated, truncated) = if cells.len() >= EPISODES_TO_RELEASE_GIL {
            py.detach(|| self.play(&cells))
        } else {
            self.play(&cells)
        };
        Ok((rewards.into_pyarray(py), terminated.into_pyarray(py), truncated.into_pyarray(py)))
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray4<i8>>> {
        let [planes, rows, columns] = planes::shape(&self.map.map);
        let shape = (self.episodes.len(), planes, rows, columns);
        let array = Array4::from_shape_vec(shape, self.observations.clone());
        Ok(array.map_err(bad("observations"))?.into_pyarray(py))
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let size = self.map.map.size;
        let mut masks = Vec::with_capacity(self.episodes.len() * size.area());
        for values in self.observations.chunks(self.blank.len()) {
            masks.extend_from_slice(planes::mask(size, values));
        }
        let array = Array2::from_shape_vec((self.episodes.len(), size.area()), masks);
        Ok(array.map_err(bad("masks"))?.into_pyarray(py))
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
    fn play(&mut self, cells: &[Cell]) -> (Vec<f64>, Vec<bool>, Vec<bool>) {
        let count = cells.len();
        let (mut rewards, mut terminated, mut truncated) =
            (vec![0.0; count], vec![false; count], vec![false; count]);
        for (index, &cell) in cells.iter().enumerate() {
            let episode = &self.episodes[index];
            if episode.is_terminated() || episode.is_truncated(&self.map.map) {
                self.start_next(index);
                continue;
            }
            rewards[index] -= f64::from(self.fire(index, cell));
            terminated[index] = self.episodes[index].is_terminated();
            truncated[index] = self.episodes[index].is_truncated(&self.map.map);
        }
        (rewards, terminated, truncated)
    }

    fn fire(&mut self, index: usize, cell: Cell) -> u32 {
        let (map, length) = (&self.map.map, self.blank.len());
        let values = &mut self.observations[index * length..][..length];
        self.episodes[index].step(map, cell, &mut Planes { size: map.size, values })
    }

    fn start(&mut self, index: usize, seed: u64, serial: u64) {
        self.episodes[index] = Episode::new(&self.generator, seed, serial);
        let length = self.blank.len();
        self.observations[index * length..][..length].copy_from_slice(&self.blank);
    }

    fn start_next(&mut self, index: usize) {
        let Episode { seed, serial, .. } = self.episodes[index];
        self.start(index, seed, serial + 1);
    }
}
