//! A game as its page needs it: every state of every board, and for each position which to show.

use arena_games::Seat;
use serde_json::{Value, json};

use super::analysis::{Analysis, PlayerStats, RatedShot, percentage};
use super::board_data::{board_view_data, cell_numbers, heat_data};
use super::describe::{describe, title};
use super::heat_cache::BoardState;
use super::panel::bot_heat;
use super::recording::Recording;
use crate::page_data::{AnalysisTable, Frame, PageData, ProgressChart, lines};
use crate::replay_view::base_page_data;

pub fn of(recording: &Recording) -> PageData {
    let (header, analysis) = (&recording.header, Analysis::of(recording));
    let seats = header.common.players.len();
    let (mut hits, mut expected) = (vec![0.0; seats], vec![0.0; seats]);
    let mut frames = Vec::new();
    for at in 0..=recording.shots.len() {
        let position = recording.position(at);
        let rated = at.checked_sub(1).and_then(|index| analysis.as_ref()?.shots.get(index));
        if let Some(shot) = position.last_shot() {
            hits[shot.shooter] += f64::from(shot.outcome.is_hit());
            expected[shot.shooter] += rated.map_or(0.0, |rated| rated.chance);
        }
        let lines = lines(seats, recording.entries_of(at), |entry, viewer| {
            describe(recording, entry, viewer)
        });
        let viewers = std::iter::once(None).chain(position.state().seats().map(Some));
        let bot_heat_turns =
            viewers.map(|viewer| Some(recording.bot_heat_turn(at, viewer)?.shots.start));
        frames.push(Frame {
            lines,
            rating: rated.map(RatedShot::rating),
            progress: hits.clone(),
            expected: analysis.is_some().then(|| expected.iter().map(|sum| (sum * 100.0_f64).round() / 100.0).collect()),
            detail: json!({
                "taken": Vec::from_iter(position.state().seats().map(|seat| position.board_state(seat).taken)),
                "out": Vec::from_iter(position.state().seats().map(|seat| position.state().elimination(seat).is_some())),
                "shot": position.last_shot().map(|shot| [shot.target.index(), header.map.size.index(shot.cell)]),
                "bot_heat_turns": Vec::from_iter(bot_heat_turns),
            }),
        });
    }
    PageData {
        chart: ProgressChart { label: "Hits", max: header.map.fleet.cells() as f64 },
        has_heat: analysis.is_some(),
        table: analysis.as_ref().map(table),
        detail: detail(recording),
        ..base_page_data(recording, title(header, None), frames)
    }
}

fn detail(recording: &Recording) -> Value {
    let map = &recording.header.map;
    let ships = map.fleet.ships().iter();
    let fleet = ships.map(|ship| json!({"name": ship.name, "length": ship.shape.length(), "shape": ship.shape.to_string()}));
    let board = |seat: Seat| {
        let states = recording.all_states().filter(|state| state.seat == seat);
        Vec::from_iter(states.map(|state| state_data(recording, state)))
    };
    let turns = (0..recording.shots.len()).map(|index| (index, recording.turn_of(index)));
    let bot_heats =
        turns.filter(|(index, turn)| turn.shots.start == *index).filter_map(|(index, turn)| {
            let open = *recording.observation(turn.aimed_at).open();
            let data = json!({
                "seat": turn.shooter.index(),
                "target": turn.aimed_at.seat.index(),
                "taken": turn.aimed_at.taken,
                "fired": cell_numbers(map.size, turn.cells),
                "heat": heat_data(map.size, &bot_heat(recording, &turn)?, &open),
            });
            Some((index.to_string(), data))
        });
    json!({
        "rows": map.size.rows(),
        "columns": map.size.columns(),
        "fleet": Vec::from_iter(fleet),
        "boards": Vec::from_iter(recording.end.seats().map(board)),
        "bot_heats": serde_json::Map::from_iter(bot_heats),
    })
}

fn state_data(recording: &Recording, state: BoardState) -> Value {
    let (map, board) = (&recording.header.map, recording.board(state));
    let known = recording.heat_cache.get(state, recording.bulk_effort());
    json!({
        "truth": board_view_data(map, board.as_ref(), true),
        "told": board_view_data(map, board.as_ref(), false),
        "heat": known.as_ref().map(|known| heat_data(map.size, &known.cells, recording.observation(state).open())),
        "source": known.map(|known| known.source()),
    })
}

fn table(analysis: &Analysis) -> AnalysisTable {
    let row = |PlayerStats { shots, hits, expected, luck, aim, .. }: &PlayerStats| {
        let aim = aim.map_or("–".to_owned(), percentage);
        let (expected, luck) = (format!("{expected:.1}"), format!("{luck:+.1}"));
        vec![shots.to_string(), hits.to_string(), expected, luck, aim]
    };
    let worst = |player: &PlayerStats| {
        let shots = player.worst.iter().map(|&at| &analysis.shots[at - 1]);
        shots.map(|shot| (shot.at, format!("{} {}", shot.cell, shot.rating()))).collect()
    };
    AnalysisTable {
        columns: &["Shots", "Hits", "Expected", "Luck", "Aim"],
        rows: analysis.players.iter().map(row).collect(),
        worst: analysis.players.iter().map(worst).collect(),
        explanation: analysis.explanation(),
    }
}
