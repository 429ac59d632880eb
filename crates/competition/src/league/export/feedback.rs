//! A private page for each entrant, from which they can learn why they lose.

mod figures;

use std::fs;
use std::path::Path;

use arena_runner::{Failure, Result};
use arena_text::{counted, printable_path};
use maud::{Markup, html};

use super::chart::Axes;
use super::file_names;
use super::page::{method, page, ranking, title};
use super::replays::{Audience, ReplayWriter};
use crate::league::standings::{Row, Standings};
use crate::league::store::Replay;
use crate::publish::{explanation, message, signed_elo, write_file};

/// Writes `NAME.html` for each entry, with its replays in `NAME-replays`. Returns how many.
pub fn write_feedback(
    folder: &Path,
    standings: &Standings,
    writer: &ReplayWriter<'_>,
) -> Result<usize> {
    fs::create_dir_all(folder).map_err(|error| Failure::writing(printable_path(folder), &error))?;
    let names = file_names::of_entries(standings);
    let entries = standings.current().filter(|row| !row.version.is_baseline);
    let path_of = |row: &Row| folder.join(format!("{}.html", names[&*row.version.name]));
    let entries = Vec::from_iter(entries.map(|row| (row, path_of(row))));
    let replays = entries.iter().map(|(row, path)| {
        let replays = last_to_play(standings, row).into_iter().flat_map(|row| &row.details.replays);
        let mut replays = Vec::from_iter(replays);
        replays.sort_by_key(|replay| replay.fault.is_some());
        (path.as_path(), replays)
    });
    let links = &writer.write(&Vec::from_iter(replays), Audience::Owner)?;
    for (current, path) in &entries {
        let link = &|replay: &Replay| links.to(path, replay);
        let feedback = Feedback { standings, current, link, actions: &|_| html! {} };
        let (kicker, name) =
            (format!("Private feedback · {}", standings.name), &current.version.name);
        write_file(path, &page(&kicker, name, &feedback.summary(), feedback.sections()))?;
    }
    Ok(entries.len())
}

/// The entry's `current` version, or if that has no games yet, the last that has.
fn last_to_play<'a>(standings: &'a Standings, current: &'a Row) -> Option<&'a Row> {
    let earlier = standings.versions_of(&current.version.name).rev();
    std::iter::once(current).chain(earlier).find(|row| row.results.games > 0)
}

/// What only an entry's owner may see.
pub struct Feedback<'a> {
    pub standings: &'a Standings,
    /// The entry's row in [`Standings::current`].
    pub current: &'a Row,
    /// The address of a replay, if it has one.
    pub link: &'a dyn Fn(&Replay) -> Option<String>,
    /// What can be done with a version, to stand below its heading.
    pub actions: &'a dyn Fn(&Row) -> Markup,
}

impl Feedback<'_> {
    pub fn sections(&self) -> Markup {
        let Self { standings, current, .. } = *self;
        let name = &current.version.name;
        let versions = Vec::from_iter(standings.versions_of(name).rev());
        let is_open = |row: &Row| {
            let open = [Some(versions[0]), Some(current), last_to_play(standings, current)];
            open.into_iter().flatten().any(|open| open.version.id == row.version.id)
        };
        let version_cells = |Row { version, rank, .. }: &Row| {
            html! {
                td.rank { @if let Some(rank) = rank { (rank) } }
                th.name scope="row" {
                    a href={ "#v" (version.number) } { "v" (version.number) } " " (version.status)
                    " " small { time datetime={ (version.added.replace(' ', "T")) "Z" } { (version.added) " UTC" } }
                }
            }
        };
        html! {
            section #versions {
                h2 { "Your versions" }
                (ranking(&versions, html! { th { "#" } th.name { "Version" } }, version_cells))
                (method(standings))
                (Axes::around(standings, versions.iter().copied()).chart(name))
            }
            @for row in &versions {
                section.rejected[row.version.rejection.is_some()] id={ "v" (row.version.number) } {
                    h2 { "Version " (row.version.number) ": " (row.version.status) }
                    ((self.actions)(row))
                    @if is_open(row) {
                        (self.version(row))
                    } @else {
                        details { summary { "How it fared" } (self.version(row)) }
                    }
                }
            }
        }
    }

    pub fn summary(&self) -> String {
        let Row { version, rank, rating, .. } = self.current;
        let (number, ranked) = (version.number, self.standings.ranked_count());
        let state = match rank.zip(*rating) {
            Some((rank, rating)) => {
                let elo = signed_elo(rating.elo);
                format!("Version {number} is number {rank} of {ranked}, at {elo} Elo.")
            }
            None if version.is_playing() => format!("Version {number} waits for its games."),
            None => "No version plays.".to_owned(),
        };
        match self.standings.last_if_rejected(self.current) {
            Some(last) => format!("Version {} was rejected. {state}", last.number),
            None => state,
        }
    }

    fn version(&self, row: &Row) -> Markup {
        let output = &row.details.build_output;
        html! {
            @if let Some(rejection) = &row.version.rejection {
                p { b { "Why:" } " " (message(&rejection.reason)) }
                @if !rejection.details.0.is_empty() { (explanation(&rejection.details, None)) }
            } @else if row.results.games == 0 {
                p { "It has passed the check, and has played no games." }
            } @else {
                (self.faults(row))
                (figures::against_baselines(self.standings, row))
                (figures::style(self.standings, row))
                (self.losses(row))
            }
            @if !output.is_empty() { h3 { "Build output" } pre { (output) } }
        }
    }

    fn faults(&self, row: &Row) -> Markup {
        let replay_of =
            |kind| row.details.replays.iter().find(|it| it.fault.as_ref() == Some(kind));
        html! {
            h3 { "Faults" }
            @if row.details.faults.is_empty() { p { "It has made none." } }
            @for faults in &row.details.faults {
                p {
                    b { (faults.kind) } ", " (counted(faults.count, "time")) ", first against "
                    (title(&self.standings.rows[faults.opponent].version)) ". "
                    @if let Some(link) = replay_of(&faults.kind).and_then(self.link) {
                        a href=(link) { "Watch that game" }
                    }
                }
                (explanation(&faults.details, None))
            }
        }
    }

    fn losses(&self, row: &Row) -> Markup {
        let losses = row.details.replays.iter().filter(|replay| replay.fault.is_none());
        let losses =
            Vec::from_iter(losses.filter_map(|replay| Some((replay, (self.link)(replay)?))));
        html! {
            @if !losses.is_empty() {
                h3 { "Games that it lost" }
                ul.games { @for (replay, link) in losses {
                    @let opponent = &self.standings.rows[replay.opponent];
                    @let results = self.standings.between(row, opponent);
                    li {
                        a href=(link) { "Loses to " (title(&opponent.version)) }
                        " " small { "as " (replay.seat) "; it lost " (results.losses()) " of their " (counted(results.games, "game")) }
                    }
                } }
            }
        }
    }
}
