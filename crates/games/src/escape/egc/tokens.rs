//! The words, numbers and symbols of an `.egc` file. Each parser skips leading white space.

use std::ops::RangeInclusive;
use std::str::FromStr;

use arena_text::syntax::{Parsed, expected, expected_one_of};
use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, digit1};
use nom::combinator::{opt, recognize};
use strum::VariantNames;

const MAX_NAME_LENGTH: usize = 32;

pub fn is_end(input: &str) -> bool {
    input.trim_start().is_empty()
}

pub fn name(input: &str) -> Parsed<'_, &str> {
    let word: Parsed<'_, &str> =
        take_while1(|letter: char| letter.is_alphanumeric() || letter == '_')(input.trim_start());
    match word {
        Ok((rest, word))
            if word.starts_with(char::is_alphabetic) && word.chars().count() <= MAX_NAME_LENGTH =>
        {
            Ok((rest, word))
        }
        _ => expected(input, "a name of up to 32 letters and digits"),
    }
}

/// This word, in any letter case.
pub fn literal<'a>(wanted: &'static str) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| match name(input) {
        Ok((rest, word)) if word.eq_ignore_ascii_case(wanted) => Ok((rest, ())),
        _ => expected(input, &format!("`{wanted}`")),
    }
}

/// One of the words that name the variants of `T`.
pub fn choice<T: FromStr + VariantNames>(input: &str) -> Parsed<'_, T> {
    let chosen = name(input).ok().and_then(|(rest, word)| Some((rest, word.parse().ok()?)));
    chosen.map_or_else(|| expected_one_of(input, T::VARIANTS), Ok)
}

pub fn symbol<'a>(wanted: char) -> impl Fn(&'a str) -> Parsed<'a, ()> {
    move |input| match input.trim_start().strip_prefix(wanted) {
        Some(rest) => Ok((rest, ())),
        None => expected(input, &format!("`{wanted}`")),
    }
}

pub fn integer<'a>(range: RangeInclusive<i32>) -> impl Fn(&'a str) -> Parsed<'a, i32> {
    move |input| {
        let digits: Parsed<'a, &str> =
            recognize((opt(char('-')), digit1)).parse(input.trim_start());
        match digits.map(|(rest, digits)| (rest, digits.parse())) {
            Ok((rest, Ok(number))) if range.contains(&number) => Ok((rest, number)),
            _ => expected(
                input,
                &format!("a whole number from {} to {}", range.start(), range.end()),
            ),
        }
    }
}
