//! `battleship_arena._native`: the rules, the heat and the readers, for the Python package.
//!
//! All of it is private. What users see, and its docs, are in `python/battleship_arena`.

mod action;
mod batch;
mod bot;
mod episode;
mod error;
mod log;
mod map;
mod planes;
mod position;
mod results;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::bot::Bot;
    #[pymodule_export]
    use crate::log::{Log, LoggedGame};
    #[pymodule_export]
    use crate::map::SharedMap;
    #[pymodule_export]
    use crate::position::Position;
}
