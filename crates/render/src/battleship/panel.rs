//! One seat's side of a position: its name, its board and the state of its fleet.

use arena_games::battleship::{CellSet, CellValues, Exit, ShipId};
use arena_games::seat::Seat;
use arena_games::text::counted;

use super::analysis::percentage;
use super::data::scaled_opinion;
use super::recording::{Position, Recording, Turn};
use super::sheet::{Look, STAR, Sheet};
use crate::picture::{Picture, Row, Tone, clipped};

/// A fleet of more ships than this is summed up in one line.
const MOST_LISTED: usize = 12;

/// The least width of a panel for each width of a cell, so that a tiny board has room for its
/// words. Four, three and two of them fit in 80 columns.
const NARROWEST: [usize; 3] = [16, 22, 37];

/// What `viewer` sees of the board of `seat`. With no viewer, that is everything.
pub fn sheet(position: &Position<'_>, seat: Seat, viewer: Option<Seat>) -> Sheet {
    let (map, board) = (&position.recording.header.map, position.battle().board(seat));
    let marked = position.last_shot().filter(|shot| shot.target == seat).map(|shot| shot.cell);
    Sheet {
        marked: CellSet::from_iter(marked),
        ..Sheet::new(map, board, viewer.is_none_or(|viewer| viewer == seat))
    }
}

pub fn panel(
    position: &Position<'_>,
    seat: Seat,
    sheet: &Sheet,
    look: Look,
    lists_fleet: bool,
) -> Picture {
    let width = width(sheet, look);
    let mut rows = vec![title(position, seat, width)];
    rows.extend(sheet.rows(look));
    if position.battle().board(seat).is_some() {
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
        let sheet = Sheet {
            marked: turn.cells,
            heat,
            ..Sheet::new(&recording.header.map, board.as_ref(), false)
        };
        let mut rows = vec![Row::new(title, tone).clipped(width(&sheet, look))];
        rows.extend(sheet.rows(look));
        let star = if look.is_ascii { '*' } else { STAR };
        let likeliest = sheet.likeliest().first().zip(sheet.heat.as_ref());
        let likeliest =
            likeliest.map(|(cell, heat)| format!("  {star} {cell} {}", percentage(heat[cell])));
        rows.push(Row::new(likeliest.unwrap_or_default(), Tone::Plain));
        Picture(rows)
    };
    let (name, shot) = (&recording.header.billing.players[turn.shooter], turn.shots.start + 1);
    [
        picture(format!("{name}'s heat"), Tone::Seat(turn.shooter), opinion(recording, turn)),
        picture(format!("True heat before shot {shot}"), Tone::Strong, truth.cloned()),
    ]
}

/// What the bot thought in a `turn`, on the true heat's scale.
pub fn opinion(recording: &Recording, turn: &Turn<'_>) -> Option<CellValues> {
    Some(scaled_opinion(&recording.header.map, &recording.told(turn.aimed_at), turn.opinion?))
}

fn width(sheet: &Sheet, look: Look) -> usize {
    (2 + sheet.size.columns() * look.cell_width).max(NARROWEST[look.cell_width - 1])
}

fn title(position: &Position<'_>, seat: Seat, width: usize) -> Row {
    let battle = position.battle();
    let state = match battle.exit(seat) {
        Some(Exit::Sunk) => " sunk",
        Some(Exit::Forfeit(_)) if width < NARROWEST[1] => " out",
        Some(Exit::Forfeit(_)) => " forfeited",
        None if battle.verdict().is_some() => " won",
        None => "",
    };
    let shots = format!(" {}", counted(battle.fired(seat) as usize, "shot"));
    let shots = if width < NARROWEST[2] - 5 { "" } else { &shots };
    let name = format!("{seat} {}", position.name(seat));
    Row::new(clipped(&name, width - state.len() - shots.len()), Tone::Seat(seat))
        .then(shots, Tone::Faint)
        .then(state, Tone::Strong)
}

fn fleet(
    recording: &Recording,
    sheet: &Sheet,
    look: Look,
    is_listed: bool,
    width: usize,
) -> Vec<Row> {
    let (fleet, afloat) = (&recording.header.map.fleet, sheet.chart.afloat());
    let unhit = |ship: ShipId| match sheet.hulls.iter().find(|(known, _)| *known == ship) {
        Some((_, cells)) => (*cells & *sheet.chart.open()).len(),
        None if afloat.contains(&ship) => fleet[ship].shape.length(),
        None => 0,
    };
    let whole = if look.is_ascii { "S" } else { "■" };
    let bar = |ship: ShipId| {
        whole.repeat(unhit(ship)) + &"x".repeat(fleet[ship].shape.length() - unhit(ship))
    };
    let tone = |ship: ShipId| if unhit(ship) == 0 { Tone::Faint } else { Tone::Plain };
    if !is_listed || fleet.ships().len() > MOST_LISTED {
        let bars = fleet.ids().fold(Row::new(" ", Tone::Plain), |row, ship| {
            row.then(format!(" {}", bar(ship)), tone(ship))
        });
        let ships = if width < NARROWEST[1] {
            fleet.ships().len().to_string()
        } else {
            counted(fleet.ships().len(), "ship")
        };
        let count = Row::new(format!("  {} of {ships} afloat", afloat.len()), Tone::Plain);
        return vec![if bars.width() <= width && !look.is_ascii { bars } else { count }];
    }
    let longest_name = fleet.ships().iter().map(|ship| ship.name.len()).max().unwrap_or(0);
    let name_width = longest_name.min(width / 2);
    let line = |ship: ShipId| {
        let name = format!("  {:<name_width$} ", clipped(&fleet[ship].name, name_width));
        let state = match (unhit(ship), fleet[ship].shape.length()) {
            (0, _) => "sunk".to_owned(),
            (unhit, length) if name.len() + length > width => format!("{unhit} of {length}"),
            _ => bar(ship),
        };
        let (row, shape) = (Row::new(name + &state, tone(ship)), &fleet[ship].shape);
        let shaped = row.clone().then(format!("  {shape}"), Tone::Faint);
        if shape.is_straight() || shaped.width() > width { row } else { shaped }
    };
    fleet.ids().map(line).collect()
}
