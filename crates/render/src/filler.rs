//! Filler as a viewer sees it.

mod data;
mod recording;
mod scene;

use arena_games::filler::{LogEntry, NAME};

use crate::page::PageData;
use crate::replay_view::{GameInfo, Landmark, ReplayView, Scene, ScreenSize, ViewOptions};

pub use recording::Recording;

const GENRE: GameInfo = GameInfo {
    name: NAME,
    move_word: "move",
    heat: "where the side to move does best to press its opponent",
    has_secrets: false,
    landmarks: &[
        Landmark { key: 's', name: "side to go out" },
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
        self.end.summary(&self.header.common)
    }

    fn genre(&self) -> &'static GameInfo {
        &GENRE
    }

    fn landmarks(&self, key: char) -> Option<Vec<usize>> {
        let is_landmark = |entry: &LogEntry| {
            matches!((key, entry), ('s', LogEntry::Out(_)) | ('f', LogEntry::Fault(..)))
        };
        Some((0..=self.moves()).filter(|&at| self.entries_of(at).iter().any(is_landmark)).collect())
    }

    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
        scene::draw(self, at, view, screen)
    }

    fn text(&self, at: usize, view: ViewOptions) -> String {
        scene::text(self, at, view)
    }

    fn json(&self, at: usize, view: ViewOptions) -> String {
        data::position(self, at, view).to_string() + "\n"
    }

    fn page_data(&self) -> PageData {
        data::page_data(self)
    }
}
