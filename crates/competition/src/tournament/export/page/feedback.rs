//! What each entry can learn from: a game that it lost, and its faults.

use arena_text::counted;
use maud::{Markup, html};

use super::links::Links;
use crate::publish::explanation;
use crate::tournament::definition::Format;
use crate::tournament::pairing::knockout;
use crate::tournament::selection::{GameId, Reason};
use crate::tournament::standings::{Row, Standings};
use crate::tournament::withdrawal::Withdrawal;

/// `to_watch` has a game for each entry, by its seed.
pub fn losses(standings: &Standings<'_>, links: &Links<'_>, to_watch: &[Option<GameId>]) -> Markup {
    let has_lost = |row: &&Row<'_>| row.losses() > 0 && !row.entry.is_withdrawn();
    let rows = Vec::from_iter(standings.rows.iter().filter(has_lost));
    html! {
        @if !rows.is_empty() {
            section #losses {
                h2 { "A loss to watch" }
                ul { @for row in rows {
                    li id={ "loss-" (row.seed) } {
                        p { b { bdi { (row.entry.name) } } (elimination(standings, row.seed)) }
                        p { @match to_watch[row.seed].and_then(|game| links.game(game)) {
                            Some(game) => (links.in_full(game)),
                            None => span.absent { "No game that it lost has a replay." },
                        } }
                    }
                } }
            }
        }
    }
}

/// Where an `entry` was knocked out, if it was.
fn elimination(standings: &Standings<'_>, entry: usize) -> Markup {
    let Standings { tournament, scoreboard, .. } = standings;
    if tournament.format != Format::Knockout {
        return html! {};
    }
    let last = scoreboard.pairings.iter().rfind(|it| it.entries().any(|own| own == entry));
    let decided = last.and_then(|pairing| Some((pairing, knockout::winner(tournament, pairing)?)));
    html! {
        @if let Some((pairing, winner)) = decided.filter(|&(_, winner)| winner != entry) {
            small {
                (knockout::round_name(tournament, pairing.round)) ": knocked out by "
                bdi { (tournament.entries[winner].name) }
            }
        }
    }
}

pub fn faults(standings: &Standings<'_>, links: &Links<'_>) -> Markup {
    let is_at_fault = |row: &&Row<'_>| row.entry.is_withdrawn() || !row.record.faults.is_empty();
    let rows: Vec<_> = standings.rows.iter().filter(is_at_fault).collect();
    let game_with =
        |entry, kind: &str| links.earliest(Reason::Fault { entry, kind: kind.parse().ok()? });
    html! {
        section #faults {
            h2 { "Faults" }
            @if rows.is_empty() { p { "No bot made a fault." } }
            @for row in rows {
                article id={ "faults-" (row.seed) } {
                    h3 { bdi { (row.entry.name) } }
                    @if let Some(Withdrawal { reason, details }) = &row.entry.withdrawal {
                        p { b { "Withdrawn:" } " " (reason) }
                        @if !details.0.is_empty() { (explanation(details, None)) }
                    }
                    @for (kind, faults) in &row.record.faults {
                        p {
                            b { (kind) } ", " (counted(faults.count, "time"))
                            ", first in " (standings.place_of(row.seed, faults))
                        }
                        (explanation(&faults.details, standings.watch_command(faults)))
                        @if let Some(game) = game_with(row.seed, kind) { p { (links.in_full(game)) } }
                    }
                }
            }
        }
    }
}
