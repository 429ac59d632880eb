//! Battleship as a viewer sees it.

mod analysis;
mod data;
mod habits;
mod heat_cache;
mod json;
mod page_data;
mod panel;
mod recording;
mod scene;
mod sheet;
mod story;
mod text;

use arena_games::battleship::{Effort, LogEntry, NAME, ShotResult};

use crate::page::PageData;
use crate::replay_view::{
    GameInfo, HeatView, Landmark, ReplayView, Scene, Scope, ScreenSize, ViewOptions,
};

pub use analysis::Analysis;
pub use data::{cell_numbers, heat_data, scaled_opinion, sight_data};
pub use habits::Habits;
pub use heat_cache::HeatCache;
pub use recording::Recording;

const GENRE: GameInfo = GameInfo {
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

impl ReplayView for Recording {
    fn players(&self) -> &[String] {
        &self.header.common.players
    }

    fn moves(&self) -> usize {
        self.shots.len()
    }

    fn summary(&self) -> Option<String> {
        self.end.summary(self.players())
    }

    fn genre(&self) -> &'static GameInfo {
        &GENRE
    }

    fn landmarks(&self, key: char) -> Option<Vec<usize>> {
        if key == 'w' {
            let analysis = Analysis::of(self)?;
            let mut worst: Vec<usize> = analysis.worst_shots().map(|shot| shot.at).collect();
            worst.sort_unstable();
            return Some(worst);
        }
        let is_landmark = |entry: &LogEntry| match entry {
            LogEntry::Shot(shot) if key == 'x' => shot.outcome.is_hit(),
            LogEntry::Shot(shot) if key == 's' => matches!(shot.outcome, ShotResult::Sunk(..)),
            LogEntry::Fault(..) => key == 'f',
            _ => false,
        };
        Some((0..=self.moves()).filter(|&at| self.entries_of(at).iter().any(is_landmark)).collect())
    }

    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
        scene::draw(&self.position(at), view, screen)
    }

    fn study(&self, scope: Scope) -> bool {
        let bulk = self.bulk_effort();
        let Scope::Scene(at, view) = scope else {
            return self.all_states().any(|board_state| self.work_out(board_state, bulk));
        };
        let position = self.position(at);
        let shown: Vec<_> = match view.heat {
            HeatView::Off => Vec::new(),
            HeatView::True => {
                position.state().seats().map(|seat| position.board_state(seat)).collect()
            }
            HeatView::Compared => {
                self.thinking(at, view.seat).map(|turn| turn.aimed_at).into_iter().collect()
            }
        };
        let told_of =
            self.shots[..at].iter().rev().take(scene::MOST_TOLD).map(|shot| shot.aimed_at);
        let efforts = [bulk, Effort::Thorough];
        let wanted = efforts
            .iter()
            .flat_map(|&effort| shown.iter().map(move |&board_state| (board_state, effort)));
        wanted
            .chain(told_of.map(|board_state| (board_state, bulk)))
            .any(|(board_state, effort)| self.work_out(board_state, effort))
    }

    fn text(&self, at: usize, view: ViewOptions) -> String {
        text::draw(&self.position(at), view)
    }

    fn json(&self, at: usize, view: ViewOptions) -> String {
        json::draw(&self.position(at), view)
    }

    fn page_data(&self) -> PageData {
        page_data::of(self)
    }
}
