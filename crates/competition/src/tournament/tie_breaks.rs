//! The tie-breaks that decided a rank, with the figures that did.

use super::definition::Format;
use super::pairing::knockout;
use super::scoreboard::Pairing;
use super::standings::{RankKey, Row, Standings};

pub struct TieBreak {
    /// What was at stake and what decided it, as `Places 2 and 3, by fewer faults`.
    pub heading: String,
    /// Each entry that was level, with its figure. The best is first.
    pub figures: Vec<(usize, f64)>,
}

type Figure = fn(&RankKey) -> f64;

/// In the order of their weight.
const RULES: [(&str, Figure); 3] = [
    ("the opponents' points", |key| key.opponents_points),
    ("points among the tied", |key| key.points_among_the_tied),
    ("fewer faults", |key| key.faultlessness.abs()),
];

/// From the top of the table down, or for a knockout in the order of play.
pub fn of(standings: &Standings<'_>) -> Vec<TieBreak> {
    if standings.tournament.format == Format::Knockout {
        let pairings = standings.scoreboard.pairings.iter();
        return pairings.filter_map(|pairing| of_pairing(standings, pairing)).collect();
    }
    let merit = |row: &Row<'_>| (row.rank_key.is_playing, row.rank_key.achievement);
    let groups = standings.rows.chunk_by(|a, b| merit(a) == merit(b));
    groups.flat_map(|level| among(level, &RULES)).collect()
}

/// Those of the `rules` that part some of these rows, which are `level` so far.
fn among(level: &[Row<'_>], rules: &[(&str, Figure)]) -> Vec<TieBreak> {
    let [(name, figure), later @ ..] = rules else { return Vec::new() };
    let groups = Vec::from_iter(level.chunk_by(|a, b| figure(&a.rank_key) == figure(&b.rank_key)));
    let own = (groups.len() > 1).then(|| {
        let (first, last) = (level[0].rank, level[0].rank + level.len() - 1);
        let word = if level.len() == 2 { "and" } else { "to" };
        TieBreak {
            heading: format!("Places {first} {word} {last}, by {name}"),
            figures: level.iter().map(|row| (row.seed, figure(&row.rank_key))).collect(),
        }
    });
    own.into_iter().chain(groups.into_iter().flat_map(|level| among(level, later))).collect()
}

fn of_pairing(standings: &Standings<'_>, pairing: &Pairing) -> Option<TieBreak> {
    let (tournament, score) = (standings.tournament, pairing.score);
    let entries = [pairing.first, pairing.second?];
    let winner = knockout::winner(tournament, pairing)?;
    if score.wins[0] != score.wins[1] || pairing.is_walkover(tournament) {
        return None;
    }
    let (name, figures) = match score.faults[0] == score.faults[1] {
        true => ("the better seed", entries.map(|entry| entry as f64 + 1.0)),
        false => ("fewer faults", score.faults.map(|faults| faults as f64)),
    };
    let mut figures = Vec::from_iter(entries.into_iter().zip(figures));
    figures.sort_by_key(|&(entry, _)| entry != winner);
    let round = knockout::round_name(tournament, pairing.round);
    Some(TieBreak { heading: format!("{round}, by {name}"), figures })
}
