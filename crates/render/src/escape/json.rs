//! A position for `--json`, whose keys may only be added to, and a game's data for the page.

use arena_games::Seat;
use arena_games::escape::{Piece, Point, Terrain};
use serde_json::{Value, json};

use super::recording::Recording;
use crate::heat_view::HeatView;
use crate::page_data::{Frame, PageData, lines};
use crate::replay_view::{ReplayView, ViewOptions, base_page_data};

/// In rows or columns.
const MAX_PAGE_SIDE: usize = 150;

pub fn position(recording: &Recording, at: usize, view: ViewOptions) -> Value {
    let (step, map) = (&recording.steps[at], &recording.header.map);
    let players = Seat::all(2).zip(recording.players()).zip(step.state.scores());
    let mut data = json!({
        "at": at,
        "moves": recording.moves(),
        "shape": map.shape.to_string(),
        "size": pair(map.size),
        "blocks": cells(recording, Terrain::Block),
        "exits": cells(recording, Terrain::Exit),
        "players": Vec::from_iter(players.map(|((seat, name), score)| json!({"seat": seat.name(), "name": name, "score": score}))),
        "pieces": pieces(recording, at, |_| true),
        "path": Vec::from_iter(step.path.iter().copied().map(pair)),
        "result": step.state.result().map(|(winner, reason)| json!({"winner": winner.map(Seat::name), "reason": reason})),
    });
    if view.heat != HeatView::Off {
        data["heat"] = heat(recording);
    }
    data
}

pub fn page_data(recording: &Recording) -> PageData {
    let frame = |at: usize| {
        let (step, window) =
            (&recording.steps[at], recording.window(at, None, MAX_PAGE_SIDE, MAX_PAGE_SIDE));
        Frame {
            lines: lines(0, &step.entries, |entry, _| recording.describe(at, entry)),
            rating: None,
            progress: step.state.scores().map(f64::from).into(),
            expected: None,
            detail: json!({
                "arrivals": pieces(recording, at, |piece| at == 0 || step.path.last() == Some(&piece.at)),
                "path": Vec::from_iter(step.path.iter().copied().map(pair)),
                "mover": recording.outcome(at).map(|outcome| outcome.piece.seat.name()),
                "corners": [pair(window.first), pair(window.last)],
            }),
        }
    };
    let mut page_data =
        base_page_data(recording, recording.title(), (0..=recording.moves()).map(frame).collect());
    page_data.chart.max = recording.header.map.goal.unwrap_or(1).into();
    page_data.has_heat = !recording.heat().is_empty();
    page_data.detail = json!({
        "shape": recording.header.map.shape.to_string(),
        "is_cropped": recording.window(0, None, MAX_PAGE_SIDE, MAX_PAGE_SIDE) != recording.bounds,
        "blocks": cells(recording, Terrain::Block),
        "exits": cells(recording, Terrain::Exit),
        "heat": heat(recording),
    });
    page_data
}

fn pair(Point { x, y }: Point) -> [i32; 2] {
    [x, y]
}

fn cells(recording: &Recording, wanted: Terrain) -> Vec<[i32; 2]> {
    let terrain = recording.header.map.terrain.iter();
    terrain.filter(|(_, terrain)| **terrain == wanted).map(|(&at, _)| pair(at)).collect()
}

fn pieces(recording: &Recording, at: usize, is_wanted: impl Fn(&&Piece) -> bool) -> Vec<Value> {
    let piece = |&piece: &Piece| json!({"seat": piece.seat.name(), "kind": recording.kind_name(piece), "cell": pair(piece.at), "value": piece.value});
    recording.steps[at].state.pieces().iter().filter(is_wanted).map(piece).collect()
}

/// The row, the column and the steps, for each cell that has a path to an exit.
fn heat(recording: &Recording) -> Value {
    let mut cells = Vec::from_iter(recording.heat().iter().map(|(at, steps)| (at.x, at.y, steps)));
    cells.sort_unstable();
    json!(cells)
}
