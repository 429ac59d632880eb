//! One seat's side of a position: its name, its board and the state of its fleet.

use arena_games::battleship::{CellSet, CellValues, Elimination, ShipId};
use arena_games::seat::Seat;
use arena_games::text::counted;

use super::analysis::percentage;
use super::data::scaled_opinion;
use super::recording::{Position, Recording, Turn};
use super::sheet::{BoardGrid, Look, STAR};
use crate::picture::{Picture, Row, TextStyle, clipped};

/// A fleet of more ships than this is summed up in one line.
const MOST_LISTED: usize = 12;

/// The least width of a panel for each width of a cell, so that a tiny board has room for its
/// words. Four, three and two of them fit in 80 columns.
const NARROWEST: [usize; 3] = [16, 22, 37];

/// What `viewer` sees of the board of `seat`. With no viewer, that is everything.
pub fn sheet(position: &Position<'_>, seat: Seat, viewer: Option<Seat>) -> BoardGrid {
    let (map, board) = (&position.recording.header.map, position.state().board(seat));
    let marked = position.last_shot().filter(|shot| shot.target == seat).map(|shot| shot.cell);
    BoardGrid {
        marked: CellSet::from_iter(marked),
        ..BoardGrid::new(map, board, viewer.is_none_or(|viewer| viewer == seat))
    }
}

pub fn panel(
    position: &Position<'_>,
    seat: Seat,
    sheet: &BoardGrid,
    look: Look,
    lists_fleet: bool,
) -> Picture {
    let width = width(sheet, look);
    let mut rows = vec![title(position, seat, width)];
    rows.extend(sheet.rows(look));
    if position.state().board(seat).is_some() {
        rows.extend(fleet(position.recording, sheet, look, lists_fleet, width));
    }
    Picture(rows)
}

/// The board that a `turn` was fired at, with the bot's heat and with the `truth`.
pub fn comparison(
    recording: &Recording,
    turn: &Turn<'_>,
    truth: Option<&CellValues>,
    look: Look,
) -> [Picture; 2] {
    let board = recording.board(turn.aimed_at);
    let picture = |title: String, tone, heat: Option<CellValues>| {
        let sheet = BoardGrid {
            marked: turn.cells,
            heat,
            ..BoardGrid::new(&recording.header.map, board.as_ref(), false)
        };
        let mut rows = vec![Row::new(title, tone).clipped(width(&sheet, look))];
        rows.extend(sheet.rows(look));
        let star = if look.is_ascii { '*' } else { STAR };
        let likeliest = sheet.likeliest().first().zip(sheet.heat.as_ref());
        let likeliest =
            likeliest.map(|(cell, heat)| format!("  {star} {cell} {}", percentage(heat[cell])));
        rows.push(Row::new(likeliest.unwrap_or_default(), TextStyle::Plain));
        Picture(rows)
    };
    let (name, shot) = (&recording.header.common.players[turn.shooter], turn.shots.start + 1);
    [
        picture(format!("{name}'s heat"), TextStyle::Seat(turn.shooter), opinion(recording, turn)),
        picture(format!("True heat before shot {shot}"), TextStyle::Strong, truth.cloned()),
    ]
}

/// What the bot thought in a `turn`, on the true heat's scale.
pub fn opinion(recording: &Recording, turn: &Turn<'_>) -> Option<CellValues> {
    Some(scaled_opinion(&recording.header.map, &recording.told(turn.aimed_at), turn.opinion?))
}

fn width(sheet: &BoardGrid, look: Look) -> usize {
    (2 + sheet.size.columns() * look.cell_width).max(NARROWEST[look.cell_width - 1])
}

fn title(position: &Position<'_>, seat: Seat, width: usize) -> Row {
    let state = position.state();
    let status = match state.exit(seat) {
        Some(Elimination::Sunk) => " sunk",
        Some(Elimination::Forfeit(_)) if width < NARROWEST[1] => " out",
        Some(Elimination::Forfeit(_)) => " forfeited",
        None if state.verdict().is_some() => " won",
        None => "",
    };
    let shots = format!(" {}", counted(state.fired(seat) as usize, "shot"));
    let shots = if width < NARROWEST[2] - 5 { "" } else { &shots };
    let name = format!("{seat} {}", position.name(seat));
    Row::new(clipped(&name, width - status.len() - shots.len()), TextStyle::Seat(seat))
        .then(shots, TextStyle::Faint)
        .then(status, TextStyle::Strong)
}

fn fleet(
    recording: &Recording,
    sheet: &BoardGrid,
    look: Look,
    is_listed: bool,
    width: usize,
) -> Vec<Row> {
    let (fleet, afloat) = (&recording.header.map.fleet, sheet.observation.afloat());
    let unhit = |ship: ShipId| match sheet.hulls.iter().find(|(known, _)| *known == ship) {
        Some((_, cells)) => (*cells & *sheet.observation.open()).len(),
        None if afloat.contains(&ship) => fleet[ship].shape.length(),
        None => 0,
    };
    let whole = if look.is_ascii { "S" } else { "■" };
    let bar = |ship: ShipId| {
        whole.repeat(unhit(ship)) + &"x".repeat(fleet[ship].shape.length() - unhit(ship))
    };
    let tone = |ship: ShipId| if unhit(ship) == 0 { TextStyle::Faint } else { TextStyle::Plain };
    if !is_listed || fleet.ships().len() > MOST_LISTED {
        let bars = fleet.ids().fold(Row::new(" ", TextStyle::Plain), |row, ship| {
            row.then(format!(" {}", bar(ship)), tone(ship))
        });
        let ships = if width < NARROWEST[1] {
            fleet.ships().len().to_string()
        } else {
            counted(fleet.ships().len(), "ship")
        };
        let count = Row::new(format!("  {} of {ships} afloat", afloat.len()), TextStyle::Plain);
        return vec![if bars.width() <= width && !look.is_ascii { bars } else { count }];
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
        let (row, shape) = (Row::new(name + &status, tone(ship)), &fleet[ship].shape);
        let shaped = row.clone().then(format!("  {shape}"), TextStyle::Faint);
        if shape.is_straight() || shaped.width() > width { row } else { shaped }
    };
    fleet.ids().map(line).collect()
}
