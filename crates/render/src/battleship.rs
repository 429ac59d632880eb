//! Battleship as a viewer sees it.

mod analysis;
mod data;
mod footage;
mod habits;
mod json;
mod memo;
mod panel;
mod recording;
mod scene;
mod sheet;
mod story;
mod text;

use arena_games::battleship::{Effort, Entry, NAME, Report};

use crate::page::Footage;
use crate::reel::{Genre, HeatView, Landmark, Reel, Room, Scene, Scope, View};

pub use analysis::Analysis;
pub use data::{cell_numbers, heat_data, scaled_opinion, sight_data};
pub use habits::Habits;
pub use memo::Memo;
pub use recording::Recording;

const GENRE: Genre = Genre {
    name: NAME,
    move_word: "shot",
    heat: "each cell's chance of holding a ship",
    has_secrets: true,
    landmarks: &[
        Landmark { key: 'x', name: "hit" },
        Landmark { key: 's', name: "sinking" },
        Landmark { key: 'f', name: "fault" },
        Landmark { key: 'w', name: "poor shot" },
    ],
};

impl Reel for Recording {
    fn players(&self) -> &[String] {
        &self.header.billing.players
    }

    fn moves(&self) -> usize {
        self.shots.len()
    }

    fn summary(&self) -> Option<String> {
        self.end.summary(self.players())
    }

    fn genre(&self) -> &'static Genre {
        &GENRE
    }

    fn landmarks(&self, key: char) -> Option<Vec<usize>> {
        if key == 'w' {
            let analysis = Analysis::of(self)?;
            let mut worst: Vec<usize> = analysis.worst_shots().map(|shot| shot.at).collect();
            worst.sort_unstable();
            return Some(worst);
        }
        let is_landmark = |entry: &Entry| match entry {
            Entry::Shot(shot) if key == 'x' => shot.outcome.is_hit(),
            Entry::Shot(shot) if key == 's' => matches!(shot.outcome, Report::Sunk(..)),
            Entry::Fault(..) => key == 'f',
            _ => false,
        };
        Some((0..=self.moves()).filter(|&at| self.entries_of(at).iter().any(is_landmark)).collect())
    }

    fn scene(&self, at: usize, view: View, room: Room) -> Scene {
        scene::draw(&self.position(at), view, room)
    }

    fn study(&self, scope: Scope) -> bool {
        let bulk = self.bulk_effort();
        let Scope::Scene(at, view) = scope else {
            return self.all_states().any(|state| self.work_out(state, bulk));
        };
        let position = self.position(at);
        let shown: Vec<_> = match view.heat {
            HeatView::Off => Vec::new(),
            HeatView::True => position.battle().seats().map(|seat| position.state(seat)).collect(),
            HeatView::Compared => {
                self.thinking(at, view.seat).map(|turn| turn.aimed_at).into_iter().collect()
            }
        };
        let told_of =
            self.shots[..at].iter().rev().take(scene::MOST_TOLD).map(|shot| shot.aimed_at);
        let efforts = [bulk, Effort::Thorough];
        let wanted =
            efforts.iter().flat_map(|&effort| shown.iter().map(move |&state| (state, effort)));
        wanted
            .chain(told_of.map(|state| (state, bulk)))
            .any(|(state, effort)| self.work_out(state, effort))
    }

    fn text(&self, at: usize, view: View) -> String {
        text::draw(&self.position(at), view)
    }

    fn json(&self, at: usize, view: View) -> String {
        json::draw(&self.position(at), view)
    }

    fn footage(&self) -> Footage {
        footage::of(self)
    }
}
