//! Who met whom: a cross table, the rounds of a Swiss tournament, or a bracket.

use std::collections::HashMap;

use maud::{Markup, html};

use super::links::Links;
use crate::tournament::definition::Format;
use crate::tournament::pairing::knockout;
use crate::tournament::scoreboard::{Pairing, Side};
use crate::tournament::selection::Reason;
use crate::tournament::standings::{Row, Standings};

/// A larger cross table would be a page of many megabytes that nobody can read.
const MAX_CROSS_TABLE_ENTRIES: usize = 200;

pub fn section(standings: &Standings<'_>, links: &Links<'_>) -> Markup {
    let rows: Vec<&Row<'_>> = standings.rows.iter().collect();
    let (title, body) = match standings.tournament.format {
        Format::RoundRobin if rows.len() > MAX_CROSS_TABLE_ENTRIES => {
            let command = html! { code { "referee standings --json" } };
            let advice =
                html! { p { "There are too many to show. " (command) " lists them all." } };
            ("Pairings", advice)
        }
        Format::RoundRobin => ("Cross table", cross_table(standings, links, &rows, &rows)),
        Format::Gauntlet => {
            let (champion, challengers): (Vec<_>, Vec<_>) =
                rows.iter().partition(|row| row.seed == 0);
            ("The gauntlet", cross_table(standings, links, &challengers, &champion))
        }
        Format::Swiss => ("Rounds", rounds(standings, links)),
        Format::Knockout => ("Bracket", bracket(standings, links)),
    };
    let Standings { tournament, scoreboard, .. } = standings;
    let has_table = tournament.format != Format::Knockout;
    let has_walkovers = tournament.entries.len() <= MAX_CROSS_TABLE_ENTRIES
        && scoreboard.pairings.iter().any(|pairing| pairing.is_walkover(tournament));
    let has_links = (0..scoreboard.pairings.len())
        .any(|pairing| links.earliest(Reason::FirstInPairing { pairing }).is_some());
    html! {
        section #pairings {
            h2 { (title) }
            (body)
            @if has_table && has_links {
                p.note { "A link leads to a replay of a game that was a win, a loss or a draw for the bot on the left." }
            }
            @if has_table && has_walkovers {
                p.note { "w/o is a walkover: an entry was withdrawn, and no game was played." }
            }
        }
    }
}

fn cross_table(
    standings: &Standings<'_>,
    links: &Links<'_>,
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
                        Some(side) => (result(standings, links, side, html! {})),
                        None => td.itself {},
                    }
                }
            } } }
        } }
        p.note { "The points that the bot on the left took from the one above, of " (standings.tournament.games) "." }
    }
}

fn rounds(standings: &Standings<'_>, links: &Links<'_>) -> Markup {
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
                        Some(side) => (result(standings, links, side, html! { small { (tournament.entries[side.opponent].name) } })),
                        None => td.itself { "bye" },
                    }
                }
            } } }
        } }
        p.note { "The points that the bot on the left took, of " (tournament.games) ", and from whom." }
    }
}

fn row_head(row: &Row<'_>) -> Markup {
    html! { th scope="row" { div { small { (row.rank) } bdi { (row.entry.name) } } } }
}

/// A cell with one side's points, tinted by how far ahead or behind it is.
fn result(standings: &Standings<'_>, links: &Links<'_>, side: &Side, caption: Markup) -> Markup {
    let [ours, theirs] = side.score.points();
    let name = |entry: usize| &standings.tournament.entries[entry].name;
    let lead = (ours - theirs) / side.score.games.max(1) as f64;
    let tint = format!("{}{}", if lead < 0.0 { "lost" } else { "won" }, (lead.abs() * 4.0).ceil());
    let is_walkover = standings.scoreboard.pairings[side.pairing].is_walkover(standings.tournament);
    html! {
        td class=(if is_walkover { "walkover" } else { &tint }) title={ (name(side.entry)) " " (ours) " – " (theirs) " " (name(side.opponent)) } {
            @if side.score.games == 0 { "·" } @else { b { (ours) } }
            (caption)
            @if is_walkover { i { "w/o" } }
            @let games = links.of_pairing(side.pairing, [side.opponent, side.entry]);
            @if !games.is_empty() { span { @for game in games { (links.in_a_word(game, side.entry)) " " } } }
        }
    }
}

fn bracket(standings: &Standings<'_>, links: &Links<'_>) -> Markup {
    let numbered: Vec<_> = standings.scoreboard.pairings.iter().enumerate().collect();
    html! {
        div.scroller tabindex="0" { div.bracket {
            @for round in numbered.chunk_by(|(_, a), (_, b)| a.round == b.round) {
                div {
                    h3 { (knockout::round_name(standings.tournament, round[0].1.round)) }
                    ol { @for (number, pairing) in round { li { (card(standings, links, *number, pairing)) } } }
                }
            }
        } }
    }
}

fn card(standings: &Standings<'_>, links: &Links<'_>, number: usize, pairing: &Pairing) -> Markup {
    let winner = knockout::winner(standings.tournament, pairing);
    let is_walkover = pairing.is_walkover(standings.tournament);
    let games = pairing.second.map(|second| links.of_pairing(number, [second, pairing.first]));
    html! {
        div.card.walkover[is_walkover] {
            @for (entry, points) in pairing.entries().zip(pairing.score.points()) {
                p.through[winner == Some(entry)] {
                    bdi { (standings.tournament.entries[entry].name) }
                    @if pairing.second.is_some() { span { (points) } } @else { small { "bye" } }
                }
            }
            @if is_walkover { i { "walkover" } }
            @for game in games.into_iter().flatten() { (links.by_winner(game)) }
        }
    }
}
