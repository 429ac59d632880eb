//! An entry's public page. It has nothing that the bot or its compiler wrote.

use arena_competition::league::export::Axes;
use arena_competition::league::export::page::{chart_note, record, title};
use arena_competition::league::{Replay, Row, Standings};
use arena_competition::publish::signed_elo;
use arena_text::counted;
use maud::{Markup, html};

use super::frame::Frame;
use super::games;

/// That of the entry which has the version `id`, if it plays.
pub fn page(frame: Frame<'_>, id: usize) -> Option<String> {
    let standings = frame.standings;
    let name = &standings.row(id)?.version.name;
    let row = standings.versions_of(name).find(|row| row.version.is_playing())?;
    let is_own = |game: &Replay| [game.id, game.opponent].contains(&row.version.id);
    let main = html! {
        div #live data-live {
            @if row.results.games > 0 {
                section {
                    h2 { "Rating over time" }
                    (Axes::around(standings, standings.versions_of(name)).chart(name))
                    (chart_note())
                }
                (games::recent(standings, frame.root, is_own))
                section #record { h2 { "Against the others" } (against_others(standings, row)) }
            } @else {
                section { p { "Its first games are on their way." } }
            }
        }
    };
    Some(frame.page("", name, html! { p #summary data-live { (summary(standings, row)) } }, main))
}

fn summary(standings: &Standings, Row { version, rank, rating, results, .. }: &Row) -> String {
    let subject = if version.is_baseline {
        "This baseline".into()
    } else {
        format!("Version {}", version.number)
    };
    let Some((rank, rating)) = rank.zip(*rating) else {
        return format!("{subject} waits for its games.");
    };
    let ranked = standings.ranked_count();
    let (elo, games) = (signed_elo(rating.elo), counted(results.games, "game"));
    format!(
        "{subject} is number {rank} of {ranked}, at {elo} ±{:.0} Elo after {games}.",
        rating.error
    )
}

fn against_others(standings: &Standings, row: &Row) -> Markup {
    let name = |Row { version, .. }: &Row| {
        html! {
            @if version.is_playing() {
                a href=(version.id) { (title(version)) }
            } @else {
                (title(version)) " " small { "retired" }
            }
        }
    };
    let met = standings.all().map(|other| (other, standings.between(row, other)));
    let met = met.filter(|(_, results)| results.games > 0);
    html! {
        (record("Opponent", met.map(|(other, results)| (name(other), results))))
        p.note { "The strongest first. Games go where they tell most, so not all entries meet." }
    }
}
