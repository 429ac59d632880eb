//! The names that players go by.

use std::collections::HashSet;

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
