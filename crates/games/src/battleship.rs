//! Battleship.
//!
//! A [`Map`] says what is played and a [`Battle`] applies its rules. [`Battleship`] puts a battle
//! on a [`Table`](crate::table::Table), where it speaks the bot protocol and writes the log, and
//! [`Replay`] reads that log back through the same rules. A bot's side of the wire is [`View`].
//! What opponents know of a board is a [`Chart`], and [`Heat`] is worked out from that alone.

mod answer;
mod battle;
mod berths;
mod board;
mod cell;
mod cell_set;
mod chart;
mod deal;
mod evidence;
mod fleet;
mod grid;
mod heat;
mod hosted;
mod layout;
mod log;
mod map;
mod map_file;
mod message;
mod notation;
mod replay;
mod report;
mod rules;
mod shape;
mod view;

pub use answer::{Volley, read_layout};
pub use battle::{Battle, Exit, Reason, Shot, ShotError, Turn, Verdict};
pub use berths::{Berth, Berths, Class};
pub use board::Board;
pub use cell::{Cell, MAX_SIDE, Size};
pub use cell_set::{CellSet, Cells};
pub use chart::Chart;
pub use deal::{Dealer, FitError};
pub use evidence::Evidence;
pub use fleet::{Fleet, FleetError, Ship, ShipId};
pub use grid::{CellValues, Grid, Mark};
pub use heat::{Effort, Heat};
pub use hosted::{Battleship, TargetPractice};
pub use layout::{Layout, LayoutError};
pub use log::{Entry, Header};
pub use map::{DraftError, Map, MapDraft, MapLine};
pub use map_file::read_map;
pub use replay::Replay;
pub use report::Report;
pub use rules::{Again, Announce, Rule, RuleName, Rules, Shots, Touching};
pub use shape::{Shape, ShapeError};
pub use view::{Cue, Listener, View};

/// The game's name, in `hello` and in `log`.
pub const NAME: &str = "battleship";
