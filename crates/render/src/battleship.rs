//! The `ReplayView` of Battleship.

mod analysis;
mod board_data;
mod board_grid;
mod board_history;
mod cell_frequencies;
mod chance;
mod describe;
mod heat_budget;
mod heat_cache;
mod json;
mod page_data;
mod panel;
mod recording;
mod scene;
mod text;

use arena_games::battleship::{Effort, LogEntry, NAME, ShotResult};

use crate::game_info::{GameInfo, JumpTarget};
use crate::heat_view::HeatView;
use crate::page_data::PageData;
use crate::replay_view::{HeatScope, ReplayView, Scene, ScreenSize, ViewOptions};

pub use analysis::Analysis;
pub use board_data::{board_view_data, cell_numbers, heat_data, scaled_bot_heat};
pub use cell_frequencies::{CellFrequencies, MAX_BOTS};
pub use heat_cache::HeatCache;
pub use recording::Recording;

const GAME_INFO: GameInfo = GameInfo {
    name: NAME,
    move_word: "shot",
    heat: "each cell's chance of holding a ship",
    has_secrets: true,
    jump_targets: &[
        JumpTarget { key: 'x', name: "hit", heat: None },
        JumpTarget { key: 's', name: "sinking", heat: None },
        JumpTarget { key: 'f', name: "fault", heat: None },
        JumpTarget { key: 'w', name: "poor shot", heat: Some(HeatView::Before) },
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

    fn game_info(&self) -> &'static GameInfo {
        &GAME_INFO
    }

    fn jump_positions(&self, key: char) -> Option<Vec<usize>> {
        if key == 'w' {
            let analysis = Analysis::of(self)?;
            let mut worst: Vec<usize> = analysis.worst_shots().map(|shot| shot.at).collect();
            worst.sort_unstable();
            return Some(worst);
        }
        let is_target = |entry: &LogEntry| match entry {
            LogEntry::Shot(shot) if key == 'x' => shot.outcome.is_hit(),
            LogEntry::Shot(shot) if key == 's' => matches!(shot.outcome, ShotResult::Sunk(..)),
            LogEntry::Fault(..) => key == 'f',
            _ => false,
        };
        Some((0..=self.moves()).filter(|&at| self.entries_of(at).iter().any(is_target)).collect())
    }

    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
        scene::draw(&self.position(at), view, screen)
    }

    fn compute_next_heat(&self, scope: HeatScope) -> bool {
        let bulk = self.bulk_effort();
        let HeatScope::Position(at, view) = scope else {
            return self.all_states().any(|state| self.compute_heat(state, bulk));
        };
        let position = self.position(at);
        let shown: Vec<_> = match view.heat {
            HeatView::Off => Vec::new(),
            HeatView::True | HeatView::Before => {
                position.state().seats().map(|seat| position.shown_state(seat, view.heat)).collect()
            }
            HeatView::Compared => {
                self.bot_heat_turn(at, view.seat).map(|turn| turn.aimed_at).into_iter().collect()
            }
        };
        let in_history =
            self.shots[..at].iter().rev().take(scene::MAX_HISTORY).map(|shot| shot.aimed_at);
        let efforts = [bulk, Effort::Thorough];
        let wanted =
            efforts.iter().flat_map(|&effort| shown.iter().map(move |&state| (state, effort)));
        wanted
            .chain(in_history.map(|state| (state, bulk)))
            .any(|(state, effort)| self.compute_heat(state, effort))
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

    fn page_data_within(&self, steps: u64) -> (PageData, u64) {
        let spent = heat_budget::compute_within(self, steps);
        (self.page_data(), spent)
    }
}
