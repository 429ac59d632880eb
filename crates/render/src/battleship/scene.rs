//! Lays a position out for a terminal of any size.

use std::sync::Arc;

use arena_games::Seat;
use arena_games::battleship::LogEntry;

use super::analysis::{Analysis, RatedShot};
use super::board_grid::{GridFormat, STAR};
use super::describe::{describe, title};
use super::heat_cache::{BoardState, TrueHeat};
use super::panel::{comparison, panel, visible_grid};
use super::recording::{Position, Recording, Turn};
use crate::heat_view::HeatView;
use crate::picture::{Picture, Row, TextStyle};
use crate::replay_view::{Scene, ScreenSize, ViewOptions, best_fit};

/// In shots.
pub const MAX_HISTORY: usize = 12;

/// Most detailed first: the cell width, whether the fleet is listed, and the rows to leave free.
const FORMATS: [(usize, bool, usize); 4] =
    [(3, true, 7), (3, false, 2), (2, false, 2), (1, false, 2)];

pub fn draw(position: &Position<'_>, view: ViewOptions, screen: ScreenSize) -> Scene {
    let (recording, at) = (position.recording, position.at);
    let mut scene = match recording.bot_heat_turn(at, view.seat) {
        Some(turn) if view.heat == HeatView::Compared => compared(recording, &turn, screen),
        _ => boards(position, view, screen),
    };
    scene.title = title(&recording.header, view.seat);
    scene.summary = position.summary();
    if !view.analysis {
        let describe = |at| describe_move(recording, at, view.seat, screen.width);
        return scene.with_history(at, MAX_HISTORY, describe);
    }
    let waiting = || vec![Row::faint("Working out the chance of every shot…")];
    scene.latest = Analysis::of(recording).map_or_else(waiting, |analysis| {
        let explanation = Row::faint(analysis.explanation());
        [analysis.summary(), explanation.wrapped(screen.width, 0)].concat()
    });
    scene
}

fn boards(position: &Position<'_>, view: ViewOptions, screen: ScreenSize) -> Scene {
    let seats: Vec<Seat> = position.state().seats().collect();
    let mut grids: Vec<_> = seats.iter().map(|&seat| visible_grid(position, seat, view)).collect();
    let mut sources = Vec::new();
    if matches!(view.heat, HeatView::True | HeatView::Before) {
        for (&seat, grid) in seats.iter().zip(&mut grids) {
            let state = position.shown_state(seat, view.heat);
            grid.heat = recent_heat(position.recording, state).map(|heat| heat.cells.clone());
            sources.push(position.recording.heat_cache.best(state).map(|heat| heat.source()));
        }
    }
    let (boards, (format, per_row)) = arrange(screen, seats.len(), |format, lists_fleet| {
        let grids = seats.iter().zip(&grids);
        grids.map(|(&seat, grid)| panel(position, seat, grid, format, lists_fleet)).collect()
    });
    let band = (boards.0.len() + 1) / seats.len().div_ceil(per_row);
    let focus =
        position.last_shot().map(|shot| shot.target.index() / per_row * band + 2 + shot.cell.row());
    // Not computed yet, then sampled, then exact.
    let least_certain = sources.into_iter().max_by_key(|source| (source.is_none(), *source));
    let legend = match view.heat {
        HeatView::Off => marks(),
        HeatView::Before if position.at > 0 => {
            heat_legend(&format!("before shot {}", position.at), format, least_certain.flatten())
        }
        HeatView::True | HeatView::Before => heat_legend("heat", format, least_certain.flatten()),
        HeatView::Compared => Row::faint("No bot in this view has sent a `heat` line yet."),
    };
    Scene { boards, focus, legend, ..Scene::default() }
}

fn compared(recording: &Recording, turn: &Turn<'_>, screen: ScreenSize) -> Scene {
    let true_heat = recording.heat_cache.best(turn.aimed_at);
    let cells = true_heat.as_ref().map(|true_heat| &true_heat.cells);
    let (boards, (format, _)) =
        arrange(screen, 2, |format, _| comparison(recording, turn, cells, format).into());
    let legend = heat_legend("heat", format, true_heat.map(|true_heat| true_heat.source()))
        .then("  < fired", TextStyle::Faint);
    let focus = turn.cells.first().map(|cell| 2 + cell.row());
    Scene { boards, focus, legend, ..Scene::default() }
}

/// Tiles `count` panels in the best format that fits. Returns that format and the panels per row.
fn arrange(
    screen: ScreenSize,
    count: usize,
    panels: impl Fn(GridFormat, bool) -> Vec<Picture>,
) -> (Picture, (GridFormat, usize)) {
    let candidates = FORMATS.into_iter().flat_map(|(cell_width, lists_fleet, spare_rows)| {
        let format = GridFormat { cell_width, is_ascii: false };
        let panels = panels(format, lists_fleet);
        [count, 2, 1]
            .map(|per_row| (Picture::tiled(&panels, per_row), spare_rows, (format, per_row)))
    });
    best_fit(screen, candidates).unwrap_or((Picture::default(), (GridFormat::PLAIN, 1)))
}

/// Until a board's heat is ready, this gives that of up to two shots before, to avoid flicker.
fn recent_heat(
    recording: &Recording,
    BoardState { seat, taken }: BoardState,
) -> Option<Arc<TrueHeat>> {
    (taken.saturating_sub(2)..=taken)
        .rev()
        .find_map(|taken| recording.heat_cache.best(BoardState { seat, taken }))
}

fn marks() -> Row {
    let marks = [
        ("◄━►", TextStyle::Ship(0), "ship"),
        (" o ", TextStyle::Miss, "miss"),
        (" x ", TextStyle::Hit, "hit"),
        (" * ", TextStyle::Sunk, "sunk"),
    ];
    marks.into_iter().fold(Row::default(), |row, (text, style, meaning)| {
        row.then(text, style).then(format!(" {meaning}  "), TextStyle::Faint)
    })
}

fn heat_legend(label: &str, format: GridFormat, source: Option<&str>) -> Row {
    let (shades, unit) =
        if format.cell_width >= 3 { ("     ", "% chance") } else { (" ·:+#", "chance") };
    let start = Row::faint(format!("{label}: {unit} of a ship, low "));
    let scale = shades
        .chars()
        .zip(0..)
        .fold(start, |row, (shade, step)| row.then(shade, TextStyle::Heat(f64::from(step) / 4.0)));
    let source = source.unwrap_or("working…");
    scale.then(format!(" high  {STAR} likeliest  ▪ ship  {source}"), TextStyle::Faint)
}

/// Shot number `at` with its chance and its notes, and whatever else came with it.
fn describe_move(recording: &Recording, at: usize, viewer: Option<Seat>, width: usize) -> Vec<Row> {
    const INDENT: usize = 5;
    let entries = recording.entries_of(at);
    let (shots, others): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| matches!(entry, LogEntry::Shot(_)));
    let mut rows = Vec::new();
    if let Some(line) = shots.first().and_then(|shot| describe(recording, shot, viewer)) {
        let rating = RatedShot::of(recording, at).map(|rated| format!("  {}", rated.rating()));
        let numbered = Row::faint(format!("{at:>4} ")).joined(line);
        rows.push(numbered.then(rating.unwrap_or_default(), TextStyle::Faint));
    }
    let others =
        others.into_iter().filter_map(|entry| Some((entry, describe(recording, entry, viewer)?)));
    for (index, entry) in others.enumerate() {
        match (entry, rows.last_mut()) {
            ((LogEntry::Note(_, text), _), Some(shot))
                if index == 0 && shot.width() + text.len() + 4 <= width =>
            {
                *shot = shot.clone().then(format!("  # {text}"), TextStyle::Note);
            }
            ((_, line), _) => rows.push(Row::default().padded(INDENT).joined(line)),
        }
    }
    rows.into_iter().flat_map(|row| row.wrapped(width, INDENT)).collect()
}
