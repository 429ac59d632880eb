//! The players' positions in the turn order.

use std::fmt;
use std::ops::{Index, IndexMut};

use arena_text::syntax::{Parsed, field};

/// `p1` to `p4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    pub const MAX: usize = 4;
    pub const P1: Self = Self(0);
    pub const P2: Self = Self(1);

    const NAMES: [&str; Self::MAX] = ["p1", "p2", "p3", "p4"];

    /// The first `count` seats.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count.min(Self::MAX) as u8).map(Self)
    }

    /// The seat called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all(Self::MAX).find(|seat| seat.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// 0 for `p1`.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The other seats of a game with `count` seats, in turn order from this one.
    pub fn others(self, count: usize) -> impl Iterator<Item = Self> + Clone {
        (self.0 + 1..count as u8).chain(0..self.0).map(Self)
    }
}

pub(crate) fn seat(input: &str) -> Parsed<'_, Seat> {
    field("a seat, p1 to p4", Seat::named)(input)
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
