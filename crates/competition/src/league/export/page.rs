//! What a league's pages have in common.

use maud::{Markup, PreEscaped, html};

use crate::league::results::Results;
use crate::league::standings::{Row, Standings};
use crate::league::version::Version;
use crate::publish::{Scale, document, signed_elo};

pub const STYLE: &str = include_str!("league.css");

pub(super) fn page(kicker: &str, title: &str, summary: &str, sections: Markup) -> String {
    let head = html! { style { (PreEscaped(STYLE)) } };
    let body = html! {
        header { p.kicker { (kicker) } h1 { bdi { (title) } } p { (summary) } }
        main { (sections) }
    };
    document(title, head, body)
}

/// A table of `rows`. `name` writes the first cells of each, under the `headings`.
pub fn ranking(rows: &[&Row], headings: Markup, name: impl Fn(&Row) -> Markup) -> Markup {
    let scale = Scale::of(rows.iter().filter_map(|row| row.rating));
    html! {
        table.ranking.league {
            thead { tr {
                (headings) th { "Elo" } th.chart { "95% interval" }
                @for heading in ["Games", "Won", "Drawn", "Lost", "Faults"] { th.count { (heading) } }
            } }
            tbody { @for row in rows {
                tr.first[row.rank == Some(1)].retired[!row.version.is_playing()] {
                    (name(row))
                    @match row.rating {
                        None => td.absent.elo colspan="2" {
                            @if row.version.rejection.is_some() { "rejected" } @else { "no games" }
                        },
                        Some(rating) => {
                            td.elo { b { (signed_elo(rating.elo)) } small { " ±" (rating.error.round()) } }
                            td.chart { (scale.bar(rating)) }
                        }
                    }
                    @let counts = row.results.counts().into_iter().chain([row.results.faults()]);
                    @for (count, label) in counts.zip(["games", "won", "drawn", "lost", "faults"]) {
                        td.count data-label=(label) { (count) }
                    }
                }
            } }
        }
    }
}

/// The table of entries. Each name leads where `link` says, if anywhere.
pub fn standings_table(rows: &[&Row], link: impl Fn(&Version) -> Option<String>) -> Markup {
    let name = |Row { version, rank, .. }: &Row| {
        html! {
            td.rank { @if let Some(rank) = rank { (rank) } }
            th.name scope="row" {
                @match link(version) {
                    Some(link) => a href=(link) { bdi { (version.name) } },
                    None => bdi { (version.name) },
                }
                " " small {
                    @if version.is_baseline { "baseline" } @else { "v" (version.number) }
                    @if !version.is_playing() && version.rejection.is_none() { ", retired" }
                }
            }
        }
    };
    ranking(rows, html! { th { "#" } th.name { "Bot" } }, name)
}

/// The results against some opponents, of whom each comes with its name.
pub fn record(heading: &str, opponents: impl Iterator<Item = (Markup, Results)>) -> Markup {
    html! {
        table.ranking.figures {
            thead { tr {
                th.name { (heading) }
                @for heading in ["Games", "Won", "Drawn", "Lost", "Points"] { th { (heading) } }
            } }
            tbody { @for (name, results) in opponents {
                tr {
                    th.name scope="row" { (name) }
                    @for count in results.counts() { td { (count) } }
                    td { b { (percent(results.share())) } }
                }
            } }
        }
    }
}

pub fn method(standings: &Standings) -> Markup {
    html! {
        p.note {
            (standings.zero()) " All versions are rated together, from all the games that were ever "
            "played. Where two intervals overlap by much, the games do not tell those bots apart."
        }
    }
}

pub fn chart_note() -> Markup {
    html! {
        p.note { "Each line is a version's rating as the league's games went by, and its band is the 95% interval." }
    }
}

pub fn title(version: &Version) -> Markup {
    html! { bdi { (version.title()) } }
}

/// As `41%`, or a dash.
fn percent(share: Option<f64>) -> String {
    share.map_or("–".to_owned(), |share| format!("{:.0}%", 100.0 * share))
}
