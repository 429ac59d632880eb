//! A built-in player that can be saved. It learns only from the lines that it is sent, so those
//! are what is saved.

use std::collections::VecDeque;
use std::{io, mem};

use anyhow::Context;
use arena_players::LocalPlayer;
use arena_players::battleship::{BuiltIn, local_player};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// The most bytes of past games that are saved for a bot: about 50 classic games.
const MAX_HISTORY: usize = 100_000;

#[derive(Deserialize, Serialize)]
pub struct Bot {
    /// Its place among the opponents on offer.
    pub index: usize,
    /// Its lines in each of its latest games, the oldest first.
    past_games: VecDeque<String>,
    #[serde(skip)]
    this_game: String,
    /// Lines that need no answer. It reads them when it is next asked.
    #[serde(skip)]
    unread: String,
    /// `None` until it is first asked, so that a restored room shows without waiting for it.
    #[serde(skip)]
    player: Option<LocalPlayer>,
}

impl Bot {
    pub fn new(index: usize) -> Self {
        let (this_game, unread) = Default::default();
        Self { index, past_games: VecDeque::new(), this_game, unread, player: None }
    }

    /// Its reply to `lines`, which end in a question.
    pub fn ask(&mut self, lines: &str) -> anyhow::Result<String> {
        let unread = mem::take(&mut self.unread);
        let mut player = match self.player.take() {
            Some(player) => inform(player, &unread)?,
            None => self.start()?,
        };
        let mut reply = Vec::new();
        player.serve(lines.as_bytes(), &mut reply)?;
        self.player = Some(player);
        self.this_game.extend(without_fire(lines));
        Ok(String::from_utf8(reply)?)
    }

    /// Takes `lines` that have no question, or one whose answer is known.
    pub fn tell(&mut self, lines: &str) {
        self.unread.extend(without_fire(lines));
        self.this_game.extend(without_fire(lines));
    }

    pub fn end_game(&mut self) {
        self.past_games.push_back(mem::take(&mut self.this_game));
        while self.past_games.iter().map(String::len).sum::<usize>() > MAX_HISTORY {
            self.past_games.pop_front();
        }
    }

    /// A player that has read all of its lines so far.
    fn start(&self) -> anyhow::Result<LocalPlayer> {
        let kind = BuiltIn::VARIANTS.get(self.index).context("There is no such player.")?;
        let mut games = self.past_games.iter().chain([&self.this_game]);
        games.try_fold(local_player(kind.player()), |player, lines| inform(player, lines))
    }
}

/// Lets `player` read `lines`, and drops its answers.
fn inform(mut player: LocalPlayer, lines: &str) -> anyhow::Result<LocalPlayer> {
    player.serve(lines.as_bytes(), io::sink())?;
    Ok(player)
}

/// Aiming takes most of a bot's time, and teaches it nothing for the next game.
fn without_fire(lines: &str) -> impl Iterator<Item = &str> {
    lines.split_inclusive('\n').filter(|line| !line.starts_with("fire "))
}
