//! A bot's side of the protocol, less the choice of its shots.

use arena_games::battleship::{Cell, InputParser, Request};
use arena_text::joined;
use pyo3::prelude::*;

use crate::action::cell_of;
use crate::error::bad;
use crate::map::SharedMap;
use crate::position::Position;

#[pyclass(module = "battleship_arena._native")]
#[derive(Default)]
pub struct Bot {
    parser: InputParser,
    map: Option<SharedMap>,
}

#[pymethods]
impl Bot {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The answer, if `line` is a question. `choose` gives the action for a position.
    fn answer(&mut self, line: &str, choose: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        let place = || format!("the referee's line `{}`", line.trim());
        let request = self.parser.read_line(line).map_err(|problem| bad(place())(problem))?;
        let (view, shots) = match request {
            None | Some(Request::End(_)) => return Ok(None),
            Some(Request::Hello) => return Ok(Some("ready keep brief".to_owned())),
            Some(Request::Place(_)) => return Ok(Some("random".to_owned())),
            Some(Request::Fire(view, shots)) => (view, shots),
        };
        let map = SharedMap::reuse(&mut self.map, &view.map);
        let target = view.opponents.first().ok_or_else(|| bad(place())("no opponent is left"))?;
        let mut aimed: Vec<Cell> = Vec::new();
        for _ in 0..shots {
            let position =
                Position::of(map.clone(), view.observations[*target].clone(), aimed.clone());
            let position = Bound::new(choose.py(), position)?;
            let action = choose.call1((&position,))?.extract()?;
            let cell = cell_of(view.map.size, action).map_err(bad("the policy"))?;
            position.get().check_shot(cell).map_err(|error| {
                bad("the policy")(format!(
                    "{error}, so action {action} is masked; heed action_mask"
                ))
            })?;
            aimed.push(cell);
        }
        Ok(Some(joined(&aimed, " ").to_string()))
    }
}
