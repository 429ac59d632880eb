//! The parts of a page that loads nothing and runs nothing. `maud` escapes all that is put in.

use std::path::Path;

use arena_runner::diagnosis::Explanation;
use arena_text::signed;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

pub const STYLE: &str = include_str!("page.css");

const IN_A_LINK: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A whole page. The `head` comes after the shared style sheet, so that it can add its own.
pub(crate) fn document(title: &str, head: Markup, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) " · Battleship Arena" }
                style { (PreEscaped(STYLE)) }
                (head)
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// The `details` of a fault, and the command to `watch` its game.
pub fn explanation(details: &Explanation, watch: Option<String>) -> Markup {
    let rows = details.0.iter().map(|(label, text)| (label.as_str(), text.as_str()));
    html! {
        dl {
            @for (label, text) in rows.chain(watch.as_deref().map(|command| ("watch", command))) {
                dt { (label) } dd { (text) }
            }
        }
    }
}

/// A message that was written for a terminal, with what it has in backticks as code.
pub fn message(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// As `+12` or `−7`.
pub fn signed_elo(elo: f64) -> String {
    signed(elo).replace('-', "−")
}

/// The address of a `file` in a `folder`, which is given as the path from the page's own folder.
pub(crate) fn link_to(folder: &Path, file: &str) -> String {
    let parts = folder.iter().map(|part| part.as_encoded_bytes()).chain([file.as_bytes()]);
    Vec::from_iter(parts.map(|part| percent_encode(part, IN_A_LINK).to_string())).join("/")
}
