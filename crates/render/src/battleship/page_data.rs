//! A game as its page needs it: every state of every board, and for each position which to show.

use serde_json::{Value, json};

use super::analysis::{Analysis, PlayerStats, RatedShot};
use super::board_data::{cell_numbers, heat_data};
use super::board_history;
use super::chance::percentage;
use super::describe::{describe, title};
use super::panel::bot_heat;
use super::recording::Recording;
use crate::page_data::{AnalysisTable, Frame, PageData, ProgressChart, lines};
use crate::replay_view::base_page_data;

pub fn of(recording: &Recording) -> PageData {
    let (header, analysis) = (&recording.header, Analysis::of(recording));
    let seats = header.common.players.len();
    let (mut hits, mut expected) = (vec![0.0; seats], vec![0.0; seats]);
    let mut frames = Vec::new();
    let mut position = recording.position(0);
    // For each viewer, the latest turn that came with a bot's heat.
    let mut bot_heat_turns = vec![None; 1 + seats];
    for at in 0..=recording.shots.len() {
        if at > 0 {
            position.advance();
            let turn = recording.turn_of(at - 1);
            if turn.bot_heat.is_some() {
                bot_heat_turns[0] = Some(turn.shots.start);
                bot_heat_turns[1 + turn.shooter.index()] = Some(turn.shots.start);
            }
        }
        let rated = at.checked_sub(1).and_then(|index| analysis.as_ref()?.shots.get(index));
        if let Some(shot) = position.last_shot() {
            hits[shot.shooter] += f64::from(shot.outcome.is_hit());
            expected[shot.shooter] += rated.map_or(0.0, |rated| rated.chance);
        }
        let lines = lines(seats, recording.entries_of(at), |entry, viewer| {
            describe(recording, entry, viewer)
        });
        frames.push(Frame {
            lines,
            rating: rated.map(RatedShot::rating),
            progress: hits.clone(),
            expected: analysis.is_some().then(|| expected.iter().map(|sum| (sum * 100.0_f64).round() / 100.0).collect()),
            detail: json!({
                "taken": Vec::from_iter(position.state().seats().map(|seat| position.board_state(seat).taken)),
                "out": Vec::from_iter(position.state().seats().map(|seat| position.state().elimination(seat).is_some())),
                "shot": position.last_shot().map(|shot| [shot.target.index(), header.map.size.index(shot.cell)]),
                "taken_before": position.aimed_at().map(|state| state.taken),
                "bot_heat_turns": bot_heat_turns,
            }),
        });
    }
    PageData {
        chart: ProgressChart { label: "Hits", max: header.map.fleet.cells() as f64 },
        has_heat: analysis.is_some(),
        table: analysis.as_ref().map(table),
        detail: detail(recording, analysis.is_some()),
        ..base_page_data(recording, title(header, None), frames)
    }
}

fn detail(recording: &Recording, has_heat: bool) -> Value {
    let map = &recording.header.map;
    let ships = map.fleet.ships().iter();
    let fleet = ships.map(|ship| json!({"name": ship.name, "length": ship.shape.length(), "shape": ship.shape.to_string()}));
    // A bot's heat is only ever shown beside the true heat.
    let shots = if has_heat { recording.shots.len() } else { 0 };
    let turns = (0..shots).map(|index| (index, recording.turn_of(index)));
    let bot_heats =
        turns.filter(|(index, turn)| turn.shots.start == *index).filter_map(|(index, turn)| {
            let open = *recording.observation(turn.aimed_at).open();
            let data = json!({
                "seat": turn.shooter.index(),
                "target": turn.aimed_at.seat.index(),
                "shot": index + 1,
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
        "boards": Vec::from_iter(recording.end.seats().map(|seat| board_history::of(recording, seat))),
        "bot_heats": serde_json::Map::from_iter(bot_heats),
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
