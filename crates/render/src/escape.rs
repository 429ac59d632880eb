//! The `ReplayView` of Escape.

mod board;
mod json;
mod recording;
mod scene;

use arena_games::escape::{LogEntry, NAME};

use crate::game_info::{GameInfo, JumpTarget};
use crate::page_data::PageData;
use crate::replay_view::{ReplayView, Scene, ScreenSize, ViewOptions};

pub use recording::Recording;

const GAME_INFO: GameInfo = GameInfo {
    name: NAME,
    move_word: "move",
    heat: "the steps from each cell to the nearest exit",
    has_secrets: false,
    jump_targets: &[
        JumpTarget { key: 'x', name: "capture", heat: None },
        JumpTarget { key: 's', name: "escape", heat: None },
        JumpTarget { key: 'f', name: "fault", heat: None },
    ],
};

impl ReplayView for Recording {
    fn players(&self) -> &[String] {
        &self.header.common.players
    }

    fn moves(&self) -> usize {
        self.steps.len() - 1
    }

    fn summary(&self) -> Option<String> {
        self.steps.last()?.state.summary(&self.header.common)
    }

    fn game_info(&self) -> &'static GameInfo {
        &GAME_INFO
    }

    fn jump_positions(&self, key: char) -> Option<Vec<usize>> {
        let is_target = |&at: &usize| match key {
            'x' => self.outcome(at).is_some_and(|outcome| outcome.enemy.is_some()),
            's' => self.outcome(at).is_some_and(|outcome| outcome.has_escaped),
            _ => self.steps[at].entries.iter().any(|entry| matches!(entry, LogEntry::Fault(..))),
        };
        Some((0..=self.moves()).filter(is_target).collect())
    }

    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
        scene::draw(self, at, view, screen)
    }

    fn text(&self, at: usize, view: ViewOptions) -> String {
        self.scene(at, view, ScreenSize { width: 400, height: 400 }).into_text(at, self.moves())
    }

    fn json(&self, at: usize, view: ViewOptions) -> String {
        json::position(self, at, view).to_string() + "\n"
    }

    fn page_data(&self) -> PageData {
        json::page_data(self)
    }
}
