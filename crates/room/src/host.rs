//! What a room's host can do: seat players, change the options, and start and end games.

use std::sync::Arc;

use anyhow::{bail, ensure};
use arena_games::distinct_names;
use rand::seq::SliceRandom;

use crate::chair::Chair;
use crate::game::RoomGame;
use crate::member::Member;
use crate::message::{HostCommand, Mode, Occupant};
use crate::options::RoomOptions;
use crate::state::{DEFAULT_BOT, Room, clean};

impl Room {
    pub(crate) fn apply(&mut self, token: &Arc<str>, command: HostCommand) -> anyhow::Result<()> {
        self.check_host(token)?;
        let mut in_play = self.game.iter().flat_map(RoomGame::people_in_play);
        let others = in_play.any(|chair| !chair.belongs_to(token));
        drop(in_play);
        match command {
            HostCommand::Set { change } if self.is_playing() => {
                let RoomOptions { pace, is_paused, .. } = self.options.with(change)?;
                (self.options.pace, self.options.is_paused) = (pace, is_paused && !others);
            }
            HostCommand::Set { change } => self.options = self.options.with(change)?,
            HostCommand::Reset if others && self.is_playing() => bail!("Others are still playing."),
            HostCommand::Reset => self.game = None,
            _ if self.is_playing() => bail!("A game is on."),
            HostCommand::Name { name } => self.name = clean(&name, &self.name),
            HostCommand::Start { with_bots } => self.start(with_bots)?,
            HostCommand::Seat { index, with } => self.fill(index, self.chair_for(token, with)?)?,
            HostCommand::Add { with } => {
                self.fill(self.chairs.len(), self.chair_for(token, with)?)?
            }
            HostCommand::Remove { index } if index < self.chairs.len() && self.chairs.len() > 2 => {
                drop(self.chairs.remove(index))
            }
            HostCommand::Raise { index } if (1..self.chairs.len()).contains(&index) => {
                self.chairs.swap(index - 1, index)
            }
            HostCommand::Remove { .. } | HostCommand::Raise { .. } => {
                bail!("That seat has to stay where it is.")
            }
        }
        let has_chair =
            |member: &Member| self.chairs.iter().any(|chair| chair.belongs_to(&member.token));
        for mut guest in self.members.extract_if(1.., |member| !has_chair(member)) {
            guest.dismiss("The host has given your seat away.");
        }
        Ok(())
    }

    pub(crate) fn chair_for(&self, host: &Arc<str>, occupant: Occupant) -> anyhow::Result<Chair> {
        Ok(match occupant {
            Occupant::Nobody if self.mode == Mode::Online => Chair::Empty,
            Occupant::Bot(bot) if bot < self.config.opponents.len() => Chair::Bot(bot),
            Occupant::Person(name) => {
                Chair::Person { token: host.clone(), name: clean(&name, "Player") }
            }
            _ => bail!("There is no such player."),
        })
    }

    fn start(&mut self, with_bots: bool) -> anyhow::Result<()> {
        let is_full = !self.chairs.contains(&Chair::Empty);
        ensure!(is_full || with_bots, "Somebody has just left, so a seat is empty.");
        for chair in self.chairs.iter_mut().filter(|chair| **chair == Chair::Empty) {
            *chair = Chair::Bot(DEFAULT_BOT);
        }
        let names = distinct_names(self.chairs.iter().map(|chair| chair.name(&self.config)));
        let mut seats: Vec<_> = self.chairs.iter().cloned().zip(names).collect();
        if self.options.draws_order {
            seats.shuffle(&mut rand::rng());
        }
        self.members.iter_mut().for_each(|member| member.looks_at = None);
        (self.games_started, self.options.is_paused) = (self.games_started + 1, false);
        self.game = Some(RoomGame::new(self.games_started, seats, self.generator.clone()));
        Ok(())
    }
}
