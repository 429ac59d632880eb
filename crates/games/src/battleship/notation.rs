//! How cells and placed ships are written, on the wire and in a log.

use std::fmt::Display;

use arena_text::syntax::{Parsed, field};
use arena_text::{displayed, joined, printable};

use super::cell::Cell;
use super::cell_set::CellSet;

/// Why a word is not a placed ship.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HullError {
    #[error("`{0}` is not a ship: write its ends, as in `A1-A5`, or its cells, as in `A1,A2,B2`")]
    Malformed(String),
    #[error("{0} is off the board")]
    OffBoard(String),
    #[error("{0}-{1} is not along one row or one column")]
    Diagonal(Cell, Cell),
    #[error("a ship has {0} twice")]
    Repeated(Cell),
}

/// Reads the cells of a placed ship: `A1-A5`, `A1,A2,B2` or `C1`.
pub fn read_hull(word: &str) -> Result<CellSet, HullError> {
    let ends = word.split_once('-');
    let is_well_formed = match ends {
        Some((one, other)) => Cell::is_name(one) && Cell::is_name(other),
        None => word.split(',').all(Cell::is_name),
    };
    if !is_well_formed {
        return Err(HullError::Malformed(printable(word, 32)));
    }
    let cell = |name| Cell::named(name).ok_or_else(|| HullError::OffBoard(printable(name, 12)));
    if let Some((one, other)) = ends {
        let (one, other) = (cell(one)?, cell(other)?);
        return CellSet::line(one, other).ok_or(HullError::Diagonal(one, other));
    }
    word.split(',').try_fold(CellSet::EMPTY, |mut cells, name| {
        let cell = cell(name)?;
        if cells.insert(cell) { Ok(cells) } else { Err(HullError::Repeated(cell)) }
    })
}

/// Formats a straight ship as its ends, and any other as its cells.
pub fn show_hull(cells: &CellSet) -> impl Display {
    displayed(move |f| match cells.ends() {
        Some((first, last)) if first != last => write!(f, "{first}-{last}"),
        _ => joined(*cells, ",").fmt(f),
    })
}

pub(super) fn cell(input: &str) -> Parsed<'_, Cell> {
    field("a cell such as `B7`", Cell::named)(input)
}

pub(super) fn hull(input: &str) -> Parsed<'_, CellSet> {
    field("a ship such as `A1-A5` or `A1,A2,B2`", |word| read_hull(word).ok())(input)
}
