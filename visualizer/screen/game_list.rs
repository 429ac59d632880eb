//! The log's games with their results, to pick one from.

use arena_games::GameSummary;
use arena_render::{Row, TextStyle, clipped};
use arena_text::counted;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;

use super::draw::{paint, screen_size};
use crate::log_index::Contents;

const KEYS: &str = "Enter watch  0-9 go to  o another winner  f next fault  Esc back";

pub struct GameList {
    /// From 0.
    pub cursor: usize,
    top: usize,
    /// How many rows were shown last.
    page: usize,
    /// The number that is being typed.
    typed: usize,
}

impl GameList {
    pub fn at(cursor: usize) -> Self {
        Self { cursor, top: 0, page: 1, typed: 0 }
    }

    pub fn press(&mut self, key: KeyCode, games: &[GameSummary]) {
        let cursor = self.cursor;
        let typed = std::mem::take(&mut self.typed);
        let next = |is_wanted: &dyn Fn(&GameSummary) -> bool| {
            let mut others = (cursor + 1..games.len()).chain(0..cursor);
            others.find(|&index| is_wanted(&games[index])).unwrap_or(cursor)
        };
        let wanted = match key {
            KeyCode::Down => cursor + 1,
            KeyCode::Up => cursor.saturating_sub(1),
            KeyCode::PageDown | KeyCode::Char(' ') => cursor + self.page,
            KeyCode::PageUp => cursor.saturating_sub(self.page),
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            KeyCode::Char('f') => next(&|game| game.faults > 0),
            KeyCode::Char('o') => next(&|game| game.winner() != games[cursor].winner()),
            KeyCode::Char(digit @ '0'..='9') => {
                self.typed = typed.saturating_mul(10).saturating_add(digit as usize - '0' as usize);
                self.typed.saturating_sub(1)
            }
            _ => cursor,
        };
        self.cursor = wanted.min(games.len().saturating_sub(1));
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, contents: &Contents) {
        let size = screen_size(frame);
        self.page = size.height.saturating_sub(3).max(1);
        self.top = self.top.min(self.cursor).max((self.cursor + 1).saturating_sub(self.page));
        let shown = || contents.games.iter().enumerate().skip(self.top).take(self.page);
        let players = |game: &GameSummary| clipped(&game.players.join(" – "), size.width * 2 / 5);
        let widest = shown().map(|(_, game)| Row::plain(players(game)).width()).max();
        let digits = contents.games.len().to_string().len();
        let row = |(index, game): (usize, &GameSummary)| {
            let pointer = if index == self.cursor { '>' } else { ' ' };
            let style = if index == self.cursor { TextStyle::Strong } else { TextStyle::Plain };
            let faults =
                if game.faults > 0 { counted(game.faults, "fault") } else { String::new() };
            Row::new(format!("{pointer} {:digits$}  {}", index + 1, players(game)), style)
                .padded(digits + widest.unwrap_or(0) + 4)
                .then(format!("{:5} moves  ", game.moves), TextStyle::Faint)
                .then(game.result_text() + "  ", style)
                .then(faults, TextStyle::Alarm)
        };
        let more = if contents.outcome.is_none() { " so far" } else { "" };
        let mut rows =
            vec![Row::strong(counted(contents.games.len(), "game") + more), Row::default()];
        rows.extend(shown().map(row).chain(std::iter::repeat(Row::default())).take(self.page));
        rows.push(Row::faint(KEYS));
        paint(frame, rows);
    }
}
