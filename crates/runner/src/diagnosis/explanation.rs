//! What a bot's author is told of one fault.

use std::fmt;

/// The width of the labels' column in plain text.
pub const LABEL_WIDTH: usize = 10;

/// Pairs of a label and its text. A text that goes on has an empty label.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Explanation(pub Vec<(String, String)>);

impl Explanation {
    pub fn add(&mut self, label: &str, text: impl ToString) {
        self.0.push((label.to_owned(), text.to_string()));
    }

    /// Reads back what [`Display`](fmt::Display) wrote.
    pub fn parse(text: &str) -> Self {
        let rows =
            text.lines().map(|row| row.split_at_checked(2 + LABEL_WIDTH).unwrap_or(("", row)));
        Self(rows.map(|(label, text)| (label.trim().to_owned(), text.to_owned())).collect())
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(label, text)| writeln!(f, "  {label:<LABEL_WIDTH$}{text}"))
    }
}
