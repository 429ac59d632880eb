//! The front page: the table, and recent games.

use arena_competition::league::Standings;
use arena_competition::league::export::page::{method, standings_table};
use maud::{Markup, html};

use super::frame::Frame;
use super::games;

pub fn page(frame: Frame<'_>, live_part: &Markup) -> String {
    let summary = html! { p #summary data-live { (frame.standings.headline()) } };
    frame.page("./", &frame.standings.name, summary, html! { div #live data-live { (live_part) } })
}

/// It is the same for everybody, so it is made once for each snapshot.
pub fn live_part(standings: &Standings) -> Markup {
    let rows = Vec::from_iter(standings.current());
    html! {
        @if standings.entries().next().is_none() {
            section {
                h2 { "No entry plays yet" }
                p { "Read " a href="rules" { "the rules" } ", take a starter kit, and " a href="me" { "upload your bot" } "." }
            }
        }
        section #standings {
            h2 { "Standings" }
            (standings_table(&rows, |version| version.is_playing().then(|| format!("entries/{}", version.id))))
            (method(standings))
        }
        (games::recent(standings, "", |_| true))
    }
}
