//! A position for `--json`. Scripts rely on these keys, so they may only be added to.

use arena_games::Seat;
use arena_games::battleship::{CellValues, Shot};
use serde::Serialize;

use super::describe::result_seen;
use super::heat_cache::TrueHeat;
use super::panel::visible_grid;
use super::recording::{Position, Turn};
use crate::heat_view::HeatView;
use crate::replay_view::ViewOptions;

#[derive(Serialize)]
struct PositionData<'a> {
    at: usize,
    shots: usize,
    boards: Vec<BoardData<'a>>,
    last_shot: Option<ShotData<'a>>,
    result: Option<ResultData>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot_heat: Option<Option<BotHeatData>>,
}

#[derive(Serialize)]
struct BotHeatData {
    seat: &'static str,
    target: &'static str,
    /// The number of the first shot that it came with.
    shot: usize,
    heat: Vec<Vec<f64>>,
    true_heat: Option<HeatData>,
}

#[derive(Serialize)]
struct BoardData<'a> {
    seat: &'static str,
    name: &'a str,
    rows: Vec<String>,
    afloat: Vec<&'a str>,
    out: bool,
    #[serde(flatten)]
    heat: Option<HeatData>,
}

#[derive(Serialize)]
struct HeatData {
    heat: Vec<Vec<f64>>,
    exact: bool,
    /// A string, as JavaScript would round such a number.
    layouts: Option<String>,
}

#[derive(Serialize)]
struct ShotData<'a> {
    seat: &'static str,
    target: &'static str,
    cell: String,
    outcome: &'static str,
    ship: Option<&'a str>,
}

#[derive(Serialize)]
struct ResultData {
    winner: Option<&'static str>,
    reason: String,
}

pub fn draw(position: &Position<'_>, view: ViewOptions) -> String {
    let (recording, state) = (position.recording, position.state());
    let bot_heat = |turn: Turn<'_>| BotHeatData {
        seat: turn.shooter.name(),
        target: turn.aimed_at.seat.name(),
        shot: turn.shots.start + 1,
        heat: turn.bot_heat.map(rows).unwrap_or_default(),
        true_heat: recording.heat(turn.aimed_at).as_deref().map(heat),
    };
    let data = PositionData {
        at: position.at,
        shots: recording.shots.len(),
        boards: state.seats().map(|seat| board(position, seat, view)).collect(),
        last_shot: position.last_shot().map(|last| shot(position, last, view.seat)),
        bot_heat: (view.heat == HeatView::Compared)
            .then(|| recording.bot_heat_turn(position.at, view.seat).map(bot_heat)),
        result: state.result().map(|result| ResultData {
            winner: result.winner.map(Seat::name),
            reason: result.reason.to_string(),
        }),
    };
    serde_json::to_string(&data).expect("every key is a string") + "\n"
}

fn board<'a>(position: &'a Position<'_>, seat: Seat, view: ViewOptions) -> BoardData<'a> {
    let recording = position.recording;
    let (fleet, grid) = (&recording.header.map.fleet, visible_grid(position, seat, view));
    let known = (view.heat == HeatView::True).then(|| recording.heat(position.board_state(seat)));
    BoardData {
        seat: seat.name(),
        name: position.name(seat),
        rows: grid.observation.grid().rows().map(str::to_owned).collect(),
        afloat: grid.observation.afloat().iter().map(|&ship| &*fleet[ship].name).collect(),
        out: position.state().elimination(seat).is_some(),
        heat: known.flatten().as_deref().map(heat),
    }
}

fn heat(TrueHeat { cells, layouts, .. }: &TrueHeat) -> HeatData {
    let layouts = layouts.map(|count| count.to_string());
    HeatData { heat: rows(cells), exact: layouts.is_some(), layouts }
}

fn rows(values: &CellValues) -> Vec<Vec<f64>> {
    values.rows().map(<[f64]>::to_vec).collect()
}

fn shot<'a>(position: &'a Position<'_>, shot: &Shot, viewer: Option<Seat>) -> ShotData<'a> {
    let (outcome, ship) = result_seen(position.recording, shot, viewer).word_and_ship();
    ShotData {
        seat: shot.shooter.name(),
        target: shot.target.name(),
        cell: shot.cell.to_string(),
        outcome,
        ship: ship.map(|ship| position.recording.header.map.fleet[ship].name.as_str()),
    }
}
