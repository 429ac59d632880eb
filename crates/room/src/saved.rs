//! A room with one member, as plain data. Whoever plays its game saves that game's moves.

use std::sync::Arc;

use anyhow::ensure;
use arena_games::Seat;
use serde::{Deserialize, Serialize};

use crate::chair::Chair;
use crate::config::RoomConfig;
use crate::game::RoomGame;
use crate::map_settings::MapSettings;
use crate::member::Member;
use crate::message::{Mode, Occupant};
use crate::options::RoomOptions;
use crate::state::Room;

#[derive(Deserialize, Serialize)]
pub struct SavedRoom {
    token: String,
    name: String,
    mode: Mode,
    chairs: Vec<Occupant>,
    settings: MapSettings,
    options: RoomOptions,
    games_started: u64,
    last_log: Option<String>,
    /// Who has each seat of its game, and under what name.
    seats: Option<Vec<(Occupant, String)>>,
}

impl Room {
    /// `None` unless it has exactly one member.
    pub fn save(&self) -> Option<SavedRoom> {
        let [host] = &self.members[..] else { return None };
        let seats = |game: &RoomGame| {
            game.sides.iter().map(|side| (occupant(&side.chair), side.name.clone())).collect()
        };
        Some(SavedRoom {
            token: host.token.to_string(),
            name: self.name.clone(),
            mode: self.mode,
            chairs: self.chairs.iter().map(occupant).collect(),
            settings: self.settings.clone(),
            options: self.options,
            games_started: self.games_started,
            last_log: self.last_log.clone(),
            seats: self.game.as_ref().map(seats),
        })
    }

    /// Returns it with the token of its member. Its game, if it has one, is back at its start.
    pub fn restore(config: Arc<RoomConfig>, saved: SavedRoom) -> anyhow::Result<(Self, Arc<str>)> {
        let mut counts = saved.seats.iter().map(Vec::len).chain([saved.chairs.len()]);
        let is_table = counts.all(|count| (2..=Seat::MAX).contains(&count));
        ensure!(is_table, "A table has two to four seats.");
        let (mut room, _) = Self::new(config, saved.mode, &saved.name, "")?;
        let token: Arc<str> = saved.token.into();
        room.members = vec![Member::new(token.clone())];
        let chairs = saved.chairs.into_iter().map(|occupant| room.chair_for(&token, occupant));
        room.chairs = chairs.collect::<anyhow::Result<_>>()?;
        room.generator = saved.settings.generator()?;
        (room.settings, room.options) = (saved.settings, saved.options);
        (room.games_started, room.last_log) = (saved.games_started, saved.last_log);
        if let Some(seats) = saved.seats {
            let seat = |(occupant, name)| Ok((room.chair_for(&token, occupant)?, name));
            let seats = seats.into_iter().map(seat).collect::<anyhow::Result<_>>()?;
            room.game = Some(RoomGame::new(room.games_started, seats, room.generator.clone()));
        }
        Ok((room, token))
    }
}

fn occupant(chair: &Chair) -> Occupant {
    match chair {
        Chair::Empty => Occupant::Nobody,
        Chair::Bot(index) => Occupant::Bot(*index),
        Chair::Person { name, .. } => Occupant::Person(name.clone()),
    }
}
