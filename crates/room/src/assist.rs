//! Help for a player: a random fleet, and the heat of a board. Each takes a search, so it is
//! returned as a function, to be called when the room is no longer locked.

use anyhow::{Context, ensure};
use arena_games::battleship::{Effort, Evidence, Heat};
use arena_games::{Purpose, Rng};
use arena_render::battleship::{cell_numbers, heat_data};
use serde_json::{Value, json};

use crate::state::Room;

impl Room {
    pub(crate) fn suggestion(&self) -> impl FnOnce() -> Value + use<> {
        let generator = self.generator.clone();
        move || {
            let layout = generator.generate(&mut Rng::new(rand::random(), Purpose::Search));
            let ships = layout.hulls().iter().map(|&hull| cell_numbers(generator.map().size, hull));
            json!({"type": "suggestion", "ships": Vec::from_iter(ships)})
        }
    }

    /// It uses only what everybody has been told of that board.
    pub(crate) fn hint(&self, target: usize) -> anyhow::Result<impl FnOnce() -> Value + use<>> {
        ensure!(self.options.allows_hints, "Hints are off in this room.");
        let game = self.game.as_ref().context("No game is on.")?;
        let board =
            game.state().board(game.seat(target)?).context("That board has no fleet yet.")?;
        let (generator, observation) = (game.generator.clone(), board.opponent_view().clone());
        let number = game.number;
        Ok(move || {
            let map = generator.map();
            let evidence = Evidence::new(map, generator.placements(), &observation);
            let heat = Heat::new(&evidence, Effort::affordable_on(map), None);
            let heat = heat.map(|heat| heat_data(map.size, &heat.cells, observation.open()));
            let marks = String::from_iter(observation.grid().rows());
            json!({"type": "hint", "game": number, "target": target, "marks": marks, "heat": heat})
        })
    }
}
