//! A league's results for programs, spreadsheets and browsers, and its entries for a final.

mod chart;
pub mod csv;
mod feedback;
mod file_names;
mod finalists;
pub mod json;
pub mod page;
mod public_page;
mod replays;

pub use chart::Axes;
pub use feedback::{Feedback, write_feedback};
pub use finalists::copy_finalists;
pub use public_page::write_report;
pub use replays::ReplayWriter;
