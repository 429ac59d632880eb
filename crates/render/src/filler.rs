//! The `ReplayView` of Filler.

mod json;
mod recording;
mod scene;

use arena_games::filler::{LogEntry, NAME};

use crate::game_info::{GameInfo, JumpTarget};
use crate::page_data::PageData;
use crate::replay_view::{ReplayView, Scene, ScreenSize, ViewOptions};

pub use recording::Recording;

const GAME_INFO: GameInfo = GameInfo {
    name: NAME,
    move_word: "move",
    heat: "where the side to move does best to press its opponent",
    has_secrets: false,
    jump_targets: &[
        JumpTarget { key: 's', name: "side to go out", heat: None },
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
        self.end.summary(&self.header.common)
    }

    fn game_info(&self) -> &'static GameInfo {
        &GAME_INFO
    }

    fn jump_positions(&self, key: char) -> Option<Vec<usize>> {
        let is_target = |entry: &LogEntry| {
            matches!((key, entry), ('s', LogEntry::Out(_)) | ('f', LogEntry::Fault(..)))
        };
        Some((0..=self.moves()).filter(|&at| self.entries_of(at).iter().any(is_target)).collect())
    }

    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
        scene::draw(self, at, view, screen)
    }

    fn text(&self, at: usize, view: ViewOptions) -> String {
        scene::text(self, at, view)
    }

    fn json(&self, at: usize, view: ViewOptions) -> String {
        json::position(self, at, view).to_string() + "\n"
    }

    fn page_data(&self) -> PageData {
        self.page_data_within(u64::MAX).0
    }

    fn page_data_within(&self, steps: u64) -> (PageData, u64) {
        json::page_data(self, steps)
    }
}
