//! What a step of a batch returns. Each step fills new arrays, which numpy takes over uncopied.

use arena_games::battleship::Size;
use numpy::ndarray::{Array2, Array4};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray4};
use pyo3::prelude::*;

use crate::error::bad;
use crate::planes;

/// The fields of [`Results`], in order.
pub type Arrays<'py> = (
    Bound<'py, PyArray4<i8>>,
    Bound<'py, PyArray1<f64>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray2<i8>>,
);

pub struct Results {
    pub observations: Vec<i8>,
    pub rewards: Vec<f64>,
    pub terminated: Vec<bool>,
    pub truncated: Vec<bool>,
    pub masks: Vec<i8>,
}

impl Results {
    pub fn into_arrays(self, py: Python<'_>, size: Size) -> PyResult<Arrays<'_>> {
        let (count, [planes, rows, columns]) = (self.rewards.len(), planes::shape(size));
        let observations =
            Array4::from_shape_vec((count, planes, rows, columns), self.observations);
        let masks = Array2::from_shape_vec((count, rows * columns), self.masks);
        Ok((
            observations.map_err(bad("observations"))?.into_pyarray(py),
            self.rewards.into_pyarray(py),
            self.terminated.into_pyarray(py),
            self.truncated.into_pyarray(py),
            masks.map_err(bad("masks"))?.into_pyarray(py),
        ))
    }
}
