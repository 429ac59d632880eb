//! Hides the fleet where the opponents have been slow to look.
//!
//! Ships are drawn toward such berths only as strongly as that has been paying. Against an
//! opponent that sees through it, the fleet goes back to lying nearly at random.

use arena_games::battleship::{
    Berth, Board, CellSet, CellValues, Chart, Class, Dealer, Layout, Report, Size,
};
use arena_games::chance::Chance;

use super::rehearsal::Rehearsal;

/// How much of what was seen still counts a game later.
const MEMORY: f64 = 0.9;
/// A berth that was never fired at counts as found this many times later than the last shot.
const NEVER: f64 = 1.5;
/// The strongest pull toward a berth that is found late: log odds for one standard deviation.
const PULL: f64 = 12.0;
/// The push away from cells where our ships have lain lately, for an opponent that learns.
const PUSH: f64 = 3.0;

pub struct Hideout {
    /// For each class of ship and each of its berths, how late it has been found.
    lateness: Vec<Vec<f64>>,
    /// For each cell, how often our recent fleets lay there.
    used: CellValues,
    /// How much later than the average berth ours have been found, in standard deviations.
    payoff: f64,
    rehearsal: Rehearsal,
}

impl Hideout {
    pub fn new(dealer: &Dealer) -> Self {
        let size = dealer.map().size;
        // Until more is known, opponents are taken to look first where most berths cross.
        let seclusion = |class: &Class| {
            let mut crowd = CellValues::zero(size);
            class.berths.iter().for_each(|berth| crowd.add(&berth.cells, 1.0));
            standardised(class.berths.iter().map(|berth| -crowd.sum_on(&berth.cells)).collect())
        };
        Self {
            lateness: dealer.berths().classes().iter().map(seclusion).collect(),
            used: CellValues::zero(size),
            payoff: 0.3,
            rehearsal: Rehearsal::new(dealer),
        }
    }

    /// Learns from the shots that our board took.
    pub fn learn(&mut self, own: &Board, dealer: &Dealer) {
        let Some(when) = search_order(own.truth(), dealer.map().size) else { return };
        let hulls = own.layout().hulls();
        let mut payoff = 0.0;
        for (class, lateness) in dealer.berths().classes().iter().zip(&mut self.lateness) {
            let found = standardised(class.berths.iter().map(|b| when.min_on(&b.cells)).collect());
            for ((berth, lateness), found) in class.berths.iter().zip(lateness).zip(found) {
                *lateness = *lateness * MEMORY + found;
                if class.ships.iter().any(|&ship| hulls[ship] == berth.cells) {
                    payoff += found / hulls.len() as f64;
                }
            }
        }
        self.payoff += (1.0 - MEMORY) * (payoff - self.payoff);
        self.used = self.used.clone().map(|used| used * MEMORY);
        self.used.add(&own.layout().cells(), 1.0 - MEMORY);
        self.rehearsal.compare(own.told(), dealer);
    }

    /// A fleet, or `None` if the board is too tight to choose one ship after another.
    pub fn choose(&self, dealer: &Dealer, chance: &mut Chance) -> Option<Layout> {
        let mut classes: Vec<_> = dealer.berths().classes().iter().zip(&self.lateness).collect();
        // The smallest ship is usually found last and so decides the game: it chooses first.
        classes.sort_by_key(|(class, _)| class.length);
        let strength = PULL * (self.payoff + 0.1).clamp(0.0, 1.0);
        let push = if self.rehearsal.is_true_to_life() { 0.0 } else { PUSH };
        let (mut taken, mut hulls) = (CellSet::EMPTY, Vec::new());
        for (class, lateness) in classes {
            let lateness = standardised(lateness.clone());
            let pull = if hulls.is_empty() { strength } else { strength / 2.0 };
            let appeal = |berth: &Berth| {
                let used = self.used.sum_on(&berth.cells) / class.length as f64;
                pull * lateness[berth.number] - strength * push * used
            };
            for _ in &class.ships {
                let free = class.berths.iter().filter(|berth| !berth.cells.intersects(&taken));
                // The largest after Gumbel noise is a draw in proportion to e^appeal.
                let noisy =
                    free.map(|berth| (appeal(berth) - (-chance.fraction().ln()).ln(), berth));
                let (_, berth) = noisy.max_by(|a, b| a.0.total_cmp(&b.0))?;
                taken |= berth.zone;
                hulls.push(berth.cells);
            }
        }
        Some(self.rehearsal.improve(Layout::new(dealer.map(), &hulls).ok()?, dealer, chance))
    }
}

/// For each cell, with which searching shot it was reached, if there were any. Shots while a ship
/// is hit and afloat do not count: they follow our ships, and say nothing of the search.
fn search_order(chart: &Chart, size: Size) -> Option<CellValues> {
    let (mut wounded, mut searched) = (Vec::new(), Vec::new());
    for (cell, report) in chart.shots() {
        searched.extend(wounded.is_empty().then_some(*cell));
        match report {
            Report::Hit(Some(ship)) => wounded.push(ship),
            Report::Sunk(ship, _) => wounded.retain(|other| *other != ship),
            _ => {}
        }
    }
    let mut when = CellValues::from_fn(size, |_| NEVER * searched.len() as f64);
    searched.iter().zip(1..).for_each(|(&cell, shot)| when[cell] = f64::from(shot));
    (!searched.is_empty()).then_some(when)
}

/// With a mean of 0 and a standard deviation of 1, or all 0 if they are all the same.
fn standardised(mut values: Vec<f64>) -> Vec<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let spread = (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt();
    values.iter_mut().for_each(|value| *value = (*value - mean) / spread.max(1e-6));
    values
}
