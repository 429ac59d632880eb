//! The standard output of the original programs, written and read.

mod reader;
mod writer;

pub use reader::{OriginalReader, is_original};
pub use writer::OriginalOptions;
pub(super) use writer::OriginalWriter;
