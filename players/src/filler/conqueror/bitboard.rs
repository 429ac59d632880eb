//! A set of cells with a word for each column.
//!
//! The usual maps are wider than tall, so columns fill their words better than rows would.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Shl, Shr};

/// A row and a column.
pub type Point = (usize, usize);

/// The cells of a column. Bit 0 is row 0.
pub trait Word:
    Copy
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    fn count_ones(self) -> u32;
    fn trailing_zeros(self) -> u32;
}

macro_rules! impl_word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            fn count_ones(self) -> u32 {
                self.count_ones()
            }

            fn trailing_zeros(self) -> u32 {
                self.trailing_zeros()
            }
        }
    )*};
}

impl_word!(u16, u32, u64, u128);

/// Its size is fixed, so that the compiler works on several columns at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bitboard<W, const N: usize>(pub [W; N]);

impl<W: Word, const N: usize> Bitboard<W, N> {
    pub const EMPTY: Self = Self([W::ZERO; N]);

    pub fn from_fn(column: impl FnMut(usize) -> W) -> Self {
        Self(array::from_fn(column))
    }

    /// Empty for a column that it does not have.
    pub fn column(&self, column: usize) -> W {
        self.0.get(column).copied().unwrap_or(W::ZERO)
    }

    pub fn insert(&mut self, (row, column): Point) {
        self.0[column] = self.0[column] | W::ONE << row;
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(W::ZERO, |any, &word| any | word) == W::ZERO
    }

    pub fn count(&self) -> i32 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as i32
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        self.0.into_iter().enumerate().flat_map(|(column, mut rest)| {
            std::iter::from_fn(move || {
                let row = (rest != W::ZERO).then(|| rest.trailing_zeros() as usize)?;
                rest = rest & !(W::ONE << row);
                Some((row, column))
            })
        })
    }
}

impl<W: Word, const N: usize> FromIterator<Point> for Bitboard<W, N> {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::EMPTY;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl<W: Word, const N: usize> BitAnd for Bitboard<W, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|column| self.0[column] & other.0[column])
    }
}

impl<W: Word, const N: usize> BitOr for Bitboard<W, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|column| self.0[column] | other.0[column])
    }
}

impl<W: Word, const N: usize> BitOrAssign for Bitboard<W, N> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<W: Word, const N: usize> Not for Bitboard<W, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|column| !self.0[column])
    }
}
