//! The `nom` parsers that maps, the protocol and logs share, with readable errors.
//!
//! Every parser skips the white space before what it reads, and ignores letter case.

use std::ops::RangeInclusive;
use std::str::FromStr;

use nom::bytes::complete::take_till1;
use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Parser};
use strum::VariantNames;

use crate::format::{closest, one_of, printable};

/// What a parser returns: the rest of the line, and what it read.
pub type Parsed<'a, T> = IResult<&'a str, T, Mismatch<'a>>;

/// The place where a parser stopped, and why.
#[derive(Debug)]
pub struct Mismatch<'a> {
    rest: &'a str,
    message: String,
}

impl<'a> ParseError<&'a str> for Mismatch<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self { rest, message: String::new() }
    }

    fn append(_: &'a str, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// In characters, from 1.
    pub column: usize,
    pub message: String,
}

/// Runs `parser` on `line`. Whatever it leaves unread is ignored.
pub fn parse_line<'a, T>(
    line: &'a str,
    mut parser: impl Parser<&'a str, Output = T, Error = Mismatch<'a>>,
) -> Result<T, SyntaxError> {
    let mismatch = match parser.parse(line) {
        Ok((_, value)) => return Ok(value),
        Err(nom::Err::Error(mismatch) | nom::Err::Failure(mismatch)) => mismatch,
        Err(nom::Err::Incomplete(_)) => Mismatch { rest: "", message: "the line is cut".into() },
    };
    let offset = line.len() - mismatch.rest.trim_start().len();
    Err(SyntaxError { column: line[..offset].chars().count() + 1, message: mismatch.message })
}

/// Fails at the start of `rest` with `message`.
pub fn fail<T>(rest: &str, message: impl ToString) -> Parsed<'_, T> {
    Err(nom::Err::Error(Mismatch { rest, message: message.to_string() }))
}

/// Fails at the start of `rest`, saying `what` was expected.
pub fn expected<'a, T>(rest: &'a str, what: &str) -> Parsed<'a, T> {
    match rest.split_whitespace().next() {
        Some(found) => fail(rest, format!("expected {what}, found `{}`", printable(found, 32))),
        None => fail(rest, format!("expected {what} before the end of the line")),
    }
}

/// Fails at the start of `rest`, listing the `choices` and suggesting the closest.
pub fn expected_one_of<'a, T>(rest: &'a str, choices: &[&str]) -> Parsed<'a, T> {
    expected(rest, &one_of(choices)).map_err(|error| {
        error.map(|mut mismatch| {
            if let Some(meant) = word(rest).ok().and_then(|(_, found)| closest(found, choices)) {
                mismatch.message += &format!("; did you mean `{meant}`?");
            }
            mismatch
        })
    })
}

/// Everything up to the next white space.
pub fn word(input: &str) -> Parsed<'_, &str> {
    take_till1(char::is_whitespace)(input.trim_start())
}

/// A word that `read` accepts. `what` describes such words in the error.
pub fn field<'a, T>(
    what: &'static str,
    read: impl Fn(&'a str) -> Option<T>,
) -> impl Fn(&'a str) -> Parsed<'a, T> {
    move |input| match word(input).ok().and_then(|(rest, word)| Some((rest, read(word)?))) {
        Some(parsed) => Ok(parsed),
        None => expected(input, what),
    }
}

/// One of the words that name the variants of `T`.
pub fn keyword<T: FromStr + VariantNames>(input: &str) -> Parsed<'_, T> {
    known_keyword(input).map_or_else(|| expected_one_of(input, T::VARIANTS), Ok)
}

/// As [`keyword`], for readers that skip the words that they do not know.
pub fn known_keyword<T: FromStr>(input: &str) -> Option<(&str, T)> {
    let (rest, word) = word(input).ok()?;
    Some((rest, word.parse().ok()?))
}

/// A whole number within `range`.
pub fn number<'a, T: FromStr + PartialOrd>(
    what: &'static str,
    range: RangeInclusive<T>,
) -> impl Fn(&'a str) -> Parsed<'a, T> {
    field(what, move |word| word.parse().ok().filter(|number| range.contains(number)))
}

pub fn unsigned(input: &str) -> Parsed<'_, u64> {
    number("a whole number", 0..=u64::MAX)(input)
}

/// Items up to the end of the line, which later releases may follow with `KEY=VALUE` fields.
pub fn list<'a, T>(
    item: impl Fn(&'a str) -> Parsed<'a, T>,
) -> impl Fn(&'a str) -> Parsed<'a, Vec<T>> {
    move |mut input| {
        let mut items = Vec::new();
        while word(input).is_ok_and(|(_, word)| !word.contains('=')) {
            let (rest, next) = item(input)?;
            items.push(next);
            input = rest;
        }
        Ok((input, items))
    }
}

/// Looks through the rest of the line for `key=VALUE`, and consumes nothing.
pub fn optional_pair<'a, T>(
    key: &'static str,
    value: impl Fn(&'a str) -> Parsed<'a, T>,
) -> impl Fn(&'a str) -> Parsed<'a, Option<T>> {
    move |input| {
        let mut rest = input.trim_start();
        while let Ok((after, word)) = word(rest) {
            if word.split_once('=').is_some_and(|(name, _)| name.eq_ignore_ascii_case(key)) {
                let (_, value) = value(&rest[key.len() + 1..])?;
                return Ok((input, Some(value)));
            }
            rest = after.trim_start();
        }
        Ok((input, None))
    }
}

/// As [`optional_pair`], for a field that must be there.
pub fn pair<'a, T>(
    key: &'static str,
    value: impl Fn(&'a str) -> Parsed<'a, T> + Copy,
) -> impl Fn(&'a str) -> Parsed<'a, T> {
    move |input| match optional_pair(key, value)(input)? {
        (rest, Some(value)) => Ok((rest, value)),
        (rest, None) => expected(rest, &format!("a field `{key}=`")),
    }
}

/// The rest of the line, as text that is safe to show.
pub fn free_text<'a>(limit: usize) -> impl Fn(&'a str) -> Parsed<'a, String> {
    move |input| Ok(("", printable(input.trim(), limit)))
}

/// Nothing but white space.
pub fn line_end(input: &str) -> Parsed<'_, ()> {
    if input.trim().is_empty() { Ok(("", ())) } else { expected(input, "the end of the line") }
}
