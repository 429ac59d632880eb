//! Miss, hit or sunk.

use std::fmt::Display;

use arena_text::syntax::{Parsed, field, keyword, optional_pair, pair};
use arena_text::{displayed, joined};
use strum::{EnumString, VariantNames};

use super::cell_set::CellSet;
use super::fleet::{Fleet, ShipId};
use super::notation::hull;

/// The result of a shot: in full, or as much as `rule announce` reveals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ShotResult {
    Miss,
    /// It hit a ship, which may be named.
    Hit(Option<ShipId>),
    /// It sank a ship, whose cells may be given.
    Sunk(ShipId, Option<Box<CellSet>>),
}

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Keyword {
    Miss,
    Hit,
    Sunk,
}

impl ShotResult {
    /// Its first word in the protocol, and the ship that it names.
    pub fn word_and_ship(&self) -> (&'static str, Option<ShipId>) {
        match *self {
            Self::Miss => ("miss", None),
            Self::Hit(ship) => ("hit", ship),
            Self::Sunk(ship, _) => ("sunk", Some(ship)),
        }
    }

    /// Whether the shot hit a ship, sinking it or not.
    pub fn is_hit(&self) -> bool {
        *self != Self::Miss
    }

    /// Formats it for the protocol and the log: `sunk ship=cruiser`.
    pub fn show<'a>(&'a self, fleet: &'a Fleet) -> impl Display {
        displayed(move |f| match self {
            Self::Miss => f.write_str("miss"),
            Self::Hit(None) => f.write_str("hit"),
            Self::Hit(Some(ship)) => write!(f, "hit ship={}", fleet[*ship].name),
            Self::Sunk(ship, None) => write!(f, "sunk ship={}", fleet[*ship].name),
            Self::Sunk(ship, Some(cells)) => {
                write!(f, "sunk ship={} cells={}", fleet[*ship].name, joined(**cells, ","))
            }
        })
    }

    /// Reads what [`show`](Self::show) wrote.
    pub fn parse<'a>(fleet: &Fleet, input: &'a str) -> Parsed<'a, Self> {
        let ship = field("a ship of this fleet", |name| fleet.named(name));
        let (rest, outcome) = keyword(input)?;
        let result = match outcome {
            Keyword::Miss => Self::Miss,
            Keyword::Hit => Self::Hit(optional_pair("ship", &ship)(rest)?.1),
            Keyword::Sunk => {
                let (_, cells) = optional_pair("cells", hull)(rest)?;
                Self::Sunk(pair("ship", &ship)(rest)?.1, cells.map(Box::new))
            }
        };
        Ok((rest, result))
    }
}
