//! Words numbers, lists, errors and untrusted text for people.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;
use std::time::Duration;

/// Appends a formatted line to a `String`, which cannot fail.
#[macro_export]
macro_rules! push_line {
    ($out:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = writeln!($out, $($format)*);
    }};
}

/// Makes a stranger's text safe for a terminal or a log, and cuts it to `limit` characters.
///
/// ```
/// # use arena_text::printable;
/// assert_eq!(printable("\u{1b}[2Jgone\tfishing", 13), "\u{fffd}[2Jgone fis…");
/// ```
pub fn printable(text: &str, limit: usize) -> String {
    let mut characters = text.chars().map(|character| match character {
        '\t' => ' ',
        _ if steers_display(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    });
    let mut kept: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() {
        kept.pop();
        kept.push('…');
    }
    kept
}

/// A path, as a message shows it.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy(), 200)
}

/// A bot's name, as far as that is safe in the name of a file on any system.
pub fn as_file_name(name: &str) -> String {
    let safe = |character: char| match character {
        '-' | '_' => character,
        _ if character.is_alphanumeric() => character,
        _ => '_',
    };
    // A character takes up to four bytes, and a file's name can have 255.
    name.chars().map(safe).take(56).collect()
}

/// Control characters, and those that break a line or reverse the text after them.
fn steers_display(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The one of `choices` that `word` is most likely a misspelling of.
pub fn closest<'a>(word: &str, choices: &[&'a str]) -> Option<&'a str> {
    let word = printable(word, 40).to_lowercase();
    let distance = |choice: &str| strsim::osa_distance(&word, choice);
    let best = choices.iter().copied().min_by_key(|choice| distance(choice))?;
    (distance(best) <= best.len().div_ceil(3)).then_some(best)
}

/// `` `a`, `b` or `c` ``.
pub fn one_of(choices: &[&str]) -> String {
    match choices {
        [] => String::new(),
        [only] => format!("`{only}`"),
        [most @ .., last] => format!("`{}` or `{last}`", most.join("`, `")),
    }
}

/// `1 shot`, `2 shots`.
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1.into() { "" } else { "s" })
}

/// `2 s`, `0.25 s`.
pub fn seconds(time: Duration) -> String {
    format!("{} s", time.as_millis() as f64 / 1000.0)
}

/// A time in milliseconds, with as many decimals as are of use.
pub fn milliseconds(time: f64) -> String {
    format!("{time:.*}", if time < 1.0 { 3 } else { 1 })
}

/// A whole number with its sign, as `+12` or `-7`, and never `-0`.
pub fn signed(number: f64) -> String {
    format!("{:+}", number.round() as i64)
}

/// Two hexadecimal digits for each byte.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Shows `items` with `separator` between them.
pub fn joined<I>(items: I, separator: &str) -> impl Display
where
    I: IntoIterator<Item: Display> + Clone,
{
    displayed(move |f| {
        for (index, item) in items.clone().into_iter().enumerate() {
            if index > 0 {
                f.write_str(separator)?;
            }
            item.fmt(f)?;
        }
        Ok(())
    })
}

/// Shows whatever `write` writes.
pub fn displayed(write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    struct Displayed<F>(F);

    impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Display for Displayed<F> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            (self.0)(f)
        }
    }

    Displayed(write)
}

/// The words of an I/O error, without its `(os error 2)`.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or(&text);
    // Windows ends them with a full stop, and leaves a gap for the name of a file.
    words.trim_end_matches('.').replace("%1", "it").to_lowercase()
}
