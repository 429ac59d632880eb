use crate::battleship::cell::Size;

/// Why no game can be played on a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    #[error("the {0} ({1} cells) fits nowhere on the {2} board")]
    Ship(String, usize, Size),
    #[error("the fleet has {0} cells, and the board only {1} of water")]
    Crowded(usize, usize),
    /// The search ruled out every layout.
    #[error("the fleet does not fit on the {0} board under these rules")]
    Impossible(Size),
    /// The search gave up.
    #[error("the fleet is too tight for the {0} board: a bounded search found no layout")]
    TooTight(Size),
}
