//! Bad input, as Python raises it.

use std::fmt::Display;

use arena_text::printable;
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

/// Turns a problem into a `ValueError` that starts with the `place` of it.
pub fn bad<Problem: Display>(place: impl AsRef<str>) -> impl FnOnce(Problem) -> PyErr {
    move |problem| PyValueError::new_err(format!("{}: {problem}", printable(place.as_ref(), 200)))
}
