//! Rates each shot against the true heat, to tell luck from skill.

use arena_games::Seat;
use arena_games::battleship::CellSet;
use arena_text::joined;
use serde::Serialize;

use super::chance::percentage;
use super::recording::Recording;
use crate::picture::{Picture, Row, TextStyle, clipped};

/// How many of each seat's worst shots are listed.
const WORST_SHOTS: usize = 3;

/// A shot that gave up less chance than this is as good as the best.
const NEGLIGIBLE: f64 = 0.02;

/// The analysis of one game. Scripts rely on these keys, so they may only be added to.
#[derive(Serialize)]
pub struct Analysis {
    /// Whether every chance was counted, and none sampled.
    exact: bool,
    pub(super) players: Vec<PlayerStats>,
    pub(super) shots: Vec<RatedShot>,
}

#[derive(Serialize)]
pub struct PlayerStats {
    seat: &'static str,
    pub name: String,
    pub shots: usize,
    pub hits: usize,
    /// The sum of its shots' chances.
    pub expected: f64,
    /// The sum of the best chances that were available.
    best: f64,
    pub luck: f64,
    /// `expected` as a share of `best`.
    pub aim: Option<f64>,
    /// The numbers of the shots that gave up most chance, the worst first.
    pub worst: Vec<usize>,
}

#[derive(Clone, Serialize)]
pub struct RatedShot {
    /// The shot's number, from 1.
    pub at: usize,
    seat: &'static str,
    target: &'static str,
    pub cell: String,
    hit: bool,
    pub chance: f64,
    pub best: f64,
    pub best_cell: String,
    #[serde(skip)]
    is_exact: bool,
}

impl RatedShot {
    /// Rates shot `at`, once its heat is known. In a salvo, the best shot is compared with the
    /// likeliest cell, the second best against the second likeliest, and so on.
    pub(super) fn of(recording: &Recording, at: usize) -> Option<Self> {
        let (shot, turn) = (&recording.shots[at - 1].shot, recording.turn_of(at - 1));
        let heat = recording.heat_cache.get(turn.aimed_at, recording.bulk_effort())?;
        let by_chance = |cells: CellSet| {
            let mut cells = Vec::from_iter(cells);
            // Among equally likely cells, those that were fired at come first.
            cells.sort_by_key(|&cell| !turn.cells.contains(cell));
            cells.sort_by(|&a, &b| heat.cells[b].total_cmp(&heat.cells[a]));
            cells
        };
        let place = by_chance(turn.cells).iter().position(|&cell| cell == shot.cell)?;
        let best = *by_chance(*recording.observation(turn.aimed_at).open()).get(place)?;
        Some(Self {
            at,
            seat: shot.shooter.name(),
            target: shot.target.name(),
            cell: shot.cell.to_string(),
            hit: shot.outcome.is_hit(),
            chance: heat.cells[shot.cell],
            best: heat.cells[best],
            best_cell: best.to_string(),
            is_exact: heat.layouts.is_some(),
        })
    }

    fn regret(&self) -> f64 {
        self.best - self.chance
    }

    /// `12%, best E5 21%`.
    pub(super) fn rating(&self) -> String {
        let (chance, best) = (percentage(self.chance), percentage(self.best));
        if chance == best { chance } else { format!("{chance}, best {} {best}", self.best_cell) }
    }
}

impl Analysis {
    /// `None` until the whole game's heat is computed.
    pub fn of(recording: &Recording) -> Option<Self> {
        // Backwards, to fail early: the last shots' heat is computed last.
        let shots = (1..=recording.shots.len()).rev().map(|at| RatedShot::of(recording, at));
        let mut shots: Vec<RatedShot> = shots.collect::<Option<_>>()?;
        shots.reverse();
        let player_stats = |(seat, name): (Seat, &String)| {
            let mut own: Vec<&RatedShot> =
                shots.iter().filter(|shot| shot.seat == seat.name()).collect();
            let hits = own.iter().filter(|shot| shot.hit).count();
            let sum = |of: fn(&RatedShot) -> f64| own.iter().fold(0.0, |sum, shot| sum + of(shot));
            let (expected, best) = (sum(|shot| shot.chance), sum(|shot| shot.best));
            own.sort_by(|a, b| b.regret().total_cmp(&a.regret()));
            let worst = own.iter().take(WORST_SHOTS).filter(|shot| shot.regret() >= NEGLIGIBLE);
            PlayerStats {
                seat: seat.name(),
                name: name.clone(),
                shots: own.len(),
                hits,
                expected,
                best,
                luck: hits as f64 - expected,
                aim: (best > 0.0).then(|| expected / best),
                worst: worst.map(|shot| shot.at).collect(),
            }
        };
        let players =
            recording.end.seats().zip(&recording.header.common.players).map(player_stats).collect();
        Some(Self { exact: shots.iter().all(|shot| shot.is_exact), players, shots })
    }

    pub(super) fn worst_shots(&self) -> impl Iterator<Item = &RatedShot> {
        self.players.iter().flat_map(|player| &player.worst).map(|&at| &self.shots[at - 1])
    }

    /// A row for each seat.
    pub(super) fn summary(&self) -> Vec<Row> {
        let head = format!("{:20}shots  hits  expected  luck   aim  worst shots", "");
        let row = |(seat, player): (Seat, &PlayerStats)| {
            let PlayerStats { name, shots, hits, expected, luck, aim, worst, .. } = player;
            let (aim, worst) = (aim.map_or("-".to_owned(), percentage), joined(worst, ", "));
            Row::new(clipped(&format!("{seat} {name}"), 19), TextStyle::Seat(seat)).padded(20).then(
                format!("{shots:5}{hits:6}{expected:10.1}{luck:+6.1}{aim:>6}  {worst}"),
                TextStyle::Plain,
            )
        };
        let rows = Seat::all(Seat::MAX).zip(&self.players).map(row);
        std::iter::once(Row::faint(head)).chain(rows).collect()
    }

    pub(super) fn explanation(&self) -> String {
        let source = if self.exact { "" } else { " Chances are sampled." };
        format!(
            "Luck is hits beyond those expected. Aim is the chances taken, as a share of the best.{source}"
        )
    }

    /// A table of every shot, then the summary.
    pub fn text(&self) -> String {
        let mut rows = vec![Row::faint("shot  by  at  cell  result  chance    best")];
        for shot @ RatedShot { at, seat, target, cell, best_cell, .. } in &self.shots {
            let result = if shot.hit { "hit" } else { "miss" };
            let (chance, best) = (100.0 * shot.chance, 100.0 * shot.best);
            let is_worst = self.worst_shots().any(|worst| worst.at == *at);
            let line = format!(
                "{at:4}  {seat}  {target}  {cell:4}  {result:6}{chance:7.1}%{best:7.1}% {best_cell:4}{}",
                if is_worst { "one of its worst" } else { "" }
            );
            rows.push(Row::plain(line));
        }
        rows.push(Row::default());
        rows.extend(self.summary());
        rows.push(Row::faint(self.explanation()));
        Picture(rows).to_string()
    }
}
