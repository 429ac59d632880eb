//! The page for everybody. It has nothing that a bot or its compiler wrote.

use std::path::Path;

use arena_runner::Result;
use maud::{Markup, html};

use super::chart::Axes;
use super::page::{chart_note, method, page, standings_table, title};
use super::replays::{Audience, Links, ReplayWriter};
use crate::league::standings::{Row, Standings};
use crate::league::store::Replay;
use crate::publish::write_file;

/// The most wins that an entry has links to.
const MAX_WINS: usize = 2;

/// Writes the page at `path` with these `rows` in its table, and a folder of replays beside it.
pub fn write_report(
    path: &Path,
    standings: &Standings,
    rows: &[&Row],
    writer: &ReplayWriter<'_>,
) -> Result<()> {
    let playing = Vec::from_iter(standings.all().filter(|row| row.version.is_playing()));
    let losses = playing
        .iter()
        .filter_map(|row| row.details.replays.iter().rfind(|replay| replay.fault.is_none()));
    let losses = Vec::from_iter(losses);
    let links = writer.write(&[(path, losses.clone())], Audience::Public)?;
    let axes = Axes::around(
        standings,
        playing.iter().flat_map(|row| standings.versions_of(&row.version.name)),
    );
    let sections = html! {
        section #standings {
            h2 { "Standings" }
            (standings_table(rows, |version| version.is_playing().then(|| format!("#entry-{}", version.id))))
            (method(standings))
        }
        @if standings.games > 0 {
            section #entries {
                h2 { "Ratings over time, and games to watch" }
                div.entries { @for row in &playing {
                    article id={ "entry-" (row.version.id) } {
                        h3 { bdi { (row.version.name) } }
                        (axes.chart(&row.version.name))
                        @if row.rating.is_none() { p.note { (title(&row.version)) " has no games yet." } }
                        (games(standings, row, &losses, path, &links))
                    }
                } }
                (chart_note())
            }
        }
    };
    write_file(path, &page("League standings", &standings.name, &standings.headline(), sections))
}

/// Links to its own game among the `losses`, and to some of those that it won.
fn games(
    standings: &Standings,
    row: &Row,
    losses: &[&Replay],
    path: &Path,
    links: &Links,
) -> Markup {
    let id = row.version.id;
    let wins = losses.iter().filter(|game| game.winner == Some(id)).take(MAX_WINS);
    let wins = wins.map(|game| (game, "Beats ", game.id));
    let lost = losses.iter().filter(|game| game.id == id).map(|game| {
        (
            game,
            if game.winner.is_some() { "Loses to " } else { "Forfeits, as does " },
            game.opponent,
        )
    });
    html! {
        ul.games { @for (game, result, other) in wins.chain(lost) {
            @if let Some(link) = links.to(path, game) {
                li { a href=(link) { (result) (title(&standings.rows[other].version)) } }
            }
        } }
    }
}
