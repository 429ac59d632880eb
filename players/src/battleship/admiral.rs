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

use arena_games::battleship::{Chart, Dealer, Layout, View, Volley};
use arena_games::chance::Chance;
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
    dealer: Dealer,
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
    fn place(&mut self, view: &View, chance: &mut Chance) -> Option<Layout> {
        let goes_on = |campaign: &Campaign| {
            let is_same_table = campaign.rivals.len() + 1 == view.charts.len();
            view.number.index > 1 && is_same_table && **campaign.dealer.map() == view.map
        };
        self.campaign = self.campaign.take().filter(goes_on).or_else(|| Campaign::new(view));
        let campaign = self.campaign.as_mut()?;
        for rival in &mut campaign.rivals {
            rival.belief = Belief::new(&rival.dossier, &campaign.dealer);
        }
        campaign.hideout.choose(&campaign.dealer, chance)
    }

    fn fire(&mut self, view: &View, count: usize, chance: &mut Chance) -> Move {
        let (Some(campaign), Some(target)) = (&mut self.campaign, choose_target(view)) else {
            return super::density::Density.fire(view, count, chance);
        };
        let chart = &view.charts[target];
        let belief = &mut campaign.rivals[rival_number(view, target)].belief;
        let outlook = belief.outlook(&mut campaign.oracle, view, chart);
        let cells = salvo::choose(&outlook, *chart.open(), count, chance);
        let target = Some(target).filter(|target| view.opponents.first() != Some(target));
        Move { volley: Volley { target, cells }, heat: Some(shares::rounded(outlook.heat)) }
    }

    fn learn(&mut self, view: &View) {
        let Some(campaign) = &mut self.campaign else { return };
        for (seat, layout) in &view.revealed {
            if let Some(rival) = campaign.rivals.get_mut(rival_number(view, *seat)) {
                rival.dossier.add(layout, &campaign.dealer);
            }
        }
        if let Some(own) = &view.own {
            campaign.hideout.learn(own, &campaign.dealer);
        }
    }
}

impl Campaign {
    fn new(view: &View) -> Option<Self> {
        let dealer = Dealer::new(view.map.clone()).ok()?;
        let rival = |_| {
            let dossier = Dossier::new(&dealer);
            Rival { belief: Belief::new(&dossier, &dealer), dossier }
        };
        let rivals = view.seat.others(view.charts.len()).map(rival).collect();
        Some(Self { oracle: Oracle::default(), hideout: Hideout::new(&dealer), rivals, dealer })
    }
}

fn rival_number(view: &View, seat: Seat) -> usize {
    view.seat.others(view.charts.len()).take_while(|&other| other != seat).count()
}

/// The opponent that is furthest from sinking. Only the last seat afloat wins, and for as long as
/// two opponents live, one of them may do our work for us.
fn choose_target(view: &View) -> Option<Seat> {
    // Every shot brings a board nearer to its end, and a hit much more so.
    let damage = |chart: &Chart| 3 * chart.hits().len() + chart.shots().len();
    view.opponents.iter().copied().min_by_key(|&seat| damage(&view.charts[seat]))
}
