//! What has happened on one seat's board in the games of a set.
//!
//! Both its owner and the shooter know this, and a bot that adapts goes by some of it. How long
//! such a bot remembers is not known, so each record is kept for several lengths of memory.

use arena_games::battleship::{CellSet, CellValues, Layout, Observation, Placements, Size};

/// For each length of memory, the weight that past games keep after each new one.
pub const DECAYS: [f64; 4] = [0.0, 0.7, 0.92, 1.0];

/// Sums over the games, for each cell.
pub struct Record {
    /// 1 if it was fired at.
    pub shot: CellValues,
    /// How early: from 1 at the first shot, evenly down to 0.
    pub early: CellValues,
    /// The same, but falling steeply, so that the opening counts most.
    pub opening: CellValues,
    /// As `early`, without the shots that followed up a hit.
    pub searched: CellValues,
    pub hit: CellValues,
    /// 1 if a ship lay there.
    pub used: CellValues,
    /// The same for each class of ship.
    pub used_by_class: Vec<CellValues>,
}

pub struct BoardHistory {
    size: Size,
    /// One for each of [`DECAYS`].
    pub records: [Record; DECAYS.len()],
}

impl BoardHistory {
    pub fn new(size: Size, placements: &Placements) -> Self {
        let zero = || CellValues::zero(size);
        let record = |_| Record {
            shot: zero(),
            early: zero(),
            opening: zero(),
            searched: zero(),
            hit: zero(),
            used: zero(),
            used_by_class: vec![zero(); placements.classes().len()],
        };
        Self { size, records: DECAYS.map(record) }
    }

    pub fn add(&mut self, layout: &Layout, shots: &Observation, placements: &Placements) {
        let area = self.size.area() as f64;
        for (record, decay) in self.records.iter_mut().zip(DECAYS) {
            let Record { shot, early, opening, searched, hit, used, used_by_class } = record;
            let all = [&mut *shot, early, opening, searched, hit, used];
            for values in all.into_iter().chain(used_by_class.iter_mut()) {
                self.size.cells().for_each(|cell| values[cell] *= decay);
            }
            let mut taken = CellSet::EMPTY;
            for (number, &(cell, _)) in shots.shots().iter().enumerate() {
                let time = number as f64 / area;
                let earliness = (1.0 - time / 0.65).max(0.0);
                let is_wounded =
                    |hull: &CellSet| hull.intersects(&taken) && !hull.is_subset(&taken);
                shot[cell] += 1.0;
                early[cell] += earliness;
                opening[cell] += 1.0 / (1.0 + 12.0 * time);
                searched[cell] += earliness * f64::from(!layout.hulls().iter().any(is_wounded));
                taken.insert(cell);
            }
            hit.add(&(taken & layout.cells()), 1.0);
            used.add(&layout.cells(), 1.0);
            for (class, used) in placements.classes().iter().zip(used_by_class) {
                class.ships.iter().for_each(|&ship| used.add(&layout.hulls()[ship], 1.0));
            }
        }
    }
}
