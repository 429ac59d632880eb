//! A room that needs no server: it takes the page's messages, plays the games, and can be saved.

use std::borrow::Cow;
use std::mem;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use arena_players::battleship::BuiltIn;
use arena_room::{
    Hello, Mode, OpponentInfo, Response, Room, RoomConfig, SavedRoom, parse_message, refusal,
    secret,
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use crate::bot::Bot;
use crate::local_game::{GameRecord, LocalGame};

/// A longer log is saved without the bots' heat, which is most of it.
const MAX_SAVED_LOG: usize = 250_000;

const NO_FRIENDS: &str = "This site has no online play. For that, run `referee serve`.";
const ROOM_IS_GONE: &str = "That game is gone: this browser could not keep it.";

#[wasm_bindgen]
pub struct LocalRoom {
    room: Room,
    code: String,
    /// Of its one member.
    token: Arc<str>,
    game: Option<LocalGame>,
    /// Those of the last game, while no other has started.
    kept_bots: Vec<Bot>,
    last_log: Option<Log>,
    outbox: Sender<String>,
    messages: Receiver<String>,
}

#[derive(Clone, Deserialize, Serialize)]
struct Log {
    id: String,
    text: String,
}

/// `B` is a bot, or a reference to one.
#[derive(Deserialize, Serialize)]
struct Saved<'a, B> {
    code: String,
    room: SavedRoom,
    game: Option<Cow<'a, GameRecord>>,
    bots: Vec<B>,
    last_log: Option<Log>,
}

#[wasm_bindgen]
impl LocalRoom {
    /// Takes the page's first message, and what was last [saved](Self::save). An error is for people.
    pub fn open(hello: &str, saved: Option<String>) -> Result<Self, String> {
        Self::enter(hello, saved).map_err(|error| error.to_string())
    }

    /// Carries out one of the page's later messages.
    pub fn receive(&mut self, message: &str) {
        if let Err(error) = self.apply(message) {
            self.send(refusal(&error));
        }
        self.play(LocalGame::play_people);
    }

    /// Goes on with the game, by one reply of a bot or by the clocks that have run out.
    pub fn advance(&mut self) {
        self.play(LocalGame::play_people);
        self.play(|game, room| game.play_bot(room));
    }

    /// The milliseconds until it should [advance](Self::advance), unless it waits for a message.
    pub fn delay(&self) -> Option<f64> {
        let game = self.game.as_ref().filter(|_| self.room.is_playing())?;
        let delay = game.next_event(&self.room)?.saturating_duration_since(Instant::now());
        Some((delay.as_secs_f64() * 1000.0).ceil())
    }

    /// What the page has yet to be sent.
    pub fn take_messages(&mut self) -> Vec<String> {
        self.messages.try_iter().collect()
    }

    /// Of the last game that was played out.
    pub fn log_id(&self) -> Option<String> {
        Some(self.last_log.as_ref()?.id.clone())
    }

    pub fn log(&self) -> Option<String> {
        Some(self.last_log.as_ref()?.text.clone())
    }

    /// `None` once it is closed.
    pub fn save(&self) -> Option<String> {
        let saved = Saved {
            code: self.code.clone(),
            room: self.room.save()?,
            game: self.game.as_ref().map(|game| Cow::Borrowed(&game.record)),
            bots: self.game.iter().flat_map(LocalGame::bots).chain(&self.kept_bots).collect(),
            last_log: self.last_log.as_ref().map(Log::shortened),
        };
        serde_json::to_string(&saved).ok()
    }
}

impl LocalRoom {
    fn enter(hello: &str, saved: Option<String>) -> anyhow::Result<Self> {
        let mut local = match parse_message(hello)? {
            Hello::Create { mode: Mode::Online, .. } | Hello::Join { .. } => bail!(NO_FRIENDS),
            Hello::Create { mode, name, room } => {
                let (room, token) = Room::new(config(), mode, &room, &name)?;
                Self::new(room, secret(), token)
            }
            Hello::Resume { code, token } => {
                let local = Self::restore(&saved.unwrap_or_default()).context(ROOM_IS_GONE)?;
                ensure!(local.code == code && *local.token == token, ROOM_IS_GONE);
                local
            }
        };
        let outbox = local.outbox.clone();
        let outbox = Box::new(move |message| outbox.send(message).is_ok());
        local.room.connect(&local.code, &local.token, outbox)?;
        Ok(local)
    }

    fn new(room: Room, code: String, token: Arc<str>) -> Self {
        let (outbox, messages) = mpsc::channel();
        let kept_bots = Vec::new();
        Self { room, code, token, game: None, kept_bots, last_log: None, outbox, messages }
    }

    fn restore(text: &str) -> anyhow::Result<Self> {
        let saved: Saved<'_, Bot> = serde_json::from_str(text)?;
        let (room, token) = Room::restore(config(), saved.room)?;
        let mut local = Self::new(room, saved.code, token);
        local.last_log = saved.last_log;
        match &local.room.game {
            Some(game) => {
                let record = saved.game.context("its moves are missing")?.into_owned();
                local.game = Some(LocalGame::new(game, record, saved.bots)?);
            }
            None => local.kept_bots = saved.bots,
        }
        local.report();
        Ok(local)
    }

    fn apply(&mut self, message: &str) -> anyhow::Result<()> {
        let mut response = self.room.receive(&self.token, parse_message(message)?)?;
        while let Response::Search(search) = response {
            response = search()(&mut self.room)?;
        }
        if let Response::Reply(reply) = response {
            self.send(reply);
        }
        self.follow_room()
    }

    /// Drops a game that the room has given up, and starts one that it has begun.
    fn follow_room(&mut self) -> anyhow::Result<()> {
        let in_room = self.room.game.as_ref().filter(|_| !self.room.is_closed);
        let number = in_room.map(|game| game.number);
        if let Some(game) = self.game.take_if(|game| Some(game.number) != number) {
            self.kept_bots = game.into_kept_bots();
        }
        if let (None, Some(game)) = (&self.game, in_room) {
            let kept = mem::take(&mut self.kept_bots);
            self.game = Some(LocalGame::new(game, GameRecord::with_random_seed(), kept)?);
        }
        Ok(())
    }

    fn play(&mut self, step: impl FnOnce(&mut LocalGame, &mut Room) -> anyhow::Result<()>) {
        let Some(game) = self.game.as_mut().filter(|_| self.room.is_playing()) else { return };
        match step(game, &mut self.room) {
            Ok(()) => self.report(),
            Err(error) => self.room.fail_game(&format!("The game has broken off: {error}")),
        }
    }

    /// Tells the room what has happened in its game.
    fn report(&mut self) {
        let Some(game) = &mut self.game else { return };
        let id = format!("{}-{}", self.code, game.number);
        let (log, questions) = game.take_news();
        if !log.is_empty() || !questions.is_empty() {
            self.room.update_game(&log, questions, |text| {
                self.last_log.insert(Log { id, text: text.to_owned() }).id.clone()
            });
        }
    }

    fn send(&self, message: impl ToString) {
        // The receiver is a field too, so it is still there.
        let _ = self.outbox.send(message.to_string());
    }
}

impl Log {
    fn shortened(&self) -> Self {
        let is_saved = |line: &&str| self.text.len() <= MAX_SAVED_LOG || !line.starts_with("heat ");
        Self {
            id: self.id.clone(),
            text: self.text.split_inclusive('\n').filter(is_saved).collect(),
        }
    }
}

fn config() -> Arc<RoomConfig> {
    let info = |bot: &BuiltIn| OpponentInfo { name: bot.to_string(), level: Some(bot.level()) };
    let opponents = BuiltIn::VARIANTS.iter().map(info).collect();
    Arc::new(RoomConfig { opponents, idle: Duration::MAX })
}
