//! The report: a tournament's results as one page.

mod pairings;

use arena_text::{counted, milliseconds};
use maud::{Markup, PreEscaped, html};

use super::replays::Links;
use crate::publish::{Scale, document, explanation, signed_elo};
use crate::tournament::definition::Tournament;
use crate::tournament::standings::{Row, Standings, method};
use crate::tournament::withdrawal::Withdrawal;

pub fn write(standings: &Standings<'_>, replays: &Links) -> String {
    let title = title(standings);
    let head = html! {
        (event_tag(standings.tournament))
        style { (PreEscaped(include_str!("page/report.css"))) }
    };
    let body = html! {
        header {
            p.kicker { "Tournament results" }
            h1 { (title) }
            p { (standings.headline()) }
        }
        main {
            (ranking(standings))
            (pairings::section(standings, replays))
            (faults(standings))
            (reproduction(standings))
        }
    };
    document(&title, head, body)
}

/// Tells a report of this event from that of any other.
pub fn event_tag(tournament: &Tournament) -> Markup {
    html! { meta name="event" content=(tournament.id()); }
}

fn title(standings: &Standings<'_>) -> String {
    let firsts: Vec<&str> =
        standings.rows.iter().filter(|row| row.rank == 1).map(|row| &*row.entry.name).collect();
    match firsts[..] {
        _ if !standings.is_final() => "Standings so far".to_owned(),
        [winner] => format!("{winner} wins"),
        [one, other] => format!("{one} and {other} share first place"),
        _ => format!("{} entries share first place", firsts.len()),
    }
}

fn ranking(standings: &Standings<'_>) -> Markup {
    let playing = standings.rows.iter().filter(|row| !row.entry.is_withdrawn());
    let scale = Scale::of(playing.filter_map(|row| row.rating));
    html! {
        section #standings {
            h2 { "Standings" }
            table.ranking {
                thead { tr {
                    th { "#" } th.name { "Bot" } th { "Points" } th.wide { "Won" } th.wide { "Drawn" }
                    th.wide { "Lost" } th { "Elo" } th.chart { span.wide { "95% interval" } }
                    th.wide { "Faults" } th.wide { "ms a move" }
                } }
                tbody { @for row in &standings.rows { (ranking_row(standings, row, &scale)) } }
            }
            p.note {
                "A win is a point and a draw is half. " (method(standings.tournament.format))
                " Elo is fitted to all games at once, with 0 for the average entry. "
                "Where two intervals overlap by much, the games do not tell those bots apart."
            }
            @if let Some(advice) = standings.advice() { p.note { (advice.replace('`', "")) } }
        }
    }
}

fn ranking_row(standings: &Standings<'_>, row: &Row<'_>, scale: &Scale) -> Markup {
    let times = row.record.times.mean_and_longest().map(|(mean, _)| milliseconds(mean));
    html! {
        tr.first[row.rank == 1] {
            td.rank { (row.rank) }
            th.name scope="row" { bdi { (row.entry.name) } }
            td { b { (row.points) } small { " of " (standings.points_at_stake(row)) } }
            td.wide { (row.score.wins[0]) }
            td.wide { (row.score.draws) }
            td.wide { (row.losses()) }
            @match row.rating {
                _ if row.entry.is_withdrawn() => td.absent colspan="2" { a href={ "#faults-" (row.seed) } { "withdrawn" } },
                None => td.absent colspan="2" { "no games" },
                Some(rating) => {
                    td { (signed_elo(rating.elo)) small { " ±" (rating.error.round()) } }
                    td.chart { (scale.bar(rating)) }
                }
            }
            td.wide {
                @if row.faults() > 0 { a href={ "#faults-" (row.seed) } { (row.faults()) } } @else { "0" }
            }
            td.wide { (times.as_deref().unwrap_or("–")) }
        }
    }
}

fn faults(standings: &Standings<'_>) -> Markup {
    let is_at_fault = |row: &&Row<'_>| row.entry.is_withdrawn() || !row.record.faults.is_empty();
    let rows: Vec<_> = standings.rows.iter().filter(is_at_fault).collect();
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
                    }
                }
            }
        }
    }
}

fn reproduction(standings: &Standings<'_>) -> Markup {
    let tournament = standings.tournament;
    html! {
        section #reproduce {
            h2 { "To play it again" }
            p {
                "With release " (tournament.release) " of Battleship Arena and the same programs, this plays the "
                "same games. Only a bot that times out, or takes chance from elsewhere than its seed, can differ."
            }
            pre { (tournament.command) }
            details { summary { "The rules" } pre { (tournament.rules) } }
            details {
                summary { "The entries, in the order of their seeding" }
                @for entry in &tournament.entries {
                    h3 { bdi { (entry.name) } }
                    dl {
                        dt { "command" } dd { (entry.command) }
                        @if let Some(dir) = &entry.dir { dt { "dir" } dd { (dir) } }
                        @if let Some(digest) = entry.fingerprint.summary() { dt { "SHA-256" } dd { (digest) } }
                    }
                }
            }
        }
    }
}
