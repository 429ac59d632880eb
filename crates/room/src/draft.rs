//! An answer that a person has begun, which is completed at random if their clock runs out.

use arena_games::Seat;
use arena_games::battleship::{Cell, CellSet, Layout, LayoutGenerator, Placement, State, Volley};
use rand::seq::IteratorRandom;

/// How often the missing ships are drawn before one that is placed has to make room.
const TRIES: usize = 20;

/// Nothing in it has been checked, and what is not legal is left out.
#[derive(Default)]
pub struct Draft {
    /// In the fleet's order. A ship that is still to be placed has no cells.
    pub ships: Vec<CellSet>,
    pub target: Option<Seat>,
    pub cells: Vec<Cell>,
}

impl Draft {
    /// `None` if the fleet is too tight to be placed one ship after another.
    pub fn complete_fleet(&self, generator: &LayoutGenerator) -> Option<Layout> {
        let (mut placed, mut kept, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for ship in generator.map().fleet.ids() {
            let is_chosen = |placement: &Placement| Some(&placement.cells) == self.ships.get(ship);
            let chosen = free_placements(generator, ship, &placed).find(is_chosen);
            if chosen.is_some() { &mut kept } else { &mut missing }.push(ship);
            placed.extend(chosen);
        }
        loop {
            let layout = (0..TRIES).find_map(|_| add_at_random(generator, &placed, &missing));
            if layout.is_some() {
                return layout;
            }
            placed.pop();
            missing.insert(0, kept.pop()?);
        }
    }

    /// `None` if no shot is due.
    pub fn complete_volley(&self, state: &State) -> Option<Volley> {
        let turn = state.turn()?;
        let aim = self.target.filter(|&target| state.target_board(target).is_ok());
        let target = aim.or_else(|| state.opponents(turn.seat).next())?;
        let open = *state.board(target)?.opponent_view().open();
        let chosen =
            if aim.is_some() { self.cells.iter().copied().collect() } else { CellSet::EMPTY };
        let mut cells = Vec::from_iter((chosen & open).iter().take(turn.shots));
        cells.extend((open - chosen).iter().sample(&mut rand::rng(), turn.shots - cells.len()));
        Some(Volley { target: Some(target), cells })
    }
}

fn add_at_random(
    generator: &LayoutGenerator,
    placed: &[Placement],
    missing: &[usize],
) -> Option<Layout> {
    let mut placed = placed.to_vec();
    for &ship in missing {
        let placement = free_placements(generator, ship, &placed).choose(&mut rand::rng())?;
        placed.push(placement);
    }
    let hulls = Vec::from_iter(placed.iter().map(|placement| placement.cells));
    Layout::new(generator.map(), &hulls).ok()
}

fn free_placements<'a>(
    generator: &'a LayoutGenerator,
    ship: usize,
    placed: &[Placement],
) -> impl Iterator<Item = Placement> + use<'a> {
    let taken = placed.iter().fold(CellSet::EMPTY, |taken, placement| taken | placement.zone);
    let all = generator.placements().of(ship).iter().copied();
    all.filter(move |placement| !placement.cells.intersects(&taken))
}
