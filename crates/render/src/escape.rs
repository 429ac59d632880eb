//! Escape as a viewer sees it.

mod board;
mod data;
mod recording;
mod scene;

use arena_games::escape::{LogEntry, NAME};

use crate::page::PageData;
use crate::replay_view::{GameInfo, Landmark, ReplayView, Scene, ScreenSize, ViewOptions};

pub use recording::Recording;

const GENRE: GameInfo = GameInfo {
    name: NAME,
    move_word: "move",
    heat: "the steps from each cell to the nearest exit",
    has_secrets: false,
    landmarks: &[
        Landmark { key: 'x', name: "capture" },
        Landmark { key: 's', name: "escape" },
        Landmark { key: 'f', name: "fault" },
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

    fn genre(&self) -> &'static GameInfo {
        &GENRE
    }

    fn landmarks(&self, key: char) -> Option<Vec<usize>> {
        let is_landmark = |&at: &usize| match key {
            'x' => self.deed(at).is_some_and(|deed| deed.met.is_some()),
            's' => self.deed(at).is_some_and(|deed| deed.has_escaped),
            _ => self.steps[at].entries.iter().any(|entry| matches!(entry, LogEntry::Fault(..))),
        };
        Some((0..=self.moves()).filter(is_landmark).collect())
    }

    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
        scene::draw(self, at, view, screen)
    }

    fn text(&self, at: usize, view: ViewOptions) -> String {
        self.scene(at, view, ScreenSize { width: 400, height: 400 }).into_text(at, self.moves())
    }

    fn json(&self, at: usize, view: ViewOptions) -> String {
        data::position(self, at, view).to_string() + "\n"
    }

    fn page_data(&self) -> PageData {
        data::page_data(self)
    }
}
