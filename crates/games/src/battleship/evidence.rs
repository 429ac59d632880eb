//! Where each ship can still lie, given what its opponents were told and in what order.

use super::cell::Size;
use super::cell_set::CellSet;
use super::fleet::ShipId;
use super::map::Map;
use super::observation::Observation;
use super::placements::{Placement, Placements};
use super::rules::Announce;
use super::shot_result::ShotResult;

/// The berths that each ship can still have.
///
/// A layout fits the chart exactly if each ship has one of its berths, no two clash, and every
/// hit is covered. Berths that plainly belong to no such layout are left out; some others remain.
#[derive(Clone, Debug)]
pub struct Evidence<'a> {
    /// The board's size.
    pub size: Size,
    /// The cells where a shot hit.
    pub hits: CellSet,
    /// For each ship, in the fleet's order.
    pub ships: Vec<Vec<&'a Placement>>,
}

impl<'a> Evidence<'a> {
    /// Works out what `observation` implies.
    pub fn new(map: &Map, placements: &'a Placements, observation: &Observation) -> Self {
        let hits = observation.hits();
        let ships = ShipConstraints::of_fleet(map, observation, &hits).zip(map.fleet.ids()).map(
            |(limits, ship)| {
                placements
                    .of(ship)
                    .iter()
                    .filter(|placement| limits.admit(&placement.cells))
                    .collect()
            },
        );
        let mut evidence = Self { size: map.size, hits, ships: ships.collect() };
        while evidence.narrow() {}
        evidence
    }

    /// The cells on which some ship can lie.
    pub fn reach(&self) -> CellSet {
        self.ships.iter().fold(CellSet::EMPTY, |all, placements| all | reach(placements))
    }

    /// Drops the berths that other ships or the hits rule out, and says whether there were any.
    fn narrow(&mut self) -> bool {
        let claims: Vec<CellSet> = self.ships.iter().map(|placements| claim(placements)).collect();
        let reaches: Vec<CellSet> = self.ships.iter().map(|placements| reach(placements)).collect();
        let (claimed, claimed_twice) = once_and_twice(&claims);
        let (_, reached_twice) = once_and_twice(&reaches);
        let shadows = self.shadows();
        let shaded = shadows.iter().fold(CellSet::EMPTY, |all, (_, shadow)| all | *shadow);
        let mut changed = false;
        for (ship, placements) in self.ships.iter_mut().enumerate() {
            let others_claim = (claimed - claims[ship]) | claimed_twice;
            let its_hits = (self.hits & reaches[ship]) - reached_twice;
            let is_shaded = |cells: &CellSet| {
                let falls_on_it = |(hit, shadow): &(CellSet, CellSet)| {
                    shadow.intersects(cells) && !hit.intersects(cells)
                };
                shaded.intersects(cells) && shadows.iter().any(falls_on_it)
            };
            let before = placements.len();
            placements.retain(|Placement { cells, .. }| {
                !cells.intersects(&others_claim) && its_hits.is_subset(cells) && !is_shaded(cells)
            });
            changed |= placements.len() < before;
        }
        changed
    }

    /// For each hit whose ship is not pinned down, the zone that this ship has wherever it lies.
    fn shadows(&self) -> Vec<(CellSet, CellSet)> {
        let mut shadows: Vec<Option<CellSet>> = vec![None; self.size.area()];
        let unpinned = self.ships.iter().filter(|placements| placements.len() > 1).flatten();
        for placement in unpinned.filter(|placement| placement.cells.intersects(&self.hits)) {
            for hit in placement.cells & self.hits {
                *shadows[self.size.index(hit)].get_or_insert(placement.zone) &= placement.zone;
            }
        }
        let pinned = self.ships.iter().filter(|placements| placements.len() == 1);
        let loose_hits = pinned.fold(self.hits, |hits, placements| hits - placements[0].cells);
        let shadow_of = |hit| Some((CellSet::from(hit), shadows[self.size.index(hit)]?));
        loose_hits.iter().filter_map(shadow_of).collect()
    }
}

/// The cells that a ship keeps others out of, whichever of `placements` it has.
fn claim(placements: &[&Placement]) -> CellSet {
    placements
        .iter()
        .map(|placement| placement.zone)
        .reduce(|shared, zone| shared & zone)
        .unwrap_or_default()
}

fn reach(placements: &[&Placement]) -> CellSet {
    placements.iter().fold(CellSet::EMPTY, |all, placement| all | placement.cells)
}

/// The cells that are in at least one of `sets`, and those in at least two.
fn once_and_twice(sets: &[CellSet]) -> (CellSet, CellSet) {
    sets.iter().fold(Default::default(), |(once, twice), &set| (once | set, twice | (once & set)))
}

/// What the reports say of one ship by itself.
#[derive(Clone)]
struct ShipConstraints {
    must_cover: CellSet,
    must_lie_within: CellSet,
    /// It is known to be afloat, so it has at least one of these cells.
    must_touch: Option<CellSet>,
}

impl ShipConstraints {
    fn of_fleet(
        map: &Map,
        observation: &Observation,
        hits: &CellSet,
    ) -> impl Iterator<Item = Self> {
        let open = *observation.open();
        let afloat = Self {
            must_cover: CellSet::EMPTY,
            must_lie_within: open | *hits,
            must_touch: (map.rules.announce != Announce::None).then_some(open),
        };
        let mut fleet = vec![afloat; map.fleet.ships().len()];
        let mut hits_so_far = CellSet::EMPTY;
        for (cell, report) in observation.shots().iter().filter(|(_, report)| report.is_hit()) {
            hits_so_far.insert(*cell);
            let named = |ship: &ShipId| *ship < fleet.len();
            match report {
                ShotResult::Hit(Some(ship)) if named(ship) => {
                    fleet[*ship].must_cover |= (*cell).into()
                }
                ShotResult::Sunk(ship, cells) if named(ship) => {
                    let limits = &mut fleet[*ship];
                    limits.must_cover |= cells.as_deref().copied().unwrap_or((*cell).into());
                    limits.must_lie_within = hits_so_far;
                    limits.must_touch = None;
                }
                _ => {}
            }
        }
        fleet.into_iter()
    }

    fn admit(&self, cells: &CellSet) -> bool {
        cells.is_subset(&self.must_lie_within)
            && self.must_cover.is_subset(cells)
            && self.must_touch.is_none_or(|open| open.intersects(cells))
    }
}
