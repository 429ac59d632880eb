//! The seam between a game and its viewers. The terminal and the page know no game by name.

use std::num::NonZeroUsize;
use std::thread;

use arena_games::seat::Seat;
use serde::{Serialize, Serializer};

use crate::game_info::GameInfo;
use crate::page_data::{Frame, PageData, ProgressChart};
use crate::picture::{Picture, Row, TextStyle};

/// A logged game, as far as it made sense. Position `at` is the one after that many moves.
pub trait ReplayView: Send + Sync {
    /// The names, from `p1` up.
    fn players(&self) -> &[String];

    /// How many moves it has.
    fn moves(&self) -> usize;

    /// Who won and why, if that is decided.
    fn summary(&self) -> Option<String>;

    /// What is peculiar to its game.
    fn game_info(&self) -> &'static GameInfo;

    /// The positions, in order, that a `JumpTarget`'s key leads to. `None` until they are studied.
    fn jump_positions(&self, key: char) -> Option<Vec<usize>>;

    /// A position in the finest look that fits `screen`. It never waits for a study.
    fn scene(&self, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene;

    /// Does one piece of the slow work in `scope`, and says whether there was any left.
    fn compute_next_heat(&self, _scope: HeatScope) -> bool {
        false
    }

    /// A position as plain text.
    fn text(&self, at: usize, view: ViewOptions) -> String;

    /// A position as JSON.
    fn json(&self, at: usize, view: ViewOptions) -> String;

    /// Every position, for a page. It has only what has been studied.
    fn page_data(&self) -> PageData;
}

/// The part that every game fills in alike: no heat, analysis or detail yet.
pub(crate) fn base_page_data(replay: &dyn ReplayView, title: Row, frames: Vec<Frame>) -> PageData {
    let keys = replay.game_info().jump_targets.iter().map(|target| target.key);
    PageData {
        game_info: replay.game_info(),
        title: title.to_string(),
        players: replay.players().to_vec(),
        summary: replay.summary(),
        jump_positions: keys
            .map(|key| (key, replay.jump_positions(key).unwrap_or_default()))
            .collect(),
        chart: ProgressChart { label: "Score", max: 1.0 },
        has_heat: false,
        table: None,
        frames,
        detail: serde_json::Value::Null,
    }
}

/// Does all the slow work on a game, on every core.
pub fn compute_all_heat(replay: &dyn ReplayView) {
    thread::scope(|scope| {
        let work = || while replay.compute_next_heat(HeatScope::WholeGame) {};
        for _ in 1..thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            // With fewer threads it only takes longer.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}

/// What is shown of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ViewOptions {
    /// Only what this seat knows, or with none everything.
    #[serde(serialize_with = "seat_index")]
    pub seat: Option<Seat>,
    /// Which heat.
    pub heat: HeatView,
    /// The analysis of the whole game, in place of its story.
    pub analysis: bool,
}

fn seat_index<S: Serializer>(seat: &Option<Seat>, serializer: S) -> Result<S::Ok, S::Error> {
    seat.map(Seat::index).serialize(serializer)
}
/// Which heat is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HeatView {
    /// None.
    #[default]
    Off,
    /// The true one, on every board.
    True,
    /// What a bot thought as it moved, beside the true one.
    Compared,
}

/// What slow work is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeatScope {
    /// To draw one position.
    Position(usize, ViewOptions),
    /// For the analysis, and the page.
    WholeGame,
}

/// The cells of a terminal that the boards and the story have between them.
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
    /// They may be higher than the room.
    pub boards: Picture,
    /// The row of the boards that has the last move.
    pub focus: Option<usize>,
    /// How to read the boards.
    pub legend: Row,
    /// The last move with all that came with it, or the analysis.
    pub latest: Vec<Row>,
    /// The moves before, the newest first, to fill what room is left.
    pub earlier: Vec<Vec<Row>>,
    /// Who won and why, once that is decided.
    pub summary: Option<String>,
}

impl Scene {
    /// With only the story, of which `describe` gives the lines for each position.
    pub(crate) fn with_history<I: Iterator<Item = Row>>(
        at: usize,
        screen: ScreenSize,
        describe: impl Fn(usize) -> I,
    ) -> Self {
        const MAX_HISTORY: usize = 12;
        let describe_move =
            |at| describe(at).flat_map(|row| row.wrapped(screen.width, 2)).collect();
        let mut history = (0..=at).rev().take(MAX_HISTORY).map(describe_move);
        Self {
            latest: history.next().unwrap_or_default(),
            earlier: history.collect(),
            ..Self::default()
        }
    }

    /// As plain text, for position `at` of a game with so many `moves`.
    pub(crate) fn into_text(self, at: usize, moves: usize) -> String {
        let mut rows = vec![self.title, self.legend, Row::default()];
        rows.extend(self.boards.0);
        rows.extend([Row::default(), Row::new(format!("Move {at} of {moves}"), TextStyle::Plain)]);
        rows.extend(self.latest);
        rows.extend(self.summary.map(|summary| Row::new(summary, TextStyle::Strong)));
        Picture(rows).to_string()
    }
}

/// Of `pictures` from the finest down, each with the rows that it wants left over, the first that
/// fits `screen`, or else the one that sticks out least.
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
