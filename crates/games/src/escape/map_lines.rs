//! Reads and writes a map as lines of the protocol and the log.

use std::fmt;

use arena_text::printable;
use arena_text::syntax::{Parsed, fail, field, keyword, known_keyword, number, pair};
use nom::Parser;
use strum::EnumString;

use super::grid::Point;
use super::map::{MAX_NUMBER, MAX_TURNS, Map, PieceKind, Terrain};
use crate::seat::{Seat, seat};

#[derive(EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
enum Keyword {
    Board,
    Rule,
    Kind,
    Block,
    Exit,
    Start,
    Score,
    TurnLimit,
    Conflict,
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "board {} {} {}", self.shape, self.size.x, self.size.y)?;
        self.goal.iter().try_for_each(|goal| writeln!(f, "rule score {goal}"))?;
        writeln!(f, "rule turn-limit {}\nrule conflict {}", self.turns, self.conflict)?;
        for PieceKind { name, pattern, range, value, flies, jumps, unblocks } in &self.kinds {
            let [fly, jump, unblock] =
                [flies, jumps, unblocks].map(|&flag| if flag { "yes" } else { "no" });
            writeln!(
                f,
                "kind {name} {pattern} {range} value={value} fly={fly} jump={jump} unblock={unblock}"
            )?;
        }
        self.terrain.iter().try_for_each(|(at, terrain)| writeln!(f, "{terrain} {at}"))?;
        self.pieces.iter().try_for_each(|piece| {
            writeln!(f, "start {} {} {}", piece.seat, self.kinds[piece.kind].name, piece.at)
        })
    }
}

impl Map {
    /// Ignores a line that is not about the map.
    pub(super) fn add_line<'a>(&mut self, input: &'a str) -> Parsed<'a, ()> {
        let added = match known_keyword(input) {
            Some((rest, Keyword::Board)) => {
                let side = || number("a count from 0", 0..=MAX_NUMBER);
                let (_, (shape, x, y)) = (keyword, side(), side()).parse(rest)?;
                *self = Self { shape, size: Point { x, y }, ..Self::default() };
                Ok(())
            }
            Some((rest, Keyword::Rule)) => return self.add_rule(rest),
            Some((rest, Keyword::Kind)) => self.add_kind(kind(rest)?.1).map(drop),
            Some((rest, word @ (Keyword::Block | Keyword::Exit))) => {
                let at = self.free_cell(rest)?.1;
                let is_block = matches!(word, Keyword::Block);
                self.terrain.insert(at, if is_block { Terrain::Block } else { Terrain::Exit });
                Ok(())
            }
            Some((rest, Keyword::Start)) => {
                let kind = field("a kind of this map", |name| self.kind_named(name));
                let (_, (seat, kind, at)) =
                    (p1_or_p2, kind, |rest| self.free_cell(rest)).parse(rest)?;
                self.add_piece(seat, kind, at)
            }
            _ => Ok(()),
        };
        added.map_or_else(|problem| fail(input, problem), |()| Ok(("", ())))
    }

    fn add_rule<'a>(&mut self, input: &'a str) -> Parsed<'a, ()> {
        match known_keyword(input) {
            Some((rest, Keyword::Score)) => {
                self.goal = Some(number("a score from 1", 1..=MAX_NUMBER as u32)(rest)?.1)
            }
            Some((rest, Keyword::TurnLimit)) => {
                self.turns = number("a count from 1 to 3000", 1..=MAX_TURNS)(rest)?.1
            }
            Some((rest, Keyword::Conflict)) => self.conflict = keyword(rest)?.1,
            _ => {}
        }
        Ok(("", ()))
    }

    fn free_cell<'a>(&self, input: &'a str) -> Parsed<'a, Point> {
        let is_near = |Point { x, y }| i32::max(x.abs(), y.abs()) <= MAX_NUMBER;
        let is_taken =
            |at| self.terrain.contains_key(&at) || self.pieces.iter().any(|piece| piece.at == at);
        field("a free cell of the board", |word| {
            word.parse().ok().filter(|&at| self.area().contains(at) && is_near(at) && !is_taken(at))
        })(input)
    }
}

pub(super) fn p1_or_p2(input: &str) -> Parsed<'_, Seat> {
    seat(input).and_then(|(rest, seat)| {
        if seat <= Seat::P2 { Ok((rest, seat)) } else { fail(input, "Escape has only p1 and p2") }
    })
}

fn kind(input: &str) -> Parsed<'_, PieceKind> {
    let amount = |input| number("a number from 0", 0..=MAX_NUMBER as u32)(input);
    let flag = |input| {
        field("`yes` or `no`", |word| {
            ["no", "yes"].iter().position(|own| own.eq_ignore_ascii_case(word))
        })(input)
    };
    let name = field("a name", |word| Some(printable(word, 32)));
    let fields =
        (pair("value", amount), pair("fly", flag), pair("jump", flag), pair("unblock", flag));
    let (rest, (name, pattern, range, (value, fly, jump, unblock))) =
        (name, keyword, amount, fields).parse(input)?;
    let [flies, jumps, unblocks] = [fly, jump, unblock].map(|flag| flag > 0);
    let named = PieceKind::named(&name);
    Ok((rest, PieceKind { pattern, range, value, flies, jumps, unblocks, ..named }))
}
