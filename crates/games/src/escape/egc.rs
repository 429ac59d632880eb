//! Reads an `.egc` file, as the course's students wrote them.

mod source;
mod tokens;

use std::collections::HashSet;
use std::io::Read;

use arena_text::FileError;
use arena_text::syntax::{Parsed, expected, expected_one_of, fail};
use nom::Parser;
use nom::combinator::opt;
use strum::{EnumString, VariantNames};

use super::grid::Point;
use super::map::{Conflict, MAX_NUMBER, MAX_TURNS, Map, PieceKind, Terrain};
use crate::seat::Seat;
use source::Source;
use tokens::{choice, integer, is_end, literal, name, symbol};

/// Returns the map, and warnings about what was dropped or cannot move.
pub fn read_egc(file: impl Read) -> Result<(Map, Vec<String>), FileError> {
    let source = Source::read(file)?;
    let mut reader = Reader::default();
    source.parse(|input| reader.file(input))?;
    let warnings =
        reader.warnings.into_iter().map(|(rest, warning)| source.error(rest, warning).headline());
    Ok((reader.map, warnings.collect()))
}

#[derive(Clone, Copy)]
enum Section {
    Locations,
    Kinds,
    Rules,
}

#[derive(Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Attribute {
    Distance,
    Fly,
    Jump,
    Unblock,
    Value,
}

#[derive(Clone, Copy, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
enum Rule {
    Score,
    TurnLimit,
    Remove,
    PointConflict,
}

/// A position in the file is stored as the text from there to the end.
#[derive(Default)]
struct Reader<'a> {
    map: Map,
    /// The names from `Players`.
    players: Vec<&'a str>,
    located: HashSet<Point>,
    settings: HashSet<&'static str>,
    /// Added last, because their kinds may be described further down.
    pieces: Vec<(&'a str, Seat, &'a str, Point)>,
    warnings: Vec<(&'a str, String)>,
}

impl<'a> Reader<'a> {
    fn file(&mut self, input: &'a str) -> Parsed<'a, ()> {
        let (mut rest, ()) = self.head(input)?;
        while !is_end(rest) {
            let (body, section) = section(rest)?;
            if is_end(body) || self::section(body).is_ok() {
                return fail(rest, "this section is empty; fill it, or take it out");
            }
            rest = body;
            while !is_end(rest) && self::section(rest).is_err() {
                (rest, ()) = match section {
                    Section::Locations => self.location(rest),
                    Section::Kinds => self.kind(rest),
                    Section::Rules => self.rule(rest),
                }?;
            }
        }
        self.place_pieces()
    }

    fn head(&mut self, input: &'a str) -> Parsed<'a, ()> {
        let (mut rest, (.., shape)) =
            (literal("Coordinate"), opt(literal("type")), symbol(':'), choice).parse(input)?;
        self.map.shape = shape;
        let axis =
            |input| literal("xMax").map(|()| true).or(literal("yMax").map(|()| false)).parse(input);
        if axis(rest).is_err() {
            return expected(rest, "`xMax` or `yMax`, which is 0 for an endless axis");
        }
        while let Ok((after, is_x)) = axis(rest) {
            let (after, ((), last)) = (symbol(':'), integer(0..=MAX_NUMBER)).parse(after)?;
            self.warn_of_repeat(rest, if is_x { "xMax" } else { "yMax" });
            *(if is_x { &mut self.map.size.x } else { &mut self.map.size.y }) = last;
            rest = after;
        }
        if let Ok((after, ())) = literal("Players")(rest) {
            let (after, ((), first, second)) = (symbol(':'), name, name).parse(after)?;
            if first.to_lowercase() == second.to_lowercase() {
                return fail(rest, "both players have the same name; give each its own");
            }
            (rest, self.players) = (after, vec![first, second]);
        }
        Ok((rest, ()))
    }

    fn location(&mut self, input: &'a str) -> Parsed<'a, ()> {
        if symbol('(')(input).is_err() {
            return expected(
                input,
                "a location such as `(3, 4) block` or `(3, 4) player1 dog`, or the next section",
            );
        }
        let coordinate = || integer(-MAX_NUMBER..=MAX_NUMBER);
        let (rest, (_, x, _, y, _)) =
            (symbol('('), coordinate(), symbol(','), coordinate(), symbol(')')).parse(input)?;
        let (rest, terrain) = match name(rest) {
            Ok((after, word)) if word.eq_ignore_ascii_case("clear") => (after, None),
            Ok((after, word)) if word.parse::<Terrain>().is_ok() => (after, word.parse().ok()),
            _ => (rest, None),
        };
        let (rest, piece) = match name(rest)
            .ok()
            .and_then(|(after, word)| Some((after, self.player(word)?)))
        {
            Some((after, _)) if section(after).is_ok() => {
                return expected(after, "the name of a piece");
            }
            Some((after, seat)) => name(after).map(|(after, kind)| (after, Some((seat, kind))))?,
            None => (rest, None),
        };
        let at = Point { x, y };
        match (terrain, piece) {
            _ if !self.located.insert(at) => {
                return fail(input, format!("({x}, {y}) is given twice; take one out"));
            }
            (Some(terrain), Some(_)) => {
                return fail(input, format!("no piece can stand on this {terrain}; move it"));
            }
            _ if !self.map.area().contains(at) => {
                self.warnings.push((input, format!("({x}, {y}) is off the board, and is dropped")))
            }
            (Some(terrain), None) => drop(self.map.terrain.insert(at, terrain)),
            (None, Some((seat, kind))) => self.pieces.push((input, seat, kind, at)),
            (None, None) => {}
        }
        Ok((rest, ()))
    }

    fn player(&self, word: &str) -> Option<Seat> {
        let among = |names: &[&str]| {
            Seat::all(2)
                .zip(names)
                .find(|(_, name)| name.to_lowercase() == word.to_lowercase())
                .map(|(seat, _)| seat)
        };
        among(&self.players).or_else(|| among(&["player1", "player2"]))
    }

    fn kind(&mut self, input: &'a str) -> Parsed<'a, ()> {
        let (mut rest, (name, pattern, ())) = (name, choice, symbol('[')).parse(input)?;
        let (mut kind, mut range) = (PieceKind { pattern, ..PieceKind::named(name) }, None);
        loop {
            let has_number = |input: &str| {
                input.trim_start().starts_with(|first: char| first.is_ascii_digit() || first == '-')
            };
            let (after, attribute) = choice(rest)?;
            let (after, amount) = if has_number(after) {
                integer(0..=MAX_NUMBER).map(|amount| Some(amount as u32)).parse(after)?
            } else {
                (after, None)
            };
            match attribute {
                Attribute::Distance | Attribute::Fly if amount.is_some() && range.is_some() => {
                    return fail(rest, "this is a second range; keep `distance N` or `fly N`");
                }
                Attribute::Distance | Attribute::Fly => range = range.or(amount),
                Attribute::Jump => kind.jumps = true,
                Attribute::Unblock => kind.unblocks = true,
                Attribute::Value => kind.value = amount.unwrap_or(kind.value),
            }
            kind.flies |= attribute == Attribute::Fly;
            match (symbol(',')(after), symbol(']')(after)) {
                (Ok((after, ())), _) => rest = after,
                (_, Ok((after, ()))) => break rest = after,
                _ => return expected(after, "`,` or `]`"),
            }
        }
        let added = range
            .ok_or_else(|| format!("the {} has no range; add `distance N` or `fly N`", kind.name));
        match added.and_then(|range| self.map.add_kind(PieceKind { range, ..kind })) {
            Ok(_) => Ok((rest, ())),
            Err(problem) => fail(input, problem),
        }
    }

    fn rule(&mut self, input: &'a str) -> Parsed<'a, ()> {
        let (rest, rule) = choice(input)?;
        let conflict = match rule {
            Rule::Score => {
                self.warn_of_repeat(input, "SCORE");
                return integer(1..=MAX_NUMBER)
                    .map(|goal| self.map.goal = Some(goal as u32))
                    .parse(rest);
            }
            Rule::TurnLimit => {
                self.warn_of_repeat(input, "TURN_LIMIT");
                return integer(1..=MAX_TURNS as i32)
                    .map(|turns| self.map.turns = turns as u32)
                    .parse(rest);
            }
            Rule::Remove => Conflict::Remove,
            Rule::PointConflict => Conflict::Points,
        };
        if ![Conflict::None, conflict].contains(&self.map.conflict) {
            return fail(input, "REMOVE and POINT_CONFLICT rule each other out; keep one");
        }
        self.map.conflict = conflict;
        opt(integer(0..=MAX_NUMBER)).map(drop).parse(rest)
    }

    fn warn_of_repeat(&mut self, position: &'a str, setting: &'static str) {
        if !self.settings.insert(setting) {
            self.warnings
                .push((position, format!("{setting} is given twice, and this one counts")));
        }
    }

    fn place_pieces(&mut self) -> Parsed<'a, ()> {
        for (position, seat, name, at) in std::mem::take(&mut self.pieces) {
            let kind = self.map.kind_named(name).map(Ok).unwrap_or_else(|| {
                self.warnings
                    .push((position, format!("the {name} has no descriptor, and cannot move")));
                self.map.add_kind(PieceKind::named(name))
            });
            if let Err(problem) = kind.and_then(|kind| self.map.add_piece(seat, kind, at)) {
                return fail(position, problem);
            }
        }
        Ok(("", ()))
    }
}

/// A section's title, with its colon.
fn section(input: &str) -> Parsed<'_, Section> {
    let kinds = (literal("Piece"), literal("descriptors")).map(|_| Section::Kinds);
    let mut title = literal("Locations")
        .map(|()| Section::Locations)
        .or(kinds)
        .or(literal("Rules").map(|()| Section::Rules));
    let Ok((rest, section)) = title.parse(input) else {
        return expected_one_of(input, &["Locations", "Piece descriptors", "Rules"]);
    };
    symbol(':')(rest).map(|(rest, ())| (rest, section))
}
