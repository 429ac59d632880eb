//! Draws one seat's panel: its name, its board and the state of its fleet.

use arena_games::Seat;
use arena_games::battleship::{CellSet, CellValues, Elimination, ShipId};
use arena_text::counted;

use super::board_data::scaled_bot_heat;
use super::board_grid::{BoardGrid, GridFormat, STAR};
use super::chance::percentage;
use super::recording::{Position, Recording, Turn};
use crate::picture::{Picture, Row, TextStyle, clipped};
use crate::replay_view::ViewOptions;

/// A fleet of more ships than this is summed up in one line.
const MAX_LISTED_SHIPS: usize = 12;

/// A panel's least width for cell widths 1 to 3, so that a tiny board has room for its text.
/// Four, three and two such panels fit in 80 columns.
const MIN_WIDTHS: [usize; 3] = [16, 22, 37];

/// What `view` shows of the board of `seat`, without its heat.
pub fn visible_grid(position: &Position<'_>, seat: Seat, view: ViewOptions) -> BoardGrid {
    let recording = position.recording;
    let board = recording.board(position.shown_state(seat, view.heat));
    let marked = position.last_shot().filter(|shot| shot.target == seat).map(|shot| shot.cell);
    let is_owner = view.seat.is_none_or(|viewer| viewer == seat);
    let grid = BoardGrid::new(&recording.header.map, board.as_ref(), is_owner);
    BoardGrid { marked: CellSet::from_iter(marked), ..grid }
}

pub fn panel(
    position: &Position<'_>,
    seat: Seat,
    grid: &BoardGrid,
    format: GridFormat,
    lists_fleet: bool,
) -> Picture {
    let width = width(grid, format);
    let mut rows = vec![panel_title(position, seat, width)];
    rows.extend(grid.rows(format));
    if position.state().board(seat).is_some() {
        rows.extend(fleet(position.recording, grid, format, lists_fleet, width));
    }
    Picture(rows)
}

/// The board that a `turn` was fired at, with the bot's heat and with the `true_heat`.
pub fn comparison(
    recording: &Recording,
    turn: &Turn<'_>,
    true_heat: Option<&CellValues>,
    format: GridFormat,
) -> [Picture; 2] {
    let board = recording.board(turn.aimed_at);
    let (name, shot) = (&recording.header.common.players[turn.shooter], turn.shots.start + 1);
    let when = if format.cell_width >= 3 {
        format!(" before shot {shot}")
    } else {
        format!(", shot {shot}")
    };
    let picture = |title: &str, style, heat: Option<CellValues>| {
        let seen = BoardGrid::new(&recording.header.map, board.as_ref(), false);
        let grid = BoardGrid { marked: turn.cells, heat, ..seen };
        let title = clipped(title, width(&grid, format).saturating_sub(when.len()));
        let mut rows = vec![Row::new(title + &when, style)];
        rows.extend(grid.rows(format));
        let star = if format.is_ascii { '*' } else { STAR };
        let likeliest = grid.likeliest().first().zip(grid.heat.as_ref());
        let likeliest =
            likeliest.map(|(cell, heat)| format!("  {star} {cell} {}", percentage(heat[cell])));
        rows.push(Row::plain(likeliest.unwrap_or_default()));
        Picture(rows)
    };
    [
        picture(
            &format!("{name}'s heat"),
            TextStyle::Seat(turn.shooter),
            bot_heat(recording, turn),
        ),
        picture("True heat", TextStyle::Strong, true_heat.cloned()),
    ]
}

/// The heat that the bot sent in a `turn`, on the true heat's scale.
pub fn bot_heat(recording: &Recording, turn: &Turn<'_>) -> Option<CellValues> {
    let (map, bot_heat) = (&recording.header.map, turn.bot_heat?);
    Some(scaled_bot_heat(map, &recording.observation(turn.aimed_at), bot_heat))
}

fn width(grid: &BoardGrid, format: GridFormat) -> usize {
    (2 + grid.size.columns() * format.cell_width).max(MIN_WIDTHS[format.cell_width - 1])
}

fn panel_title(position: &Position<'_>, seat: Seat, width: usize) -> Row {
    let state = position.state();
    let status = match state.elimination(seat) {
        Some(Elimination::Sunk) => " sunk",
        Some(Elimination::Forfeit(_)) if width < MIN_WIDTHS[1] => " out",
        Some(Elimination::Forfeit(_)) => " forfeited",
        None if state.result().is_some() => " won",
        None => "",
    };
    let shots = format!(" {}", counted(state.fired(seat), "shot"));
    let shots = if width < MIN_WIDTHS[2] - 5 { "" } else { &shots };
    let name = format!("{seat} {}", position.name(seat));
    Row::new(clipped(&name, width - status.len() - shots.len()), TextStyle::Seat(seat))
        .then(shots, TextStyle::Faint)
        .then(status, TextStyle::Strong)
}

fn fleet(
    recording: &Recording,
    grid: &BoardGrid,
    format: GridFormat,
    is_listed: bool,
    width: usize,
) -> Vec<Row> {
    let (fleet, afloat) = (&recording.header.map.fleet, grid.observation.afloat());
    let unhit = |ship: ShipId| match grid.hulls.iter().find(|(known, _)| *known == ship) {
        Some((_, cells)) => (*cells & *grid.observation.open()).len(),
        None if afloat.contains(&ship) => fleet[ship].shape.length(),
        None => 0,
    };
    let whole = if format.is_ascii { "S" } else { "■" };
    let bar = |ship: ShipId| {
        whole.repeat(unhit(ship)) + &"x".repeat(fleet[ship].shape.length() - unhit(ship))
    };
    let style = |ship: ShipId| if unhit(ship) == 0 { TextStyle::Faint } else { TextStyle::Plain };
    if !is_listed || fleet.ships().len() > MAX_LISTED_SHIPS {
        let bars = fleet
            .ids()
            .fold(Row::plain(" "), |row, ship| row.then(format!(" {}", bar(ship)), style(ship)));
        let total = fleet.ships().len();
        let ships = if width < MIN_WIDTHS[1] { total.to_string() } else { counted(total, "ship") };
        let count = Row::plain(format!("  {} of {ships} afloat", afloat.len()));
        return vec![if bars.width() <= width && !format.is_ascii { bars } else { count }];
    }
    let longest_name = fleet.ships().iter().map(|ship| ship.name.len()).max().unwrap_or(0);
    let name_width = longest_name.min(width / 2);
    let line = |ship: ShipId| {
        let name = format!("  {:<name_width$} ", clipped(&fleet[ship].name, name_width));
        let status = match (unhit(ship), fleet[ship].shape.length()) {
            (0, _) => "sunk".to_owned(),
            (unhit, length) if name.len() + length > width => format!("{unhit} of {length}"),
            _ => bar(ship),
        };
        let (row, shape) = (Row::new(name + &status, style(ship)), &fleet[ship].shape);
        let shaped = row.clone().then(format!("  {shape}"), TextStyle::Faint);
        if shape.is_straight() || shaped.width() > width { row } else { shaped }
    };
    fleet.ids().map(line).collect()
}
