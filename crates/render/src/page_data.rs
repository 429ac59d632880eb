//! A game as the replay page's script reads it. The script's types are in `page/types.js`.

use std::collections::BTreeMap;

use arena_games::seat::Seat;
use serde::Serialize;

use crate::game_info::GameInfo;
use crate::picture::{Row, TextStyle};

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
