//! The settings of a room that are no part of the rules.

use std::time::Duration;

use anyhow::ensure;
use arena_games::QuestionKind;
use serde::{Deserialize, Serialize};

const MAX_CLOCK: u32 = 3600;
const MAX_PACE: u32 = 5000;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct RoomOptions {
    /// Whether the order of turns is drawn for each game.
    pub draws_order: bool,
    pub allows_hints: bool,
    /// 0 is no limit.
    pub place_seconds: u32,
    pub turn_seconds: u32,
    /// How long a bot waits before its move, in milliseconds.
    pub pace: u32,
    pub is_paused: bool,
}

/// Only what differs, so that a change cannot undo another that the page has not yet heard of.
#[derive(Clone, Copy, Deserialize)]
pub struct OptionsChange {
    draws_order: Option<bool>,
    allows_hints: Option<bool>,
    place_seconds: Option<u32>,
    turn_seconds: Option<u32>,
    pace: Option<u32>,
    is_paused: Option<bool>,
}

impl RoomOptions {
    pub fn defaults(is_online: bool) -> Self {
        let (place_seconds, turn_seconds) = if is_online { (60, 30) } else { (0, 0) };
        Self {
            draws_order: false,
            allows_hints: !is_online,
            place_seconds,
            turn_seconds,
            pace: 800,
            is_paused: false,
        }
    }

    pub fn with(self, change: OptionsChange) -> anyhow::Result<Self> {
        let changed = Self {
            draws_order: change.draws_order.unwrap_or(self.draws_order),
            allows_hints: change.allows_hints.unwrap_or(self.allows_hints),
            place_seconds: change.place_seconds.unwrap_or(self.place_seconds),
            turn_seconds: change.turn_seconds.unwrap_or(self.turn_seconds),
            pace: change.pace.unwrap_or(self.pace),
            is_paused: change.is_paused.unwrap_or(self.is_paused),
        };
        let longest = changed.place_seconds.max(changed.turn_seconds);
        ensure!(longest <= MAX_CLOCK, "A clock can have {MAX_CLOCK} seconds.");
        ensure!(changed.pace <= MAX_PACE, "A bot can wait for {MAX_PACE} ms.");
        Ok(changed)
    }

    pub fn time_for(self, kind: QuestionKind) -> Option<Duration> {
        let seconds = if kind.is_move() { self.turn_seconds } else { self.place_seconds };
        (seconds > 0).then(|| Duration::from_secs(seconds.into()))
    }
}
