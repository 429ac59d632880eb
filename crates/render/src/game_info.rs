//! What the viewers must know of each game.

use serde::Serialize;

use crate::heat_view::HeatView;

#[derive(Debug, Serialize)]
pub struct GameInfo {
    /// As in `log NAME 1`.
    pub name: &'static str,
    /// What its moves are called.
    pub move_word: &'static str,
    /// What its heat shows.
    pub heat: &'static str,
    /// Whether seats know different things, and bots can send their own heat.
    pub has_secrets: bool,
    pub jump_targets: &'static [JumpTarget],
}

/// A kind of move that a viewer can jump to.
#[derive(Debug, Serialize)]
pub struct JumpTarget {
    /// Lower case jumps to the next, and upper case to the previous.
    pub key: char,
    pub name: &'static str,
    /// The heat that a jump turns on, as it explains such a move.
    pub heat: Option<HeatView>,
}
