//! What any published results are made of: pages, their replays, and spreadsheets.

mod file;
mod page;
mod replays;
mod scale;
mod spreadsheet;

pub use file::write_file;
pub use page::{STYLE, explanation, message, signed_elo};
pub(crate) use page::{document, link_to};
pub(crate) use replays::write_replays;
pub(crate) use scale::Scale;
pub(crate) use spreadsheet::{csv_file, csv_number};
pub use spreadsheet::{csv_text, inert};
