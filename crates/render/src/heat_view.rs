//! Which heat a viewer shows.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HeatView {
    #[default]
    Off,
    /// The true heat, on every board.
    True,
    /// The same, but the board of the last shot is as its shooter knew it. The shot is rated by that.
    Before,
    /// The heat that a bot sent with its move, beside the true heat.
    Compared,
}
