//! `admiral`: the strongest player.
//!
//! It fires by the exact heat, adjusted by a model of where the opponent places ships, and places
//! its own where a model of their search comes last. What it learns lasts for one set of games.

mod aim;
mod board_history;
mod choice_model;
mod heat_cache;
mod hiding_model;
mod opponent_model;
mod placement;
mod placement_prior;
mod posterior;
mod salvo;
mod search;
mod search_features;
mod search_model;
mod search_simulation;
mod spacing;
#[cfg(test)]
mod tests;
mod vectors;

use arena_games::battleship::{Layout, LayoutGenerator, Observation, SeatView, Volley};
use arena_games::{Rng, Seat};

use super::player::{Move, Player};
use super::{huge_fleet, marginals};
use heat_cache::HeatCache;
use opponent_model::OpponentModel;

use posterior::Mixture;
use search_model::SearchModel;

#[derive(Default)]
pub struct Admiral {
    /// `None` for a huge fleet, about which it learns nothing.
    set: Option<SetState>,
}

/// State kept across a set of games, while the map and the opponents stay the same.
struct SetState {
    generator: LayoutGenerator,
    cache: HeatCache,
    search: SearchModel,
    /// In turn order from our seat, which stays the same when the seats move round.
    opponents: Vec<Opponent>,
}

struct Opponent {
    model: OpponentModel,
    /// Reset for each game.
    mixture: Mixture,
}

impl Player for Admiral {
    fn place(&mut self, view: &SeatView, rng: &mut Rng) -> Option<Layout> {
        let continues = |set: &SetState| {
            let has_same_seats = set.opponents.len() + 1 == view.observations.len();
            view.number.index > 1 && has_same_seats && **set.generator.map() == view.map
        };
        self.set = self.set.take().filter(continues).or_else(|| SetState::new(view));
        let set = self.set.as_mut()?;
        for opponent in &mut set.opponents {
            opponent.mixture = Mixture::new(&opponent.model);
        }
        placement::choose(&set.search, &set.generator, rng)
    }

    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        let (Some(set), Some(target)) = (&mut self.set, choose_target(view)) else {
            return super::density::Density.fire(view, count, rng);
        };
        let observation = &view.observations[target];
        let mixture = &mut set.opponents[opponent_index(view, target)].mixture;
        let posterior = mixture.posterior(&mut set.cache, view, observation);
        let cells = salvo::choose(&posterior, *observation.open(), count, rng);
        let target = (view.opponents.first() != Some(&target)).then_some(target);
        Move { volley: Volley { target, cells }, heat: Some(marginals::rounded(posterior.heat)) }
    }

    fn learn(&mut self, view: &SeatView) {
        let Some(set) = &mut self.set else { return };
        for (seat, layout) in &view.revealed {
            if let Some(opponent) = set.opponents.get_mut(opponent_index(view, *seat)) {
                opponent.model.add(layout, &view.observations[*seat], &set.generator);
            }
        }
        if let Some(own) = &view.own {
            set.search.learn(own, &set.generator);
        }
    }
}

impl SetState {
    fn new(view: &SeatView) -> Option<Self> {
        if huge_fleet::is_huge(&view.placements) {
            return None;
        }
        let generator = LayoutGenerator::new(view.map.clone()).ok()?;
        let opponent = |_| {
            let model = OpponentModel::new(&generator);
            Opponent { mixture: Mixture::new(&model), model }
        };
        let opponents = view.seat.others(view.observations.len()).map(opponent).collect();
        let search = SearchModel::new(&generator);
        Some(Self { cache: HeatCache::default(), search, opponents, generator })
    }
}

fn opponent_index(view: &SeatView, seat: Seat) -> usize {
    view.seat.others(view.observations.len()).take_while(|&other| other != seat).count()
}

/// The least damaged opponent. Only the last seat afloat wins, and while two opponents are alive
/// they keep firing at each other.
fn choose_target(view: &SeatView) -> Option<Seat> {
    // Every shot brings a board nearer to its end, and a hit much more so.
    let damage =
        |observation: &Observation| 3 * observation.hits().len() + observation.shots().len();
    view.opponents.iter().copied().min_by_key(|&seat| damage(&view.observations[seat]))
}
