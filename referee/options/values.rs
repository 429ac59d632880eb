//! Parsers for the values of options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

/// Reads one of the words that name the variants of `T`, and lets the help list them.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

/// Reads a count from 1.
pub fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number from 1")
}

pub fn count<const MAX: u64>(text: &str) -> Result<u64, String> {
    let count = text.parse().ok().filter(|count| (1..=MAX).contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to {MAX}"))
}
