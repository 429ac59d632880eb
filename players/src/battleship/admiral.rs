//! `admiral`: the champion.
//!
//! It fires by the exact heat, bent by what it has learnt of where the opponent hides, and hides
//! where the opponents have been slow to look. What it learns lasts for one row of games.

mod aim;
mod belief;
mod dossier;
mod hideout;
mod oracle;
mod rehearsal;
mod salvo;
mod taste;

use arena_games::battleship::{Layout, LayoutGenerator, Observation, SeatView, Volley};
use arena_games::rng::Rng;
use arena_games::seat::Seat;

use super::{Move, Player, shares};
use belief::Belief;
use dossier::Dossier;
use hideout::Hideout;
use oracle::Oracle;

#[derive(Default)]
pub struct Admiral {
    campaign: Option<Campaign>,
}

/// What lasts for as long as the map and the opponents stay the same.
struct Campaign {
    generator: LayoutGenerator,
    oracle: Oracle,
    hideout: Hideout,
    /// In turn order from our seat, which stays the same when the seats move round.
    rivals: Vec<Rival>,
}

struct Rival {
    dossier: Dossier,
    /// Where its ships are thought to be, in this game.
    belief: Belief,
}

impl Player for Admiral {
    fn place(&mut self, view: &SeatView, rng: &mut Rng) -> Option<Layout> {
        let goes_on = |campaign: &Campaign| {
            let is_same_table = campaign.rivals.len() + 1 == view.observations.len();
            view.number.index > 1 && is_same_table && **campaign.generator.map() == view.map
        };
        self.campaign = self.campaign.take().filter(goes_on).or_else(|| Campaign::new(view));
        let campaign = self.campaign.as_mut()?;
        for rival in &mut campaign.rivals {
            rival.belief = Belief::new(&rival.dossier, &campaign.generator);
        }
        campaign.hideout.choose(&campaign.generator, rng)
    }

    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        let (Some(campaign), Some(target)) = (&mut self.campaign, choose_target(view)) else {
            return super::density::Density.fire(view, count, rng);
        };
        let observation = &view.observations[target];
        let belief = &mut campaign.rivals[rival_number(view, target)].belief;
        let outlook = belief.outlook(&mut campaign.oracle, view, observation);
        let cells = salvo::choose(&outlook, *observation.open(), count, rng);
        let target = Some(target).filter(|target| view.opponents.first() != Some(target));
        Move { volley: Volley { target, cells }, heat: Some(shares::rounded(outlook.heat)) }
    }

    fn learn(&mut self, view: &SeatView) {
        let Some(campaign) = &mut self.campaign else { return };
        for (seat, layout) in &view.revealed {
            if let Some(rival) = campaign.rivals.get_mut(rival_number(view, *seat)) {
                rival.dossier.add(layout, &campaign.generator);
            }
        }
        if let Some(own) = &view.own {
            campaign.hideout.learn(own, &campaign.generator);
        }
    }
}

impl Campaign {
    fn new(view: &SeatView) -> Option<Self> {
        let generator = LayoutGenerator::new(view.map.clone()).ok()?;
        let rival = |_| {
            let dossier = Dossier::new(&generator);
            Rival { belief: Belief::new(&dossier, &generator), dossier }
        };
        let rivals = view.seat.others(view.observations.len()).map(rival).collect();
        Some(Self {
            oracle: Oracle::default(),
            hideout: Hideout::new(&generator),
            rivals,
            generator,
        })
    }
}

fn rival_number(view: &SeatView, seat: Seat) -> usize {
    view.seat.others(view.observations.len()).take_while(|&other| other != seat).count()
}

/// The opponent that is furthest from sinking. Only the last seat afloat wins, and for as long as
/// two opponents live, one of them may do our work for us.
fn choose_target(view: &SeatView) -> Option<Seat> {
    // Every shot brings a board nearer to its end, and a hit much more so.
    let damage =
        |observation: &Observation| 3 * observation.hits().len() + observation.shots().len();
    view.opponents.iter().copied().min_by_key(|&seat| damage(&view.observations[seat]))
}
