//! Filler as a viewer sees it.

mod data;
mod recording;
mod scene;

use arena_games::filler::{Entry, NAME};

use crate::page::Footage;
use crate::reel::{Genre, Landmark, Reel, Room, Scene, View};

pub use recording::Recording;

const GENRE: Genre = Genre {
    name: NAME,
    move_word: "move",
    heat: "where the side to move does best to press its opponent",
    has_secrets: false,
    landmarks: &[
        Landmark { key: 's', name: "side to go out" },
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
        self.end.summary(&self.header.billing)
    }

    fn genre(&self) -> &'static Genre {
        &GENRE
    }

    fn landmarks(&self, key: char) -> Option<Vec<usize>> {
        let is_landmark =
            |entry: &Entry| matches!((key, entry), ('s', Entry::Out(_)) | ('f', Entry::Fault(..)));
        Some((0..=self.moves()).filter(|&at| self.entries_of(at).iter().any(is_landmark)).collect())
    }

    fn scene(&self, at: usize, view: View, room: Room) -> Scene {
        scene::draw(self, at, view, room)
    }

    fn text(&self, at: usize, view: View) -> String {
        scene::text(self, at, view)
    }

    fn json(&self, at: usize, view: View) -> String {
        data::position(self, at, view).to_string() + "\n"
    }

    fn footage(&self) -> Footage {
        data::footage(self)
    }
}
