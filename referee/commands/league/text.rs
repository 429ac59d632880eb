//! A league in a terminal.

use std::path::Path;

use arena_competition::league::{Admission, Row, Standings, Verdict};
use arena_site::Deadline;
use arena_text::{push_line, signed};

use crate::console::{BAD, FAINT, GOOD, STRONG, WARNING};
use crate::{fault_text, table};

const COLUMNS: [&str; 11] =
    ["rank", "name", "version", "Elo", "±", "games", "wins", "draws", "losses", "faults", "status"];

pub fn table(standings: &Standings, rows: &[&Row]) -> String {
    let mut text = format!("{STRONG}{}{STRONG:#}\n\n", standings.headline());
    text += &table::aligned(COLUMNS, &["name", "status"], rows.iter().copied().map(cells));
    push_line!(text, "\n{FAINT}{}{FAINT:#}", standings.zero());
    let rejected = rows.iter().filter_map(|row| match row.version.is_playing() {
        true => standings
            .last_if_rejected(row)
            .filter(|last| rows.iter().all(|it| it.version.id != last.id)),
        false => Some(&row.version),
    });
    for version in rejected {
        if let Some(rejection) = &version.rejection {
            push_line!(
                text,
                "{WARNING}rejected:{WARNING:#} {}: {}",
                version.title(),
                rejection.reason
            );
        }
    }
    text
}

fn cells(Row { version, rank, rating, results, .. }: &Row) -> [String; 11] {
    let or_none = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let [games, wins, draws, losses] = results.counts().map(|count| count.to_string());
    [
        or_none(rank.map(|rank| rank.to_string())),
        version.name.clone(),
        or_none((!version.is_baseline).then(|| version.number.to_string())),
        or_none(rating.map(|rating| signed(rating.elo))),
        or_none(rating.map(|rating| format!("{:.0}", rating.error))),
        games,
        wins,
        draws,
        losses,
        results.faults().to_string(),
        if version.is_baseline { "baseline".to_owned() } else { version.status.to_string() },
    ]
}

/// The verdict, and the details of a rejection.
pub fn admission(admission: &Admission) -> String {
    match &admission.verdict {
        Verdict::Rejected(rejection) => verdict(admission) + &fault_text::rows(&rejection.details),
        _ => verdict(admission),
    }
}

/// In one line.
pub fn verdict(Admission { version, verdict, previous, .. }: &Admission) -> String {
    let (style, word, remark) = match verdict {
        Verdict::Accepted => (GOOD, "playing", String::new()),
        Verdict::Restored => (GOOD, "playing", ": it has the same contents".to_owned()),
        Verdict::Unchanged => (FAINT, "unchanged", String::new()),
        Verdict::Rejected(rejection) => (BAD, "rejected", format!(": {}", rejection.reason)),
    };
    let fate = if matches!(verdict, Verdict::Rejected(_)) { "plays on" } else { "is retired" };
    let previous = previous.as_ref().map(|it| format!(" (v{} {fate})", it.number));
    let (title, previous) = (version.title(), previous.unwrap_or_default());
    format!("{style}{word:<9}{style:#}  {title}{previous}{remark}\n")
}

pub fn deadline(deadline: Option<Deadline>) -> String {
    match deadline {
        None => "Uploads have no deadline.\n".to_owned(),
        Some(deadline) if deadline.has_passed() => format!("Uploads closed at {deadline}.\n"),
        Some(deadline) => format!("Uploads close at {deadline}.\n"),
    }
}

/// The start of a `command` for the league in `folder`, as it would be typed.
pub fn command_for(command: &str, folder: &Path) -> String {
    format!("referee league {command} {}", arena_runner::shell::quote_path(folder))
}
