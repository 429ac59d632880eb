//! The interface between a game and its viewers, the terminal and the page.

use std::num::NonZeroUsize;
use std::thread;

use arena_games::Seat;
use arena_text::FileError;
use serde::{Serialize, Serializer};

use crate::game_info::GameInfo;
use crate::heat_view::HeatView;
use crate::page_data::{Frame, PageData, ProgressChart};
use crate::picture::{Picture, Row};

/// A logged game, up to its first error. Position `at` is the one after that many moves.
pub trait ReplayView: Send + Sync {
    /// The names, from `p1` up.
    fn players(&self) -> &[String];

    fn moves(&self) -> usize;

    /// Who won and why, if that is decided.
    fn summary(&self) -> Option<String>;

    fn summary_at(&self, at: usize) -> Option<String> {
        if at == self.moves() { self.summary() } else { None }
    }

    fn game_info(&self) -> &'static GameInfo;

    /// The positions, in order, of the `JumpTarget` with this key. `None` while they need more heat.
    fn jump_positions(&self, key: char) -> Option<Vec<usize>>;

    /// A position in the most detailed format that fits `screen`. It never waits for heat.
    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene;

    /// Computes one heat map that `scope` lacks, and says whether there was one.
    fn compute_next_heat(&self, _scope: HeatScope) -> bool {
        false
    }

    fn text(&self, at: usize, view: ViewOptions) -> String;

    fn json(&self, at: usize, view: ViewOptions) -> String;

    /// Every position, with only the heat that has been computed so far.
    fn page_data(&self) -> PageData;

    /// Every position, with heat if all of it takes at most these `steps`, and the steps that were
    /// spent. Both results are the same on any machine.
    fn page_data_within(&self, _steps: u64) -> (PageData, u64) {
        (self.page_data(), 0)
    }
}

/// A game as far as its log could be read, and the error that cut it short, if any.
pub type Loaded<T = Box<dyn ReplayView>> = Result<(T, Option<FileError>), FileError>;

/// The part that every game fills in alike: no heat, analysis or detail yet.
pub(crate) fn base_page_data(replay: &dyn ReplayView, title: Row, frames: Vec<Frame>) -> PageData {
    let keys = replay.game_info().jump_targets.iter().map(|target| target.key);
    let jumps = keys.map(|key| (key, replay.jump_positions(key).unwrap_or_default()));
    PageData {
        info: replay.game_info(),
        title: title.to_string(),
        players: replay.players().to_vec(),
        summary: replay.summary(),
        jump_positions: jumps.collect(),
        chart: ProgressChart { label: "Score", max: 1.0 },
        has_heat: false,
        table: None,
        frames,
        detail: serde_json::Value::Null,
    }
}

/// Computes a whole game's heat, on every core.
pub fn compute_all_heat(replay: &dyn ReplayView) {
    on_every_core(|| while replay.compute_next_heat(HeatScope::WholeGame) {});
}

pub fn on_every_core(work: impl Fn() + Copy + Send) {
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            // With fewer threads it only takes longer.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ViewOptions {
    /// Show only what this seat knows. `None` shows everything.
    #[serde(serialize_with = "seat_index")]
    pub seat: Option<Seat>,
    pub heat: HeatView,
    /// Show the analysis of the whole game in place of the move history.
    pub analysis: bool,
}

fn seat_index<S: Serializer>(seat: &Option<Seat>, serializer: S) -> Result<S::Ok, S::Error> {
    seat.map(Seat::index).serialize(serializer)
}

/// What heat is needed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeatScope {
    /// To draw one position.
    Position(usize, ViewOptions),
    /// For the analysis, and the page.
    WholeGame,
}

/// The terminal cells that are available for the boards and the move history.
#[derive(Clone, Copy, Debug)]
pub struct ScreenSize {
    pub width: usize,
    pub height: usize,
}

/// A position, drawn.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The game, its map and its rules.
    pub title: Row,
    /// May be taller than the screen.
    pub boards: Picture,
    /// The row of the boards that has the last move.
    pub focus: Option<usize>,
    pub legend: Row,
    /// The last move with all that came with it, or the analysis.
    pub latest: Vec<Row>,
    /// The moves before, the newest first, to fill what room is left.
    pub earlier: Vec<Vec<Row>>,
    /// Who won and why, once that is decided.
    pub summary: Option<String>,
}

impl Scene {
    /// Adds the last `count` moves up to `at`. `describe` gives the rows of one.
    pub(crate) fn with_history(
        self,
        at: usize,
        count: usize,
        describe: impl Fn(usize) -> Vec<Row>,
    ) -> Self {
        let mut history = (0..=at).rev().take(count).map(describe);
        Self { latest: history.next().unwrap_or_default(), earlier: history.collect(), ..self }
    }

    pub(crate) fn into_text(self, at: usize, moves: usize) -> String {
        let mut rows = vec![self.title, self.legend, Row::default()];
        rows.extend(self.boards.0);
        rows.extend([Row::default(), Row::plain(format!("Move {at} of {moves}"))]);
        rows.extend(self.latest);
        rows.extend(self.summary.map(Row::strong));
        Picture(rows).to_string()
    }
}

/// The first of `pictures` that fits `screen`, or else the one that overflows least. They come most
/// detailed first, each with the number of rows that it must leave free.
pub fn best_fit<T>(
    screen: ScreenSize,
    pictures: impl IntoIterator<Item = (Picture, usize, T)>,
) -> Option<(Picture, T)> {
    let mut best = None;
    for (picture, spare_rows, tag) in pictures {
        let too_wide = picture.width().saturating_sub(screen.width);
        let excess = (too_wide, (picture.0.len() + spare_rows).saturating_sub(screen.height));
        if excess == (0, 0) {
            return Some((picture, tag));
        }
        if best.as_ref().is_none_or(|(least, _)| excess < *least) {
            best = Some((excess, (picture, tag)));
        }
    }
    best.map(|(_, best)| best)
}
