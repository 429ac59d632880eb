//! A room: its members, its chairs, its settings, and the game that is on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use arena_games::battleship::LayoutGenerator;
use arena_games::seat::Seat;
use arena_games::text::printable;
use rand::seq::SliceRandom;

use super::config::ServerConfig;
use super::game::{RoomGame, Side};
use super::member::Member;
use super::message::{HostCommand, Mode, Occupant};
use super::rooms::secret;
use super::settings::{MapSettings, RoomOptions};
use super::snapshot;
use crate::bot::distinct_names;

const LONGEST_NAME: usize = 24;

/// A room that nobody is connected to is closed after this long at the latest.
const DESERTED: Duration = Duration::from_secs(300);

/// A host who is away for this long is replaced, if the room lasts twice as long.
const HOST_AWAY: Duration = Duration::from_secs(90);

/// The opponent that a room starts with, and that fills an empty chair: `parity`.
const USUAL_BOT: usize = 2;

pub struct Room {
    pub name: String,
    pub mode: Mode,
    /// The host comes first.
    pub members: Vec<Member>,
    pub chairs: Vec<Chair>,
    pub design: MapSettings,
    pub generator: Arc<LayoutGenerator>,
    pub habits: RoomOptions,
    pub round: Option<RoomGame>,
    /// How many have been started.
    pub rounds: u64,
    pub is_closed: bool,
    /// Of a member, or of a game that somebody is watching.
    last_action: Instant,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Chair {
    Empty,
    /// By its place among the house's opponents.
    Bot(usize),
    Person {
        token: Arc<str>,
        name: String,
    },
}

impl Chair {
    pub fn belongs_to(&self, member: &str) -> bool {
        matches!(self, Self::Person { token, .. } if **token == *member)
    }

    pub fn name<'a>(&'a self, server: &'a ServerConfig) -> &'a str {
        match self {
            Self::Empty => "",
            Self::Bot(index) => &server.opponents[*index].bot.name,
            Self::Person { name, .. } => name,
        }
    }
}

impl Room {
    /// Returns it with the token of its host.
    pub fn new(mode: Mode, name: &str, host_name: &str) -> anyhow::Result<(Self, Arc<str>)> {
        let token: Arc<str> = secret().into();
        let person = |name, usual| Chair::Person { token: token.clone(), name: clean(name, usual) };
        let chairs = match mode {
            Mode::Solo => vec![person(host_name, "Player"), Chair::Bot(USUAL_BOT)],
            Mode::Together => vec![person(host_name, "Player 1"), person("", "Player 2")],
            Mode::Watch => vec![Chair::Bot(USUAL_BOT + 2), Chair::Bot(USUAL_BOT + 1)],
            Mode::Online => vec![person(host_name, "Host"), Chair::Empty],
        };
        let design = MapSettings::default();
        let room = Self {
            name: clean(name, "Battleship"),
            mode,
            members: vec![Member::new(token.clone())],
            chairs,
            generator: design.generator()?,
            design,
            habits: RoomOptions::usual(mode == Mode::Online),
            round: None,
            rounds: 0,
            is_closed: false,
            last_action: Instant::now(),
        };
        Ok((room, token))
    }

    /// Gives a newcomer a chair, and returns their token.
    pub fn admit(&mut self, name: &str) -> anyhow::Result<Arc<str>> {
        ensure!(self.mode == Mode::Online && !self.is_closed, "That room is not open to others.");
        ensure!(!self.is_playing(), "A game is on in that room. Join when it is over.");
        let index = self
            .chairs
            .iter()
            .position(|chair| *chair == Chair::Empty)
            .unwrap_or(self.chairs.len());
        let token: Arc<str> = secret().into();
        self.fill(index, Chair::Person { token: token.clone(), name: clean(name, "Guest") })?;
        self.members.push(Member::new(token.clone()));
        self.round = None;
        Ok(token)
    }

    pub fn member(&mut self, token: &str) -> anyhow::Result<&mut Member> {
        self.last_action = Instant::now();
        self.members
            .iter_mut()
            .find(|member| *member.token == *token)
            .context("You are no longer in that room.")
    }

    pub fn check_host(&self, token: &str) -> anyhow::Result<()> {
        ensure!(
            self.members.first().is_some_and(|host| *host.token == *token),
            "Only the room's host can do that."
        );
        Ok(())
    }

    pub fn is_playing(&self) -> bool {
        self.round.as_ref().is_some_and(|round| !round.is_over())
    }

    pub fn obey(
        &mut self,
        token: &Arc<str>,
        order: HostCommand,
        server: &ServerConfig,
    ) -> anyhow::Result<()> {
        self.check_host(token)?;
        let others = self
            .round
            .iter()
            .flat_map(RoomGame::people_in_play)
            .any(|chair| !chair.belongs_to(token));
        match order {
            HostCommand::Set { habits } if self.is_playing() => {
                let RoomOptions { pace, is_paused, .. } = habits.check()?;
                (self.habits.pace, self.habits.is_paused) = (pace, is_paused && !others);
            }
            HostCommand::Set { habits } => self.habits = habits.check()?,
            HostCommand::Reset if others && self.is_playing() => bail!("Others are still playing."),
            HostCommand::Reset => self.round = None,
            _ if self.is_playing() => bail!("A game is on."),
            HostCommand::Name { name } => self.name = clean(&name, &self.name),
            HostCommand::Start => self.start(server),
            HostCommand::Seat { index, with } => {
                let chair = match with {
                    Occupant::Nobody if self.mode == Mode::Online => Chair::Empty,
                    Occupant::Bot(bot) if bot < server.opponents.len() => Chair::Bot(bot),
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
        ensure!(
            index <= self.chairs.len() && index < Seat::MAX,
            "The room is full: a table has four seats."
        );
        self.chairs.splice(index..self.chairs.len().min(index + 1), [chair]);
        Ok(())
    }

    fn start(&mut self, server: &ServerConfig) {
        self.chairs
            .iter_mut()
            .filter(|chair| **chair == Chair::Empty)
            .for_each(|chair| *chair = Chair::Bot(USUAL_BOT));
        let names = distinct_names(self.chairs.iter().map(|chair| chair.name(server)));
        let mut seats: Vec<_> = self.chairs.iter().cloned().zip(names).collect();
        if self.habits.draws_order {
            seats.shuffle(&mut rand::rng());
        }
        self.members.iter_mut().for_each(|member| member.looks_at = None);
        (self.rounds, self.habits.is_paused) = (self.rounds + 1, false);
        self.round = Some(RoomGame::new(self.rounds, seats, self.generator.clone()));
    }

    /// The next member becomes the host, if that was the host.
    pub fn see_out(&mut self, token: &str) {
        self.members.retain(|member| *member.token != *token);
        self.chairs
            .iter_mut()
            .filter(|chair| chair.belongs_to(token))
            .for_each(|chair| *chair = Chair::Empty);
        self.round.iter_mut().for_each(|round| round.abandon_seats_of(token));
        self.habits.is_paused = false;
        self.is_closed |= self.members.is_empty();
    }

    /// At a shared screen a look lasts until another there is asked, even if that one never looks.
    pub fn end_stale_looks(&mut self) {
        let Some(round) = &self.round else { return };
        for Member { token, looks_at, .. } in &mut self.members {
            let is_called = |side: &Side| side.asked.is_some() && side.chair.belongs_to(token);
            looks_at.take_if(|seat| {
                !is_called(&round.sides[*seat]) && round.sides.iter().any(is_called)
            });
        }
    }

    /// Lets the others go on when the host has closed the page without leaving.
    pub fn replace_absent_host(&mut self, server: &ServerConfig) {
        let absence = self.members.first().and_then(Member::absence);
        if absence.is_some_and(|absence| absence > HOST_AWAY.min(server.idle / 2))
            && let Some(heir) = self.members.iter().position(|member| member.absence().is_none())
        {
            self.members[..=heir].rotate_right(1);
            self.broadcast(server);
        }
    }

    pub fn is_idle(&self, limit: Duration) -> bool {
        self.last_action.elapsed() > if self.is_deserted() { limit.min(DESERTED) } else { limit }
    }

    fn is_deserted(&self) -> bool {
        self.members.iter().all(|member| member.absence().is_some())
    }

    pub fn close(&mut self, reason: &str) {
        self.members.drain(..).for_each(|mut member| member.dismiss(reason));
        self.is_closed = true;
    }

    /// Sends each member what they may see, if that has changed.
    pub fn broadcast(&mut self, server: &ServerConfig) {
        if !self.is_deserted() {
            self.last_action = Instant::now();
        }
        for index in 0..self.members.len() {
            let snapshot = snapshot::of(self, &self.members[index], server).to_string();
            self.members[index].show(snapshot);
        }
    }
}

fn clean(name: &str, usual: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    printable(if name.is_empty() { usual } else { &name }, LONGEST_NAME)
}
