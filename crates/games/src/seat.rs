//! The places at a table.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A place at a table, `p1` to `p4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The most seats that a table can have.
    pub const MAX: usize = 4;
    /// The seat that moves first.
    pub const P1: Self = Self(0);
    /// The seat that moves second.
    pub const P2: Self = Self(1);

    const NAMES: [&str; Self::MAX] = ["p1", "p2", "p3", "p4"];

    /// The seats of a table for `count`, from `p1` up.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(Self::MAX) as u8).map(Self)
    }

    /// The seat called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all(Self::MAX).find(|seat| seat.name().eq_ignore_ascii_case(name))
    }

    /// `p1` to `p4`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// 0 for `p1`.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The other seats of a table for `count`, in turn order from this one.
    pub fn others(self, count: usize) -> impl Iterator<Item = Self> + Clone {
        (self.0 + 1..count as u8).chain(0..self.0).map(Self)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<T> Index<Seat> for Vec<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for Vec<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}
