//! Who met whom: a cross table, the rounds of a Swiss tournament, or a bracket.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::tournament::definition::Format;
use crate::tournament::export::replays::Links;
use crate::tournament::pairing::{self, knockout};
use crate::tournament::scoreboard::{Pairing, Side};
use crate::tournament::standings::{Row, Standings};

/// A larger cross table would be a page of many megabytes that nobody can read.
const MAX_CROSS_TABLE_ENTRIES: usize = 200;

pub fn section(standings: &Standings<'_>, replays: &Links) -> Markup {
    let rows: Vec<&Row<'_>> = standings.rows.iter().collect();
    let (title, body) = match standings.tournament.format {
        Format::RoundRobin if rows.len() > MAX_CROSS_TABLE_ENTRIES => {
            let command = html! { code { "referee standings --json" } };
            let advice =
                html! { p { "There are too many to show. " (command) " lists them all." } };
            ("Pairings", advice)
        }
        Format::RoundRobin => ("Cross table", cross_table(standings, replays, &rows, &rows)),
        Format::Gauntlet => {
            let (champion, challengers): (Vec<_>, Vec<_>) =
                rows.iter().partition(|row| row.seed == 0);
            ("The gauntlet", cross_table(standings, replays, &challengers, &champion))
        }
        Format::Swiss => ("Rounds", rounds(standings, replays)),
        Format::Knockout => ("Bracket", bracket(standings, replays)),
    };
    html! { section #pairings { h2 { (title) } (body) @if !replays.is_empty() { p.note { "Each result leads to a replay of its first game." } } } }
}

fn cross_table(
    standings: &Standings<'_>,
    replays: &Links,
    rows: &[&Row<'_>],
    columns: &[&Row<'_>],
) -> Markup {
    let sides: HashMap<_, _> =
        standings.scoreboard.sides().map(|side| ((side.entry, side.opponent), side)).collect();
    html! {
        div.scroller tabindex="0" { table.cross {
            thead { tr {
                td {}
                @for column in columns { th.upright[columns.len() > 1] scope="col" { span { (column.entry.name) } } }
            } }
            tbody { @for row in rows { tr {
                (row_head(row))
                @for column in columns {
                    @match sides.get(&(row.seed, column.seed)) {
                        Some(side) => (result(standings, replays, side, html! {})),
                        None => td.itself {},
                    }
                }
            } } }
        } }
        p.note { "The points that the bot on the left took from the one above, of " (standings.tournament.games) "." }
    }
}

fn rounds(standings: &Standings<'_>, replays: &Links) -> Markup {
    let Standings { tournament, scoreboard, rows } = standings;
    let sides: HashMap<_, _> = scoreboard
        .sides()
        .map(|side| ((side.entry, scoreboard.pairings[side.pairing].round), side))
        .collect();
    html! {
        div.scroller tabindex="0" { table.cross.swiss {
            thead { tr { td {} @for round in 1..=scoreboard.rounds() { th scope="col" { "Round " (round) } } } }
            tbody { @for row in rows.iter().filter(|row| !row.entry.is_withdrawn()) { tr {
                (row_head(row))
                @for round in 1..=scoreboard.rounds() {
                    @match sides.get(&(row.seed, round)) {
                        Some(side) => (result(standings, replays, side, html! { small { (tournament.entries[side.opponent].name) } })),
                        None => td.itself { "bye" },
                    }
                }
            } } }
        } }
        p.note { "The points that the bot on the left took, of " (tournament.games) ", and from whom." }
    }
}

fn row_head(row: &Row<'_>) -> Markup {
    html! { th scope="row" { small { (row.rank) } bdi { (row.entry.name) } } }
}

/// A cell with one side's points, tinted by how far ahead or behind it is.
fn result(standings: &Standings<'_>, replays: &Links, side: &Side, caption: Markup) -> Markup {
    let [ours, theirs] = side.score.points();
    let name = |entry: usize| &standings.tournament.entries[entry].name;
    let lead = (ours - theirs) / side.score.games.max(1) as f64;
    let tint = format!("{}{}", if lead < 0.0 { "lost" } else { "won" }, (lead.abs() * 4.0).ceil());
    html! {
        td class=(tint) title={ (name(side.entry)) " " (ours) " – " (theirs) " " (name(side.opponent)) } {
            a href=[replays.get(&side.pairing)] {
                @if side.score.games == 0 { "·" } @else { (ours) }
                (caption)
            }
        }
    }
}

fn bracket(standings: &Standings<'_>, replays: &Links) -> Markup {
    let last = pairing::rounds(standings.tournament);
    let name = |round: usize| match last.checked_sub(round) {
        Some(0) => "Final".to_owned(),
        Some(1) => "Semi-finals".to_owned(),
        Some(2) => "Quarter-finals".to_owned(),
        _ => format!("Round {round}"),
    };
    let numbered: Vec<_> = standings.scoreboard.pairings.iter().enumerate().collect();
    html! {
        div.scroller tabindex="0" { div.bracket {
            @for round in numbered.chunk_by(|(_, a), (_, b)| a.round == b.round) {
                div {
                    h3 { (name(round[0].1.round)) }
                    ol { @for (number, pairing) in round { li { (card(standings, replays.get(number), pairing)) } } }
                }
            }
        } }
    }
}

fn card(standings: &Standings<'_>, replay: Option<&String>, pairing: &Pairing) -> Markup {
    let winner = knockout::winner(standings.tournament, pairing);
    html! {
        a.card href=[replay] {
            @for (entry, points) in pairing.entries().zip(pairing.score.points()) {
                p.through[winner == Some(entry)] {
                    bdi { (standings.tournament.entries[entry].name) }
                    @if pairing.second.is_some() { span { (points) } } @else { small { "bye" } }
                }
            }
        }
    }
}
