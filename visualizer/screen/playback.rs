//! The replay's position and speed, and the keys that change them.

use std::time::{Duration, Instant};

use arena_games::Seat;
use arena_render::{HeatView, ViewOptions};
use ratatui::crossterm::event::KeyCode;

use super::current_game::CurrentGame;

/// In moves a second.
const SPEEDS: [u32; 9] = [1, 2, 3, 5, 10, 20, 50, 100, 200];
/// An index into `SPEEDS`. A game starts at the slowest from here that ends in `TARGET_SECONDS`.
const MIN_START_SPEED: usize = 3;
const TARGET_SECONDS: usize = 60;

/// The moves that Page Up and Page Down go.
const PAGE_STEP: usize = 10;

pub struct Playback {
    pub game: CurrentGame,
    pub view: ViewOptions,
    pub is_paused: bool,
    /// The rows that are scrolled off the top.
    pub scroll: usize,
    pub scrolls_to_move: bool,
    /// Why the last key did nothing.
    pub notice: Option<String>,
    /// The key of a jump that waits for the whole game's heat.
    jump: Option<char>,
    /// The position that is wanted. It may not have been read yet.
    wanted: usize,
    /// An index into `SPEEDS`. With `None`, the length of the game decides.
    speed: Option<usize>,
    last_step: Instant,
}

impl Playback {
    /// Plays from the start, or is paused `at` a position.
    pub fn new(game: CurrentGame, at: Option<usize>, view: ViewOptions) -> Self {
        Self {
            game,
            view,
            is_paused: at.is_some(),
            scroll: 0,
            scrolls_to_move: true,
            notice: None,
            jump: None,
            wanted: at.unwrap_or(0),
            speed: None,
            last_step: Instant::now(),
        }
    }

    /// The position that is shown.
    pub fn at(&self) -> usize {
        self.wanted.min(self.moves())
    }

    pub fn moves(&self) -> usize {
        self.game.replay.moves()
    }

    pub fn is_at_end(&self) -> bool {
        self.at() == self.moves()
    }

    pub fn moves_a_second(&self) -> u32 {
        SPEEDS[self.speed()]
    }

    fn speed(&self) -> usize {
        let is_enough = |&speed: &usize| SPEEDS[speed] as usize * TARGET_SECONDS >= self.moves();
        self.speed
            .or_else(|| (MIN_START_SPEED..SPEEDS.len()).find(is_enough))
            .unwrap_or(SPEEDS.len() - 1)
    }

    pub fn needs_all_heat(&self) -> bool {
        self.view.analysis || self.jump.is_some()
    }

    /// `None` while no step will come by itself.
    pub fn time_to_next_step(&self) -> Option<Duration> {
        let due = self.last_step + Duration::from_secs(1) / self.moves_a_second();
        (!self.is_paused && !self.is_at_end()).then(|| due - Instant::now())
    }

    /// Takes in new moves and heat, and steps forward if that is due and `may_step`.
    pub fn update(&mut self, may_step: bool) {
        self.game.reload_if_grown();
        if let Some(key) = self.jump.take() {
            self.jump_by(key);
        }
        if may_step && self.time_to_next_step() == Some(Duration::ZERO) {
            (self.wanted, self.scrolls_to_move, self.last_step) =
                (self.wanted + 1, true, Instant::now());
        }
    }

    /// Switches to the start of another game of the log.
    pub fn open(&mut self, index: usize) {
        (self.notice, self.jump) = (None, None);
        match self.game.other(index) {
            Ok(game) => (self.game, self.wanted, self.scroll) = (game, 0, 0),
            Err(problem) => self.notice = Some(problem),
        }
        self.view.seat =
            self.view.seat.filter(|seat| seat.index() < self.game.replay.players().len());
    }

    pub fn press(&mut self, key: KeyCode) {
        (self.notice, self.jump) = (None, None);
        let (at, index) = (self.at(), self.game.index);
        let has_secrets = self.game.replay.game_info().has_secrets;
        match key {
            KeyCode::Char(' ' | 'p') if self.is_at_end() && !self.game.is_live() => {
                (self.wanted, self.is_paused) = (0, false);
            }
            KeyCode::Char(' ' | 'p') => (self.wanted, self.is_paused) = (at, !self.is_paused),
            KeyCode::Right | KeyCode::Char('.') => self.stop_at(at + 1),
            KeyCode::Left | KeyCode::Char(',') => self.stop_at(at.saturating_sub(1)),
            KeyCode::PageDown => self.stop_at(at + PAGE_STEP),
            KeyCode::PageUp => self.stop_at(at.saturating_sub(PAGE_STEP)),
            KeyCode::Home => self.stop_at(0),
            KeyCode::End => {
                (self.wanted, self.is_paused, self.scrolls_to_move) = (self.moves(), false, true)
            }
            KeyCode::Char('+' | '=') => self.speed = Some((self.speed() + 1).min(SPEEDS.len() - 1)),
            KeyCode::Char('-') => self.speed = Some(self.speed().saturating_sub(1)),
            KeyCode::Char('h') => self.toggle(HeatView::True),
            KeyCode::Char('H') if has_secrets => self.toggle(HeatView::Before),
            KeyCode::Char('b') if has_secrets => self.toggle(HeatView::Compared),
            KeyCode::Char('a') if has_secrets => self.view.analysis = !self.view.analysis,
            KeyCode::Char('v') if has_secrets => {
                let next = self.view.seat.map_or(0, |seat| seat.index() + 1);
                self.view.seat = Seat::all(self.game.replay.players().len()).nth(next);
            }
            KeyCode::Char('n') => self.open(index + 1),
            KeyCode::Char('N') if index == 0 => self.notice = Some("this is the first game".into()),
            KeyCode::Char('N') => self.open(index - 1),
            KeyCode::Down => self.scroll += 1,
            KeyCode::Up => self.scroll = self.scroll.saturating_sub(1),
            KeyCode::Char(letter) => self.jump_by(letter),
            _ => {}
        }
    }

    fn toggle(&mut self, heat: HeatView) {
        self.view.heat = if self.view.heat == heat { HeatView::Off } else { heat };
    }

    /// Goes to the next jump target with this key, or in upper case to the previous one.
    fn jump_by(&mut self, key: char) {
        let (replay, at) = (&self.game.replay, self.at());
        let mut jump_targets = replay.game_info().jump_targets.iter();
        let Some(target) = jump_targets.find(|target| target.key == key.to_ascii_lowercase())
        else {
            return;
        };
        let Some(positions) = replay.jump_positions(target.key) else {
            (self.jump, self.notice) = (Some(key), Some(format!("looking for a {}…", target.name)));
            return;
        };
        let (found, side) = match key.is_ascii_lowercase() {
            true => (positions.into_iter().find(|&position| position > at), "after"),
            false => (positions.into_iter().rfind(|&position| position < at), "before"),
        };
        self.notice = found.is_none().then(|| format!("no {} {side} this", target.name));
        self.view.heat = found.and(target.heat).unwrap_or(self.view.heat);
        self.stop_at(found.unwrap_or(at));
    }

    fn stop_at(&mut self, at: usize) {
        (self.wanted, self.is_paused, self.scrolls_to_move) = (at.min(self.moves()), true, true);
    }
}
