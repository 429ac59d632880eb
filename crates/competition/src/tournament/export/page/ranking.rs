//! The table of the standings, and the tie-breaks that decided it.

use arena_text::milliseconds;
use maud::{Markup, html};

use crate::publish::{Scale, signed_elo};
use crate::tournament::standings::{Row, Standings, method};
use crate::tournament::tie_breaks::{self, TieBreak};

pub fn section(standings: &Standings<'_>) -> Markup {
    let playing = standings.rows.iter().filter(|row| !row.entry.is_withdrawn());
    let scale = Scale::of(playing.filter_map(|row| row.rating));
    let tie_breaks = tie_breaks::of(standings);
    let namesakes = standings.tournament.namesakes();
    html! {
        section #standings {
            h2 { "Standings" }
            table.ranking {
                thead { tr {
                    th { "#" } th.name { "Bot" } th { "Points" } th { "Won" } th { "Drawn" }
                    th { "Lost" } th { "Elo" } th.chart { "95% interval" }
                    th { "Faults" } th { "ms a move" }
                } }
                tbody { @for row in &standings.rows { (table_row(standings, row, &scale, &tie_breaks)) } }
            }
            @if !namesakes.is_empty() {
                ul.ties #namesakes {
                    @for (name, command) in &namesakes { li { bdi { (name) } " is " code { (command) } } }
                }
            }
            p.note {
                "A win is a point and a draw is half. " (method(standings.tournament.format))
                " Elo is fitted to all games at once, with 0 for the average entry. "
                "Where two intervals overlap by much, the games do not tell those bots apart."
            }
            @if let Some(advice) = standings.advice() { p.note { (advice.replace('`', "")) } }
            @if !tie_breaks.is_empty() { (tie_break_list(standings, &tie_breaks)) }
        }
    }
}

/// A phone has no room for the heads of the columns, so it shows each cell's `data-label`.
fn table_row(
    standings: &Standings<'_>,
    row: &Row<'_>,
    scale: &Scale,
    tie_breaks: &[TieBreak],
) -> Markup {
    let times = row.record.times.mean_and_longest().map(|(mean, _)| milliseconds(mean));
    let is_in = |tie_break: &TieBreak| tie_break.figures.iter().any(|it| it.0 == row.seed);
    let count = |count: u64, section: &str| {
        html! { @if count > 0 { a href={ "#" (section) "-" (row.seed) } { (count) } } @else { "0" } }
    };
    html! {
        tr.first[row.rank == 1] {
            td.rank { (row.rank) }
            th.name scope="row" {
                bdi { (row.entry.name) }
                @if let Some(number) = tie_breaks.iter().rposition(is_in) {
                    " " a.tie href={ "#tie-" (number) } { "tie-break" }
                }
            }
            td.points { b { (row.points) } small { " of " (standings.points_at_stake(row)) } }
            td.count data-label="Won" { (row.score.wins[0]) }
            td.count data-label="Drawn" { (row.score.draws) }
            td.count data-label="Lost" {
                (count(row.losses(), if row.entry.is_withdrawn() { "faults" } else { "loss" }))
            }
            @match row.rating {
                _ if row.entry.is_withdrawn() => td.absent colspan="2" { a href={ "#faults-" (row.seed) } { "withdrawn" } },
                None => td.absent colspan="2" { "no games" },
                Some(rating) => {
                    td.elo data-label="Elo " { (signed_elo(rating.elo)) small { " ±" (rating.error.round()) } }
                    td.chart { (scale.bar(rating)) }
                }
            }
            td.count data-label="Faults" { (count(row.faults(), "faults")) }
            td.count data-label="ms a move" { (times.as_deref().unwrap_or("–")) }
        }
    }
}

fn tie_break_list(standings: &Standings<'_>, tie_breaks: &[TieBreak]) -> Markup {
    html! {
        h3 { "Tie-breaks" }
        ul.ties {
            @for (number, TieBreak { heading, figures }) in tie_breaks.iter().enumerate() {
                li id={ "tie-" (number) } {
                    (heading) ": "
                    @for (index, (entry, figure)) in figures.iter().enumerate() {
                        @if index > 0 { ", " }
                        bdi { (standings.tournament.entries[*entry].name) } "\u{a0}" b { "(" (figure) ")" }
                    }
                }
            }
        }
    }
}
