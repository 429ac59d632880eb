//! Where each ship can still lie, given what its opponents were told and in what order.

use super::cell::Size;
use super::cell_set::CellSet;
use super::fleet::ShipId;
use super::map::Map;
use super::observation::Observation;
use super::placements::{Placement, Placements};
use super::rules::Announce;
use super::shot_result::ShotResult;

/// The placements that each ship can still have.
///
/// A layout fits the observation exactly if each ship is on one of its placements, no two clash,
/// and every hit is covered. Plainly impossible placements are left out; some others remain.
#[derive(Clone, Debug)]
pub struct Evidence<'a> {
    pub size: Size,
    pub hits: CellSet,
    /// For each ship, in the fleet's order.
    pub ships: Vec<Vec<&'a Placement>>,
}

impl<'a> Evidence<'a> {
    pub fn new(map: &Map, placements: &'a Placements, observation: &Observation) -> Self {
        let hits = observation.hits();
        let fleet = ShipConstraints::of_fleet(map, observation, &hits).zip(map.fleet.ids());
        let ships = fleet.map(|(constraints, ship)| {
            placements.of(ship).iter().filter(|p| constraints.allow(&p.cells)).collect()
        });
        let mut evidence = Self { size: map.size, hits, ships: ships.collect() };
        while evidence.propagate() {}
        evidence
    }

    /// The cells on which some ship can lie.
    pub fn reach(&self) -> CellSet {
        self.ships.iter().fold(CellSet::EMPTY, |all, placements| all | reach(placements))
    }

    /// Drops the placements that other ships or the hits rule out. Returns whether there were any.
    fn propagate(&mut self) -> bool {
        let zones: Vec<CellSet> =
            self.ships.iter().map(|placements| shared_zone(placements)).collect();
        let reaches: Vec<CellSet> = self.ships.iter().map(|placements| reach(placements)).collect();
        let (in_a_zone, in_two_zones) = once_and_twice(&zones);
        let (_, reached_twice) = once_and_twice(&reaches);
        let hit_zones = self.hit_zones();
        let near_hits = hit_zones.iter().fold(CellSet::EMPTY, |all, (_, zone)| all | *zone);
        let mut changed = false;
        for (ship, placements) in self.ships.iter_mut().enumerate() {
            let blocked = (in_a_zone - zones[ship]) | in_two_zones;
            let its_hits = (self.hits & reaches[ship]) - reached_twice;
            let is_blocked = |cells: &CellSet| {
                let blocks = |(hit, zone): &(CellSet, CellSet)| {
                    zone.intersects(cells) && !hit.intersects(cells)
                };
                near_hits.intersects(cells) && hit_zones.iter().any(blocks)
            };
            let before = placements.len();
            placements.retain(|Placement { cells, .. }| {
                !cells.intersects(&blocked) && its_hits.is_subset(cells) && !is_blocked(cells)
            });
            changed |= placements.len() < before;
        }
        changed
    }

    /// Each hit whose ship has several placements left, with the zone that all those on it share.
    fn hit_zones(&self) -> Vec<(CellSet, CellSet)> {
        let mut hit_zones: Vec<Option<CellSet>> = vec![None; self.size.area()];
        let unpinned = self.ships.iter().filter(|placements| placements.len() > 1).flatten();
        for placement in unpinned.filter(|p| p.cells.intersects(&self.hits)) {
            for hit in placement.cells & self.hits {
                *hit_zones[self.size.index(hit)].get_or_insert(placement.zone) &= placement.zone;
            }
        }
        let pinned = self.ships.iter().filter(|placements| placements.len() == 1);
        let loose_hits = pinned.fold(self.hits, |hits, placements| hits - placements[0].cells);
        let zone_of = |hit| Some((CellSet::from(hit), hit_zones[self.size.index(hit)]?));
        loose_hits.iter().filter_map(zone_of).collect()
    }
}

/// The cells that a ship keeps others out of, whichever of `placements` it has.
fn shared_zone(placements: &[&Placement]) -> CellSet {
    let zones = placements.iter().map(|p| p.zone);
    zones.reduce(|shared, zone| shared & zone).unwrap_or_default()
}

fn reach(placements: &[&Placement]) -> CellSet {
    placements.iter().fold(CellSet::EMPTY, |all, placement| all | placement.cells)
}

/// The cells that are in at least one of `sets`, and those in at least two.
fn once_and_twice(sets: &[CellSet]) -> (CellSet, CellSet) {
    sets.iter().fold(Default::default(), |(once, twice), &set| (once | set, twice | (once & set)))
}

/// What the shots' results say of one ship by itself.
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
        for (cell, result) in observation.shots().iter().filter(|(_, result)| result.is_hit()) {
            hits_so_far.insert(*cell);
            let named = |ship: &ShipId| *ship < fleet.len();
            match result {
                ShotResult::Hit(Some(ship)) if named(ship) => {
                    fleet[*ship].must_cover |= (*cell).into()
                }
                ShotResult::Sunk(ship, cells) if named(ship) => {
                    let constraints = &mut fleet[*ship];
                    constraints.must_cover |= cells.as_deref().copied().unwrap_or((*cell).into());
                    constraints.must_lie_within = hits_so_far;
                    constraints.must_touch = None;
                }
                _ => {}
            }
        }
        fleet.into_iter()
    }

    fn allow(&self, cells: &CellSet) -> bool {
        cells.is_subset(&self.must_lie_within)
            && self.must_cover.is_subset(cells)
            && self.must_touch.is_none_or(|open| open.intersects(cells))
    }
}
