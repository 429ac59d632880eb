//! What the viewers must know of each game.

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct GameInfo {
    /// As in `log NAME 1`.
    pub name: &'static str,
    /// What its moves are called.
    pub move_word: &'static str,
    /// What its heat shows.
    pub heat: &'static str,
    /// Whether seats know different things, and bots can say what they think.
    pub has_secrets: bool,
    /// What a viewer can jump to.
    pub jump_targets: &'static [JumpTarget],
}

/// A kind of move that a viewer can jump to.
#[derive(Debug, Serialize)]
pub struct JumpTarget {
    /// In lower case for the next, and in upper case for the one before.
    pub key: char,
    /// What to call one.
    pub name: &'static str,
}
