//! The standard output of the original programs, written and read.

mod announcer;
mod translator;

pub(super) use announcer::Announcer;
pub use translator::{Translator, is_original};
