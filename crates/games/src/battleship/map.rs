//! A game's configuration: a board, a fleet and rules.

use std::fmt;

use arena_text::joined;
use arena_text::syntax::{
    Parsed, expected, fail, field, keyword, known_keyword, list, number, word,
};
use nom::Parser;
use nom::combinator::opt;
use strum::{EnumString, VariantNames};

use super::cell::{Cell, MAX_SIDE, Size};
use super::cell_set::CellSet;
use super::fleet::{Fleet, FleetError, MAX_SHIP_NAME, Ship};
use super::notation::cell;
use super::rules::{Rule, RuleName, Rules};
use super::shape::Shape;

/// It displays as its lines in the protocol and the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub size: Size,
    /// Cells that hold no ship and take no shot.
    pub land: CellSet,
    pub fleet: Fleet,
    pub rules: Rules,
}

impl Map {
    /// The cells that are not land.
    pub fn water(&self) -> CellSet {
        CellSet::board(self.size) - self.land
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "size {} {}", self.size.rows(), self.size.columns())?;
        for rule in self.rules.all() {
            writeln!(f, "rule {rule}")?;
        }
        for Ship { name, shape } in self.fleet.ships() {
            writeln!(f, "ship {name} {} {shape}", shape.length())?;
        }
        if !self.land.is_empty() {
            writeln!(f, "land {}", joined(self.land, " "))?;
        }
        Ok(())
    }
}

/// A line that describes a map, the same in a map file, on the wire and in a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapLine {
    /// `size ROWS [COLUMNS]`
    Size(Size),
    /// `rule NAME VALUE`
    Rule(Rule),
    /// `ship NAME [LENGTH] [SHAPE]`
    Ship(Ship),
    /// `land CELL…`
    Land(Vec<Cell>),
}

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Keyword {
    Size,
    Rule,
    Ship,
    Land,
}

impl MapLine {
    /// An unknown keyword is an error.
    pub fn parse(input: &str) -> Parsed<'_, Self> {
        let (rest, first) = keyword(input)?;
        match first {
            Keyword::Size => size.map(Self::Size).parse(rest),
            Keyword::Rule => Rule::parse.map(Self::Rule).parse(rest),
            Keyword::Ship => ship.map(Self::Ship).parse(rest),
            Keyword::Land => list(cell).map(Self::Land).parse(rest),
        }
    }

    /// Returns `None` for an unknown keyword or rule, which a later release may have added.
    pub fn parse_if_known(input: &str) -> Parsed<'_, Option<Self>> {
        match known_keyword(input) {
            None => Ok(("", None)),
            Some((rest, Keyword::Rule)) if known_keyword::<RuleName>(rest).is_none() => {
                Ok(("", None))
            }
            Some(_) => Self::parse.map(Some).parse(input),
        }
    }
}

fn size(input: &str) -> Parsed<'_, Size> {
    let side = number("a count from 1 to 26, as in `size 10` or `size 8 12`", 1..=MAX_SIDE);
    let (rest, rows) = side(input)?;
    let has_columns = rest.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let (rest, columns) = if has_columns { side(rest)? } else { (rest, rows) };
    Ok((rest, Size::up_to(Cell::at(rows - 1, columns - 1))))
}

fn ship(input: &str) -> Parsed<'_, Ship> {
    let (at_length, name) = field("a name of up to 32 letters, digits and `-`", ship_name)(input)?;
    let (after_length, length) = opt(number("a length", 0..=u64::MAX)).parse(at_length)?;
    let is_drawn = after_length.trim_start().starts_with(['S', 's', '.']);
    let at_shape = if is_drawn { after_length } else { at_length };
    let Ok((rest, text)) = word(at_shape) else {
        return expected(at_shape, "a length or a shape, as in `ship cruiser 3`,");
    };
    match (text.parse::<Shape>(), length) {
        (Err(error), _) => fail(at_shape, error),
        (Ok(shape), Some(length)) if length != shape.length() as u64 => {
            let cells = shape.length();
            fail(at_length, format!("expected {cells}, as many as the shape has cells"))
        }
        (Ok(shape), _) => Ok((rest, Ship { name, shape })),
    }
}

fn ship_name(word: &str) -> Option<String> {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (is_plain && word.len() <= MAX_SHIP_NAME).then(|| word.to_ascii_lowercase())
}

/// A map that is being put together from lines and options.
#[derive(Clone, Debug, Default)]
pub struct MapDraft {
    pub size: Option<Size>,
    pub land: CellSet,
    /// If this stays empty, the map gets the default fleet for its size.
    pub fleet: Fleet,
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DraftError {
    #[error("there is no board: it takes a line such as `size 10`, or a grid of `.` and `^`")]
    NoBoard,
    #[error("the land at {0} is off the {1} board; make the board larger, or move the land")]
    LandOffBoard(Cell, Size),
}

impl MapDraft {
    pub fn add(&mut self, line: MapLine) -> Result<(), FleetError> {
        match line {
            MapLine::Size(size) => self.size = Some(size),
            MapLine::Rule(rule) => self.rules.set(rule),
            MapLine::Ship(ship) => self.fleet.add(ship)?,
            MapLine::Land(cells) => self.land |= cells.into_iter().collect(),
        }
        Ok(())
    }

    /// Does not check that the fleet fits: [`LayoutGenerator`](super::LayoutGenerator) does.
    pub fn finish(self) -> Result<Map, DraftError> {
        let Self { size, land, mut fleet, rules } = self;
        let size = size.ok_or(DraftError::NoBoard)?;
        if let Some(cell) = land.iter().find(|&cell| !size.contains(cell)) {
            return Err(DraftError::LandOffBoard(cell, size));
        }
        if fleet.ships().is_empty() {
            fleet = Fleet::default_for(size, size.area() - land.len());
        }
        Ok(Map { size, land, fleet, rules })
    }
}

impl From<Map> for MapDraft {
    fn from(Map { size, land, fleet, rules }: Map) -> Self {
        Self { size: Some(size), land, fleet, rules }
    }
}
