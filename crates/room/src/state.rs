//! A room: its members, its chairs, its settings, and the game that is on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use arena_games::battleship::LayoutGenerator;
use arena_games::{Seat, distinct_names};
use arena_text::printable;
use rand::seq::SliceRandom;

use crate::chair::Chair;
use crate::config::RoomConfig;
use crate::game::{RoomGame, Side};
use crate::member::{Member, secret};
use crate::message::{HostCommand, Mode, Occupant};
use crate::settings::{MapSettings, RoomOptions};

const MAX_NAME: usize = 24;

/// A room that nobody is connected to is closed after this long at the latest.
const EMPTY_ROOM_LIFETIME: Duration = Duration::from_secs(300);

/// A host who is away for this long is replaced, if the room lasts twice as long.
const HOST_AWAY: Duration = Duration::from_secs(90);

/// The opponent that a room starts with, and that fills an empty chair: `parity`.
const DEFAULT_BOT: usize = 2;

pub struct Room {
    pub(super) config: Arc<RoomConfig>,
    pub name: String,
    pub mode: Mode,
    /// The host comes first.
    pub members: Vec<Member>,
    pub chairs: Vec<Chair>,
    pub settings: MapSettings,
    pub generator: Arc<LayoutGenerator>,
    pub options: RoomOptions,
    pub game: Option<RoomGame>,
    games_started: u64,
    pub is_closed: bool,
    /// Of a member, or of a game that somebody is watching.
    pub(super) last_action: Instant,
}

impl Room {
    /// Returns it with the token of its host.
    pub fn new(
        config: Arc<RoomConfig>,
        mode: Mode,
        name: &str,
        host_name: &str,
    ) -> anyhow::Result<(Self, Arc<str>)> {
        let token: Arc<str> = secret().into();
        let person = |name, default_name| Chair::Person {
            token: token.clone(),
            name: clean(name, default_name),
        };
        let chairs = match mode {
            Mode::Solo => vec![person(host_name, "Player"), Chair::Bot(DEFAULT_BOT)],
            Mode::Together => vec![person(host_name, "Player 1"), person("", "Player 2")],
            Mode::Watch => vec![Chair::Bot(DEFAULT_BOT + 2), Chair::Bot(DEFAULT_BOT + 1)],
            Mode::Online => vec![person(host_name, "Host"), Chair::Empty],
        };
        let settings = MapSettings::default();
        let room = Self {
            name: clean(name, "Battleship"),
            mode,
            members: vec![Member::new(token.clone())],
            chairs,
            generator: settings.generator(&config)?,
            config,
            settings,
            options: RoomOptions::defaults(mode == Mode::Online),
            game: None,
            games_started: 0,
            is_closed: false,
            last_action: Instant::now(),
        };
        Ok((room, token))
    }

    /// Gives a newcomer a chair, and returns their token.
    pub fn admit(&mut self, name: &str) -> anyhow::Result<Arc<str>> {
        ensure!(self.mode == Mode::Online && !self.is_closed, "That room is not open to others.");
        ensure!(!self.is_playing(), "A game is on in that room. Join when it is over.");
        let empty = self.chairs.iter().position(|chair| *chair == Chair::Empty);
        let index = empty.unwrap_or(self.chairs.len());
        let token: Arc<str> = secret().into();
        self.fill(index, Chair::Person { token: token.clone(), name: clean(name, "Guest") })?;
        self.members.push(Member::new(token.clone()));
        self.game = None;
        Ok(token)
    }

    pub fn member(&mut self, token: &str) -> anyhow::Result<&mut Member> {
        self.last_action = Instant::now();
        let member = self.members.iter_mut().find(|member| *member.token == *token);
        member.context("You are no longer in that room.")
    }

    pub fn check_host(&self, token: &str) -> anyhow::Result<()> {
        let is_host = self.members.first().is_some_and(|host| *host.token == *token);
        ensure!(is_host, "Only the room's host can do that.");
        Ok(())
    }

    pub fn is_playing(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.is_over())
    }

    pub fn game_in_play(&mut self) -> anyhow::Result<&mut RoomGame> {
        self.game.as_mut().filter(|game| !game.is_over()).context("No game is on.")
    }

    pub fn apply(&mut self, token: &Arc<str>, command: HostCommand) -> anyhow::Result<()> {
        self.check_host(token)?;
        let mut in_play = self.game.iter().flat_map(RoomGame::people_in_play);
        let others = in_play.any(|chair| !chair.belongs_to(token));
        drop(in_play);
        match command {
            HostCommand::Set { options } if self.is_playing() => {
                let RoomOptions { pace, is_paused, .. } = options.check()?;
                (self.options.pace, self.options.is_paused) = (pace, is_paused && !others);
            }
            HostCommand::Set { options } => self.options = options.check()?,
            HostCommand::Reset if others && self.is_playing() => bail!("Others are still playing."),
            HostCommand::Reset => self.game = None,
            _ if self.is_playing() => bail!("A game is on."),
            HostCommand::Name { name } => self.name = clean(&name, &self.name),
            HostCommand::Start => self.start(),
            HostCommand::Seat { index, with } => {
                let chair = match with {
                    Occupant::Nobody if self.mode == Mode::Online => Chair::Empty,
                    Occupant::Bot(bot) if bot < self.config.opponents.len() => Chair::Bot(bot),
                    Occupant::Person(name) => {
                        Chair::Person { token: token.clone(), name: clean(&name, "Player") }
                    }
                    _ => bail!("There is no such player."),
                };
                self.fill(index, chair)?;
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

    fn fill(&mut self, index: usize, chair: Chair) -> anyhow::Result<()> {
        let fits = index <= self.chairs.len() && index < Seat::MAX;
        ensure!(fits, "The room is full: a table has four seats.");
        self.chairs.splice(index..self.chairs.len().min(index + 1), [chair]);
        Ok(())
    }

    fn start(&mut self) {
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
    }

    /// The next member becomes the host, if that was the host.
    pub fn remove_member(&mut self, token: &str) {
        self.members.retain(|member| *member.token != *token);
        for chair in self.chairs.iter_mut().filter(|chair| chair.belongs_to(token)) {
            *chair = Chair::Empty;
        }
        self.game.iter_mut().for_each(|game| game.abandon_seats_of(token));
        self.options.is_paused = false;
        self.is_closed |= self.members.is_empty();
    }

    /// At a shared screen, hides a seat's fleet again as soon as another seat there is asked.
    pub fn end_stale_looks(&mut self) {
        let Some(game) = &self.game else { return };
        for Member { token, looks_at, .. } in &mut self.members {
            let is_asked = |side: &Side| side.asked.is_some() && side.chair.belongs_to(token);
            looks_at
                .take_if(|seat| !is_asked(&game.sides[*seat]) && game.sides.iter().any(is_asked));
        }
    }

    /// Lets the others go on when the host has closed the page without leaving.
    /// Says whether it did so.
    pub fn replace_absent_host(&mut self) -> bool {
        let absence = self.members.first().and_then(Member::absence);
        if absence.is_some_and(|absence| absence > HOST_AWAY.min(self.config.idle / 2))
            && let Some(successor) =
                self.members.iter().position(|member| member.absence().is_none())
        {
            self.members[..=successor].rotate_right(1);
            return true;
        }
        false
    }

    pub fn is_idle(&self) -> bool {
        let limit = self.config.idle;
        self.last_action.elapsed()
            > if self.is_unattended() { limit.min(EMPTY_ROOM_LIFETIME) } else { limit }
    }

    pub(super) fn is_unattended(&self) -> bool {
        self.members.iter().all(|member| member.absence().is_some())
    }

    pub fn close(&mut self, reason: &str) {
        self.members.drain(..).for_each(|mut member| member.dismiss(reason));
        self.is_closed = true;
    }
}

fn clean(name: &str, default_name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    printable(if name.is_empty() { default_name } else { &name }, MAX_NAME)
}
