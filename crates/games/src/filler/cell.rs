//! What one cell of a board holds.

use crate::seat::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Free,
    Owned(Seat),
    /// With its mark, which is printable ASCII.
    Wall(u8),
}

impl Cell {
    pub fn is_free(self) -> bool {
        self == Self::Free
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall(_))
    }
}
