//! What a shooter knows of one board, and the heat of that.

use arena_games::battleship::{
    Announce, Cell, Effort, Evidence, Heat, Map, Observation, ShotError, ShotResult,
};
use arena_text::joined;
use arena_text::syntax::{field, parse_line};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::bad;
use crate::map::SharedMap;
use crate::planes::{self, Planes};

#[pyclass(frozen, module = "battleship_arena._native")]
pub struct Position {
    #[pyo3(get)]
    map: SharedMap,
    told: Observation,
    /// The cells that were chosen earlier in this turn, and have no result yet.
    aimed: Vec<Cell>,
}

#[pymethods]
impl Position {
    /// Reads what [`shots`](Self::shots) wrote.
    #[new]
    fn parse(map: SharedMap, shots: Vec<String>) -> PyResult<Self> {
        let mut position = Self { told: Observation::new(&map.map), map, aimed: Vec::new() };
        for (index, shot) in shots.iter().enumerate() {
            position.add(shot).map_err(bad(format!("shots[{index}], `{shot}`")))?;
        }
        Ok(position)
    }

    fn shots(&self) -> Vec<String> {
        let fleet = &self.map.map.fleet;
        let told = self.told.shots().iter();
        let told = told.map(|(cell, result)| format!("{cell} {}", result.show(fleet)));
        told.chain(self.aimed.iter().map(Cell::to_string)).collect()
    }

    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        PyArray1::from_vec(py, self.planes()).reshape(planes::shape(self.map.map.size))
    }

    fn mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_slice(py, planes::mask(self.map.map.size, &self.planes()))
    }

    /// The cells in reading order, and how many layouts fit if they were counted.
    fn heat<'py>(
        &self,
        py: Python<'py>,
        quick: bool,
    ) -> PyResult<(Bound<'py, PyArray1<f64>>, Option<u64>)> {
        let effort = if quick { Effort::Quick } else { Effort::Thorough };
        let heat = py.detach(|| {
            let evidence = Evidence::new(&self.map.map, self.map.placements(), &self.told);
            Heat::new(&evidence, effort, None)
        });
        let heat = heat.ok_or_else(|| {
            PyValueError::new_err(
                "no layout was found that fits these shots: they contradict each other, or the \
                 board is too full to search",
            )
        })?;
        Ok((PyArray1::from_iter(py, heat.cells.rows().flatten().copied()), heat.layouts))
    }

    fn __str__(&self) -> String {
        let afloat = self.told.afloat().iter().map(|&ship| &self.map.map.fleet[ship].name);
        format!("afloat={}\n{}", joined(afloat, ","), self.told.grid().text())
    }

    fn __getnewargs__(&self) -> (SharedMap, Vec<String>) {
        (self.map.clone(), self.shots())
    }
}

impl Position {
    pub fn of(map: SharedMap, told: Observation, aimed: Vec<Cell>) -> Self {
        Self { map, told, aimed }
    }

    /// Says why `cell` cannot be the next shot, if it cannot.
    pub fn check_shot(&self, cell: Cell) -> Result<(), ShotError> {
        let Map { size, land, .. } = &*self.map.map;
        match self.told.open().contains(cell) && !self.aimed.contains(&cell) {
            true => Ok(()),
            false if !size.contains(cell) => Err(ShotError::OffBoard(cell, *size)),
            false if land.contains(cell) => Err(ShotError::Land(cell)),
            false => Err(ShotError::Repeated(cell)),
        }
    }

    fn planes(&self) -> Vec<i8> {
        let mut values = planes::blank(&self.map.map);
        let mut planes = Planes { size: self.map.map.size, values: &mut values };
        for (cell, result) in self.told.shots() {
            planes.aim(*cell);
            planes.record(*cell, result);
        }
        self.aimed.iter().for_each(|&cell| planes.aim(cell));
        values
    }

    /// Adds `CELL OUTCOME`, or a `CELL` that has no result yet.
    fn add(&mut self, shot: &str) -> Result<(), String> {
        let (fleet, cell) = (&self.map.map.fleet, field("a cell such as `B7`", Cell::named));
        let outcome = |rest| match str::trim(rest) {
            "" => Ok((rest, None)),
            _ => ShotResult::parse(fleet, rest).map(|(rest, result)| (rest, Some(result))),
        };
        let (cell, result) = parse_line(shot, (cell, outcome)).map_err(|error| error.message)?;
        self.check_shot(cell).map_err(|error| error.to_string())?;
        match result {
            None => self.aimed.push(cell),
            Some(result) => {
                self.check_result(cell, &result)?;
                self.told.record(cell, result);
            }
        }
        Ok(())
    }

    /// The heat reads as much into what was not told as into what was, so the rule must be kept.
    fn check_result(&self, cell: Cell, result: &ShotResult) -> Result<(), String> {
        use ShotResult::{Hit, Miss, Sunk};
        let rule = self.map.map.rules.announce;
        let (is_as_told, forms) = match rule {
            Announce::None => (matches!(result, Miss | Hit(None)), "`hit`"),
            Announce::Sunk => {
                (matches!(result, Miss | Hit(None) | Sunk(_, None)), "`hit` or `sunk ship=NAME`")
            }
            Announce::Cells => (
                matches!(result, Miss | Hit(None) | Sunk(_, Some(_))),
                "`hit` or `sunk ship=NAME cells=A1,A2`",
            ),
            Announce::Hit => (
                matches!(result, Miss | Hit(Some(_)) | Sunk(_, Some(_))),
                "`hit ship=NAME` or `sunk ship=NAME cells=A1,A2`",
            ),
        };
        if !is_as_told {
            return Err(format!("under `rule announce {rule}`, a hit is told as {forms}"));
        }
        match result {
            Hit(Some(ship)) | Sunk(ship, _) if !self.told.afloat().contains(ship) => {
                Err("that ship has been sunk already".to_owned())
            }
            Sunk(_, Some(cells))
                if !cells.contains(cell) || !cells.is_subset(&(self.told.hits() | cell.into())) =>
            {
                Err(format!("the cells of a sunk ship are {cell} and earlier hits"))
            }
            _ => Ok(()),
        }
    }
}
