//! For each entry, the lost game that it has most to learn from.

use crate::tournament::definition::Format;
use crate::tournament::scoreboard::Side;
use crate::tournament::selection::{GameId, Reason, Selection};
use crate::tournament::standings::Standings;

/// By the entries' seeds: the first loss of the last pairing in a knockout, and otherwise of the
/// pairing that went worst. Where no games are kept for pairings, it is the first of all.
pub fn to_watch(standings: &Standings<'_>, selection: &Selection) -> Vec<Option<GameId>> {
    let merit = |side: &Side| match standings.tournament.format {
        Format::Knockout => -(side.pairing as f64),
        _ => side.score.points()[0] / side.score.games.max(1) as f64,
    };
    let mut worst: Vec<Option<(f64, GameId)>> = vec![None; standings.rows.len()];
    for side @ Side { pairing, entry, .. } in standings.scoreboard.sides() {
        if let Some(game) = selection.get(Reason::LossInPairing { pairing, entry })
            && worst[entry].is_none_or(|(least, _)| merit(&side) < least)
        {
            worst[entry] = Some((merit(&side), game.id));
        }
    }
    let first = |entry| Some(selection.get(Reason::Loss { entry })?.id);
    let worst = worst.into_iter().enumerate();
    worst.map(|(entry, worst)| worst.map(|(_, game)| game).or_else(|| first(entry))).collect()
}
