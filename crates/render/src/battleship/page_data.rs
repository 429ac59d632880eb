//! A game as its page needs it: every state of every board, and for each position which to show.

use arena_games::seat::Seat;
use serde_json::{Value, json};

use super::analysis::{Analysis, Judged, Marksman, percentage};
use super::data::{cell_numbers, heat_data, sight_data};
use super::panel::opinion;
use super::recording::{BoardState, Recording};
use super::story::{headline, tell};
use crate::page::{self, AnalysisTable, Frame, PageData, ProgressChart};

pub fn of(recording: &Recording) -> PageData {
    let (header, analysis) = (&recording.header, Analysis::of(recording));
    let seats = header.common.players.len();
    let (mut hits, mut expected) = (vec![0.0; seats], vec![0.0; seats]);
    let mut frames = Vec::new();
    for at in 0..=recording.shots.len() {
        let position = recording.position(at);
        let judged = at.checked_sub(1).and_then(|index| analysis.as_ref()?.shots.get(index));
        if let Some(shot) = position.last_shot() {
            hits[shot.shooter] += f64::from(shot.outcome.is_hit());
            expected[shot.shooter] += judged.map_or(0.0, |judged| judged.chance);
        }
        let lines = page::lines(seats, recording.entries_of(at), |entry, viewer| {
            tell(recording, entry, viewer)
        });
        let viewers = std::iter::once(None).chain(position.state().seats().map(Some));
        let thinking = viewers.map(|viewer| Some(recording.thinking(at, viewer)?.shots.start));
        frames.push(Frame {
            lines,
            verdict: judged.map(Judged::verdict),
            progress: hits.clone(),
            expected: analysis.is_some().then(|| expected.iter().map(|sum| (sum * 100.0_f64).round() / 100.0).collect()),
            detail: json!({
                "taken": Vec::from_iter(position.state().seats().map(|seat| position.board_state(seat).taken)),
                "out": Vec::from_iter(position.state().seats().map(|seat| position.state().exit(seat).is_some())),
                "shot": position.last_shot().map(|shot| [shot.target.index(), header.map.size.index(shot.cell)]),
                "thinking": Vec::from_iter(thinking),
            }),
        });
    }
    PageData {
        chart: ProgressChart { label: "Hits", most: header.map.fleet.cells() as f64 },
        has_heat: analysis.is_some(),
        table: analysis.as_ref().map(table),
        detail: detail(recording),
        ..PageData::new(recording, headline(header, None), frames)
    }
}

fn detail(recording: &Recording) -> Value {
    let map = &recording.header.map;
    let fleet = map
        .fleet
        .ships()
        .iter()
        .map(|ship| json!({"name": ship.name, "length": ship.shape.length(), "shape": ship.shape.to_string()}));
    let board = |seat: Seat| {
        let states = recording.all_states().filter(|board_state| board_state.seat == seat);
        Vec::from_iter(states.map(|board_state| board_data(recording, board_state)))
    };
    let turns = (0..recording.shots.len()).map(|index| (index, recording.turn_of(index)));
    let opinions =
        turns.filter(|(index, turn)| turn.shots.start == *index).filter_map(|(index, turn)| {
            let open = *recording.told(turn.aimed_at).open();
            let thought = json!({
                "seat": turn.shooter.index(),
                "target": turn.aimed_at.seat.index(),
                "taken": turn.aimed_at.taken,
                "fired": cell_numbers(map.size, turn.cells),
                "heat": heat_data(map.size, &opinion(recording, &turn)?, &open),
            });
            Some((index.to_string(), thought))
        });
    json!({
        "rows": map.size.rows(),
        "columns": map.size.columns(),
        "fleet": Vec::from_iter(fleet),
        "boards": Vec::from_iter(recording.end.seats().map(board)),
        "opinions": serde_json::Map::from_iter(opinions),
    })
}

fn board_data(recording: &Recording, board_state: BoardState) -> Value {
    let (map, board) = (&recording.header.map, recording.board(board_state));
    let known = recording.known_heat(board_state, recording.bulk_effort());
    json!({
        "truth": sight_data(map, board.as_ref(), true),
        "told": sight_data(map, board.as_ref(), false),
        "heat": known.as_ref().map(|known| heat_data(map.size, &known.cells, recording.told(board_state).open())),
        "source": known.map(|known| known.source()),
    })
}

fn table(analysis: &Analysis) -> AnalysisTable {
    let row = |Marksman { shots, hits, expected, luck, aim, .. }: &Marksman| {
        let aim = aim.map_or("–".to_owned(), percentage);
        vec![
            shots.to_string(),
            hits.to_string(),
            format!("{expected:.1}"),
            format!("{luck:+.1}"),
            aim,
        ]
    };
    let worst = |player: &Marksman| {
        let shots = player.worst.iter().map(|&at| &analysis.shots[at - 1]);
        shots.map(|shot| (shot.at, format!("{} {}", shot.cell, shot.verdict()))).collect()
    };
    AnalysisTable {
        columns: &["Shots", "Hits", "Expected", "Luck", "Aim"],
        rows: analysis.players.iter().map(row).collect(),
        worst: analysis.players.iter().map(worst).collect(),
        key: analysis.key(),
    }
}
