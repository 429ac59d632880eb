//! A room: its members, its chairs, its settings, and the game that is on.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use arena_games::Seat;
use arena_games::battleship::LayoutGenerator;
use arena_text::printable;
use serde_json::json;
use web_time::Instant;

use crate::chair::Chair;
use crate::config::RoomConfig;
use crate::game::RoomGame;
use crate::map_settings::MapSettings;
use crate::member::{ConnectionId, Member, Outbox, secret};
use crate::message::Mode;
use crate::options::RoomOptions;

/// A shorter key of a hello could be guessed, and is ignored.
const MIN_KEY: usize = 32;

const MAX_NAME: usize = 24;

/// A room that nobody is connected to is closed after this long at the latest.
const EMPTY_ROOM_LIFETIME: Duration = Duration::from_secs(300);

/// After this long the others need not wait for a member, if the room lasts twice as long.
const MAX_ABSENCE: Duration = Duration::from_secs(90);

/// The opponent that a room starts with, and that fills an empty chair: `parity`.
pub const DEFAULT_BOT: usize = 2;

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
    pub(super) games_started: u64,
    /// The id of the log of the last game that was played out.
    pub(super) last_log: Option<String>,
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
        let settings = MapSettings::of("classic");
        let room = Self {
            name: clean(name, "Battleship"),
            mode,
            members: vec![Member::new(token.clone())],
            chairs,
            generator: settings.generator()?,
            config,
            settings,
            options: RoomOptions::defaults(mode == Mode::Online),
            game: None,
            games_started: 0,
            last_log: None,
            is_closed: false,
            last_action: Instant::now(),
        };
        Ok((room, token))
    }

    /// Gives a newcomer a chair, and returns their token.
    pub fn admit(&mut self, name: &str, key: Option<String>) -> anyhow::Result<Arc<str>> {
        let join_key = key.filter(|key| key.len() >= MIN_KEY);
        let is_same = |member: &&Member| join_key.is_some() && member.join_key == join_key;
        if let Some(member) = self.members.iter().find(is_same) {
            return Ok(member.token.clone());
        }
        ensure!(self.mode == Mode::Online && !self.is_closed, "That room is not open to others.");
        ensure!(!self.is_playing(), "A game is on in that room. Join when it is over.");
        let empty = self.chairs.iter().position(|chair| *chair == Chair::Empty);
        let index = empty.unwrap_or(self.chairs.len());
        let token: Arc<str> = secret().into();
        self.fill(index, Chair::Person { token: token.clone(), name: clean(name, "Guest") })?;
        let mut member = Member::new(token.clone());
        (member.join_key, member.games_missed) = (join_key, self.games_started);
        self.members.push(member);
        Ok(token)
    }

    /// Welcomes a member on a new connection, which takes the place of any other.
    pub fn connect(
        &mut self,
        code: &str,
        token: &str,
        outbox: Outbox,
    ) -> anyhow::Result<ConnectionId> {
        let bots = self.config.opponents.iter();
        let bots = Vec::from_iter(bots.map(|bot| json!({"name": bot.name, "level": bot.level})));
        let maps = arena_maps::BATTLESHIP.names;
        let welcome =
            json!({"type": "welcome", "code": code, "token": token, "bots": bots, "maps": maps});
        let member = self.member(token)?;
        outbox(welcome.to_string());
        let connection = member.connect(outbox);
        self.broadcast();
        Ok(connection)
    }

    /// The member keeps their seat.
    pub fn disconnect(&mut self, token: &str, connection: ConnectionId) {
        if let Ok(member) = self.member(token) {
            member.disconnect(connection);
            self.broadcast();
        }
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

    pub(super) fn fill(&mut self, index: usize, chair: Chair) -> anyhow::Result<()> {
        let fits = index <= self.chairs.len() && index < Seat::MAX;
        ensure!(fits, "The room is full: a table has four seats.");
        self.chairs.splice(index..self.chairs.len().min(index + 1), [chair]);
        Ok(())
    }

    /// The next member becomes the host, if that was the host.
    pub(super) fn remove_member(&mut self, token: &str) {
        for mut leaver in self.members.extract_if(.., |member| *member.token == *token) {
            leaver.dismiss("You have left the room.");
        }
        for chair in self.chairs.iter_mut().filter(|chair| chair.belongs_to(token)) {
            *chair = Chair::Empty;
        }
        for side in self.game.iter_mut().flat_map(|game| &mut game.sides) {
            side.has_left |= side.chair.belongs_to(token);
        }
        self.options.is_paused = false;
        self.is_closed |= self.members.is_empty();
    }

    /// It is the others who decide, as a friend may be worth a longer wait.
    pub(super) fn dismiss_absent(&mut self, seat: usize) -> anyhow::Result<()> {
        let game = self.game_in_play()?;
        let chair = game.sides[game.seat(seat)?].chair.clone();
        let member = self.members.iter().find(|member| chair.belongs_to(&member.token));
        let absent = member.and_then(|member| Some((member.token.clone(), member.absence()?)));
        let (token, absence) = absent.context("That player is not away.")?;
        let left = self.max_absence().saturating_sub(absence).as_secs_f64().ceil();
        ensure!(left == 0.0, "{} has {left} s more to come back.", chair.name(&self.config));
        self.remove_member(&token);
        Ok(())
    }

    fn max_absence(&self) -> Duration {
        MAX_ABSENCE.min(self.config.idle / 2)
    }

    /// Lets the others go on when the host has closed the page without leaving.
    /// Says whether it did so.
    pub fn replace_absent_host(&mut self) -> bool {
        let absence = self.members.first().and_then(Member::absence);
        if absence.is_some_and(|absence| absence > self.max_absence())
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

pub fn clean(name: &str, default_name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    printable(if name.is_empty() { default_name } else { &name }, MAX_NAME)
}
