//! The names that players go by.

use std::collections::{HashMap, HashSet};

use arena_text::printable;

use crate::protocol::MAX_NAME_LENGTH;

/// Makes the `wanted` names printable, and gives a number to each that is taken.
pub fn distinct_names(wanted: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    let mut taken = HashSet::new();
    let distinct = |name: String| {
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut choices = std::iter::once(name.clone()).chain(numbered);
        // A log has `_` for a space.
        choices.find(|choice| taken.insert(choice.replace(' ', "_"))).unwrap_or_default()
    };
    wanted.into_iter().map(|name| clean_name(name.as_ref())).map(distinct).collect()
}

/// Printable, with plain spaces, and short enough to be given a number.
pub fn clean_name(name: &str) -> String {
    match name.split_whitespace().collect::<Vec<_>>().join(" ") {
        name if name.is_empty() => "bot".to_owned(),
        name => printable(&name, MAX_NAME_LENGTH - "-9999".len()),
    }
}

/// Of these names, each with what it stands for, those that only a number tells from another.
pub fn namesakes<T: PartialEq + Clone>(named: &[(&str, T)]) -> Vec<(String, T)> {
    let by_name = HashMap::<&str, &T>::from_iter(named.iter().map(|(name, meant)| (*name, meant)));
    let stem = |name: &str| {
        let (stem, number) = name.rsplit_once('-')?;
        by_name.get_key_value(stem).filter(|_| number.parse::<u32>().is_ok())
    };
    let unclear = named.iter().filter_map(|(name, meant)| stem(name).filter(|it| *it.1 != meant));
    let stems = HashSet::<&str>::from_iter(unclear.map(|(stem, _)| *stem));
    let is_unclear =
        |name: &str| stems.contains(name) || stem(name).is_some_and(|(it, _)| stems.contains(it));
    let namesakes = named.iter().filter(|(name, _)| is_unclear(name));
    namesakes.map(|(name, meant)| (name.to_string(), meant.clone())).collect()
}
