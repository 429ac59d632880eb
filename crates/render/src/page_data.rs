//! A game as the replay page's script reads it. The script's types are in `page/types.js`.

use std::collections::BTreeMap;

use arena_games::Seat;
use serde::Serialize;

use crate::game_info::GameInfo;
use crate::picture::{Row, TextStyle};

#[derive(Serialize)]
pub struct PageData {
    pub(crate) info: &'static GameInfo,
    pub(crate) title: String,
    pub(crate) players: Vec<String>,
    pub(crate) summary: Option<String>,
    /// By the key of each `JumpTarget`.
    pub(crate) jump_positions: BTreeMap<char, Vec<usize>>,
    pub(crate) chart: ProgressChart,
    pub(crate) has_heat: bool,
    pub(crate) table: Option<AnalysisTable>,
    pub(crate) frames: Vec<Frame>,
    /// Read only by this game's own script.
    pub(crate) detail: serde_json::Value,
}

/// One position.
#[derive(Serialize)]
pub(crate) struct Frame {
    pub lines: Vec<Line>,
    /// How good the move was.
    pub rating: Option<String>,
    /// Each seat's value on the chart.
    pub progress: Vec<f64>,
    /// What `progress` would be with no luck.
    pub expected: Option<Vec<f64>>,
    pub detail: serde_json::Value,
}

/// A line of the move history, as spans of text with a CSS class each.
#[derive(Serialize)]
pub(crate) struct Line {
    spans: Vec<(String, &'static str)>,
    /// Who sees it: 0 is the view of everything, 1 is `p1`, and so on.
    viewers: Vec<usize>,
}

#[derive(Serialize)]
pub(crate) struct ProgressChart {
    pub label: &'static str,
    pub max: f64,
}

/// A game's analysis. `rows` and `worst` have an item for each seat.
#[derive(Serialize)]
pub(crate) struct AnalysisTable {
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
    pub worst: Vec<Vec<(usize, String)>>,
    pub explanation: String,
}

/// Describes the `entries` for every viewer. Viewers who get the same text share a line.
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
