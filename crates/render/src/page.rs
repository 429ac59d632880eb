//! A replay as one HTML file. All is worked out here, and the page's scripts only draw it.

use std::collections::BTreeMap;

use arena_games::seat::Seat;
use serde::{Serialize, Serializer};

use crate::picture::{Row, TextStyle};
use crate::replay_view::{self, GameInfo, ReplayView, ViewOptions, compute_all_heat};

/// The colours and the type that every page of ours has.
pub const THEME: &str = include_str!("page/theme.css");
/// The script that draws a Battleship board, for any page.
pub const BOARD_SCRIPT: &str =
    concat!(include_str!("page/dom.js"), include_str!("page/board_svg.js"));
/// The styles that go with [`BOARD_SCRIPT`].
pub const BOARD_STYLE: &str = include_str!("page/board_svg.css");

const SCRIPTS: [&str; 6] = [
    BOARD_SCRIPT,
    include_str!("page/battleship.js"),
    include_str!("page/escape.js"),
    include_str!("page/filler.js"),
    include_str!("page/chart.js"),
    include_str!("page/replay.js"),
];

/// One game, ready to be drawn.
#[derive(Serialize)]
pub struct PageData {
    pub(crate) game_info: &'static GameInfo,
    pub(crate) title: String,
    pub(crate) players: Vec<String>,
    pub(crate) summary: Option<String>,
    /// The positions for each key.
    pub(crate) jump_positions: BTreeMap<char, Vec<usize>>,
    pub(crate) chart: ProgressChart,
    pub(crate) has_heat: bool,
    pub(crate) table: Option<AnalysisTable>,
    pub(crate) frames: Vec<Frame>,
    /// For the script of its game.
    pub(crate) detail: serde_json::Value,
}

impl PageData {
    /// With no heat, analysis or detail yet.
    pub(crate) fn new(replay: &dyn ReplayView, title: Row, frames: Vec<Frame>) -> Self {
        let keys = replay.game_info().jump_targets.iter().map(|target| target.key);
        Self {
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
}

/// One position.
#[derive(Serialize)]
pub(crate) struct Frame {
    pub lines: Vec<Line>,
    /// What is to be said of the move.
    pub rating: Option<String>,
    /// For each seat, on the chart.
    pub progress: Vec<f64>,
    /// What that would be with no luck.
    pub expected: Option<Vec<f64>>,
    pub detail: serde_json::Value,
}

/// A line of the story, as pieces of text with a class each.
#[derive(Serialize)]
pub(crate) struct Line {
    spans: Vec<(String, &'static str)>,
    /// Who sees it: 0 is the view of everything, and 1 is that of `p1`.
    viewers: Vec<usize>,
}

#[derive(Serialize)]
pub(crate) struct ProgressChart {
    pub label: &'static str,
    pub max: f64,
}

/// A game's analysis, with a row and some moves for each seat.
#[derive(Serialize)]
pub(crate) struct AnalysisTable {
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
    pub worst: Vec<Vec<(usize, String)>>,
    pub explanation: String,
}

/// What a page holds, and how it opens.
#[derive(Default, Serialize)]
pub struct Page {
    /// Each with its number in the stream.
    pub games: Vec<(usize, PageData)>,
    /// The position, unless it is the first.
    pub at: Option<usize>,
    /// The view.
    pub view: ViewOptions,
    /// What is missing or wrong, if anything is.
    pub caveat: Option<String>,
}

impl Page {
    /// The first game of a `log`, with heat and analysis unless it has over `max_moves_with_heat` moves.
    pub fn of_log(log: &str, max_moves_with_heat: usize) -> Option<Self> {
        let replay = replay_view::of_log(log)?;
        if replay.moves() <= max_moves_with_heat {
            compute_all_heat(&*replay);
        }
        let page_data = replay.page_data();
        let advice = "For heat and analysis, open the game's log in the visualizer.";
        let caveat = (!page_data.has_heat).then(|| advice.to_owned());
        Some(Self { games: vec![(1, page_data)], caveat, ..Self::default() })
    }

    /// The whole file.
    pub fn html(&self) -> String {
        // No `<` is left, so no text in it can end its element.
        let data =
            serde_json::to_string(self).expect("every key is a string").replace('<', "\\u003c");
        format!(
            include_str!("page/replay.html"),
            style = [THEME, BOARD_STYLE, include_str!("page/replay.css")].concat(),
            script = as_one_script(&SCRIPTS),
            data = data,
        )
    }
}

/// Joins modules that import only from each other, as a page that is one file cannot load any.
pub fn as_one_script(modules: &[&str]) -> String {
    let mut lines = modules.iter().flat_map(|module| module.lines());
    let mut script = String::new();
    while let Some(line) = lines.next() {
        if !line.starts_with("import ") {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        } else if !line.ends_with(';') {
            lines.find(|line| line.ends_with(';'));
        }
    }
    script
}

/// What each viewer is told of the `entries`.
pub(crate) fn lines<E>(
    seats: usize,
    entries: &[E],
    describe: impl Fn(&E, Option<Seat>) -> Option<Row>,
) -> Vec<Line> {
    let mut lines = Vec::new();
    for entry in entries {
        let mut versions: Vec<Line> = Vec::new();
        for (viewer, seat) in std::iter::once(None).chain(Seat::all(seats).map(Some)).enumerate() {
            let Some(Row(spans)) = describe(entry, seat) else { continue };
            let spans: Vec<_> =
                spans.into_iter().map(|span| (span.text, class(span.style))).collect();
            match versions.iter_mut().find(|version| version.spans == spans) {
                Some(version) => version.viewers.push(viewer),
                None => versions.push(Line { spans, viewers: vec![viewer] }),
            }
        }
        lines.extend(versions);
    }
    lines
}

fn class(style: TextStyle) -> &'static str {
    match style {
        TextStyle::Seat(seat) => seat.name(),
        TextStyle::Strong => "strong",
        TextStyle::Note => "note",
        TextStyle::Alarm => "alarm",
        _ => "",
    }
}

pub(crate) fn seat_index<S: Serializer>(
    seat: &Option<Seat>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    seat.map(Seat::index).serialize(serializer)
}
