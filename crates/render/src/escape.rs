//! Escape as a viewer sees it.

mod board;
mod data;
mod recording;
mod scene;

use arena_games::escape::{Entry, NAME};

use crate::page::Footage;
use crate::reel::{Genre, Landmark, Reel, Room, Scene, View};

pub use recording::Recording;

const GENRE: Genre = Genre {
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

impl Reel for Recording {
    fn players(&self) -> &[String] {
        &self.header.billing.players
    }

    fn moves(&self) -> usize {
        self.steps.len() - 1
    }

    fn summary(&self) -> Option<String> {
        self.steps.last()?.race.summary(&self.header.billing)
    }

    fn genre(&self) -> &'static Genre {
        &GENRE
    }

    fn landmarks(&self, key: char) -> Option<Vec<usize>> {
        let is_landmark = |&at: &usize| match key {
            'x' => self.deed(at).is_some_and(|deed| deed.met.is_some()),
            's' => self.deed(at).is_some_and(|deed| deed.has_escaped),
            _ => self.steps[at].entries.iter().any(|entry| matches!(entry, Entry::Fault(..))),
        };
        Some((0..=self.moves()).filter(is_landmark).collect())
    }

    fn scene(&self, at: usize, view: View, room: Room) -> Scene {
        scene::draw(self, at, view, room)
    }

    fn text(&self, at: usize, view: View) -> String {
        self.scene(at, view, Room { width: 400, height: 400 }).into_text(at, self.moves())
    }

    fn json(&self, at: usize, view: View) -> String {
        data::position(self, at, view).to_string() + "\n"
    }

    fn footage(&self) -> Footage {
        data::footage(self)
    }
}
