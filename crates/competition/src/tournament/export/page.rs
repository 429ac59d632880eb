//! The report: a tournament's results as one page.

mod feedback;
mod links;
mod pairings;
mod ranking;

use maud::{Markup, PreEscaped, html};

use crate::publish::document;
use crate::tournament::definition::Tournament;
use crate::tournament::selection::GameId;
use crate::tournament::standings::Standings;

pub use links::Links;

/// `losses` has the game that each entry is to watch, by its seed.
pub fn write(standings: &Standings<'_>, links: &Links<'_>, losses: &[Option<GameId>]) -> String {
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
            (ranking::section(standings))
            (pairings::section(standings, links))
            (feedback::losses(standings, links, losses))
            (feedback::faults(standings, links))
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
