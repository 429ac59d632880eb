//! Battleship.
//!
//! A [`Map`] is the configuration and a [`State`] applies its rules. [`Battleship`] plays a game in
//! a [`Session`](crate::session::Session), and [`BattleshipReplay`] reads its log back through the
//! same rules. A bot sees a [`SeatView`]. What opponents know of a board is an [`Observation`], and
//! [`Heat`] is computed from that alone.

mod answer;
mod board;
mod cell;
mod cell_set;
mod evidence;
mod fleet;
mod generator;
mod grid;
mod heat;
mod layout;
mod layouts_file;
mod log;
mod logic;
mod map;
mod map_changes;
mod map_file;
mod message;
mod notation;
mod observation;
mod placements;
mod replay;
mod rules;
mod seat_view;
mod shape;
mod shot_result;
mod state;

pub use answer::{Volley, read_layout};
pub use board::Board;
pub use cell::{Cell, MAX_SIDE, Size};
pub use cell_set::{CellSet, Cells};
pub use evidence::Evidence;
pub use fleet::{Fleet, FleetError, Ship, ShipId};
pub use generator::{FitError, LayoutGenerator};
pub use grid::{CellValues, Grid, Mark};
pub use heat::{Effort, Heat};
pub use layout::{Layout, LayoutError};
pub use layouts_file::{read_layouts, read_logged_layouts};
pub use log::{Header, LogEntry, NAME};
pub use logic::{Battleship, TargetPractice};
pub use map::{DraftError, Map, MapDraft, MapLine};
pub use map_changes::{parse_fleet, parse_rule, parse_size};
pub use map_file::read_map;
pub use observation::Observation;
pub use placements::{Placement, Placements, ShipClass};
pub use replay::BattleshipReplay;
pub use rules::{Again, Announce, Rule, RuleName, Rules, Shots, Touching};
pub use seat_view::{InputParser, Request, SeatView};
pub use shape::{Shape, ShapeError};
pub use shot_result::ShotResult;
pub use state::{Elimination, EndReason, GameResult, Shot, ShotError, State, Turn};
