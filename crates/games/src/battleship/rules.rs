//! The four rules that a map can set.

use std::fmt;

use arena_text::syntax::{Parsed, field, keyword};
use nom::Parser;
use strum::{Display, EnumString, VariantNames};

use super::cell_set::CellSet;

/// The default is the classic game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub touching: Touching,
    pub shots: Shots,
    pub again: Again,
    pub announce: Announce,
}

impl Rules {
    pub fn set(&mut self, rule: Rule) {
        match rule {
            Rule::Touching(value) => self.touching = value,
            Rule::Shots(value) => self.shots = value,
            Rule::Again(value) => self.again = value,
            Rule::Announce(value) => self.announce = value,
        }
    }

    /// Every rule, in the order of the protocol.
    pub fn all(self) -> [Rule; 4] {
        let Self { touching, shots, again, announce } = self;
        [Rule::Touching(touching), Rule::Shots(shots), Rule::Again(again), Rule::Announce(announce)]
    }
}

/// Whether ships may touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Touching {
    #[default]
    Yes,
    Corners,
    No,
}

impl Touching {
    /// The cells that a ship on `cells` keeps other ships out of, its own included.
    pub fn zone(self, cells: &CellSet) -> CellSet {
        match self {
            Self::Yes => *cells,
            Self::Corners => cells.with_edge_neighbours(),
            Self::No => cells.with_all_neighbours(),
        }
    }
}

/// The shots in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shots {
    /// Always this many, at least 1.
    Fixed(u32),
    /// One for each of the shooter's ships afloat.
    Salvo,
}

impl Default for Shots {
    fn default() -> Self {
        Self::Fixed(1)
    }
}

impl Shots {
    /// The shots in a turn of a seat with `afloat` ships, at a board with `open` cells.
    #[inline]
    pub fn in_turn(self, afloat: usize, open: usize) -> usize {
        match self {
            Self::Fixed(count) => open.min(count as usize),
            Self::Salvo => open.min(afloat),
        }
    }

    fn named(word: &str) -> Option<Self> {
        let fixed = || word.parse().ok().filter(|&count| count > 0).map(Self::Fixed);
        word.eq_ignore_ascii_case("salvo").then_some(Self::Salvo).or_else(fixed)
    }
}

impl fmt::Display for Shots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(count) => count.fmt(f),
            Self::Salvo => f.write_str("salvo"),
        }
    }
}

/// Whether a turn with a hit earns another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Again {
    #[default]
    No,
    /// The shooter has a whole further turn.
    Yes,
}

/// What the shooter is told, beyond hit or miss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Announce {
    /// The name of a ship that sinks.
    #[default]
    Sunk,
    None,
    /// The name and the cells of a ship that sinks.
    Cells,
    /// As `Cells`, and the name of a ship that is hit.
    Hit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum RuleName {
    Touching,
    Shots,
    Again,
    Announce,
}

/// One rule with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Touching(Touching),
    Shots(Shots),
    Again(Again),
    Announce(Announce),
}

impl Rule {
    /// Reads `NAME VALUE`.
    pub fn parse(input: &str) -> Parsed<'_, Self> {
        let (rest, name) = keyword(input)?;
        match name {
            RuleName::Touching => keyword.map(Self::Touching).parse(rest),
            RuleName::Shots => {
                field("a count from 1, or `salvo`", Shots::named).map(Self::Shots).parse(rest)
            }
            RuleName::Again => keyword.map(Self::Again).parse(rest),
            RuleName::Announce => keyword.map(Self::Announce).parse(rest),
        }
    }

    pub fn name(self) -> RuleName {
        match self {
            Self::Touching(_) => RuleName::Touching,
            Self::Shots(_) => RuleName::Shots,
            Self::Again(_) => RuleName::Again,
            Self::Announce(_) => RuleName::Announce,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value: &dyn fmt::Display = match self {
            Self::Touching(value) => value,
            Self::Shots(value) => value,
            Self::Again(value) => value,
            Self::Announce(value) => value,
        };
        write!(f, "{} {value}", self.name())
    }
}
