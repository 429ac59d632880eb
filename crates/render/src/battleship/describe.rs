//! A game's title and log entries as lines of text.

use arena_games::Seat;
use arena_games::battleship::{Header, LogEntry, Rules, Shot, ShotResult};

use super::recording::Recording;
use crate::picture::Row;
use crate::picture::TextStyle::{self, Alarm, Faint, Note, Plain, Strong};

/// The size, any rules that are not the defaults, and the seed, which is hidden from seats.
pub fn title(header: &Header, viewer: Option<Seat>) -> Row {
    let rules = header.map.rules.all().into_iter().zip(Rules::default().all());
    let mut facts = format!(" {}", header.map.size);
    facts.extend(
        rules.filter(|(rule, default)| rule != default).map(|(rule, _)| format!(", {rule}")),
    );
    if let (Some(seed), None) = (header.common.seed, viewer) {
        facts += &format!(", seed {seed}");
    }
    Row::strong("Battleship").then(facts, Faint)
}

/// `None` for an entry that is not shown, or that `viewer` would not know of.
pub fn describe(recording: &Recording, entry: &LogEntry, viewer: Option<Seat>) -> Option<Row> {
    let name = |seat: Seat| Row::new(&recording.header.common.players[seat], TextStyle::Seat(seat));
    let is_own = |seat: &Seat| viewer.is_none_or(|viewer| viewer == *seat);
    Some(match entry {
        LogEntry::Shot(shot @ Shot { shooter, target, cell, .. }) => {
            let ship = |ship: usize| &recording.header.map.fleet[ship].name;
            let (outcome, style) = match *result_seen(recording, shot, viewer) {
                ShotResult::Miss => ("miss".to_owned(), Plain),
                ShotResult::Hit(None) => ("hit".to_owned(), Strong),
                ShotResult::Hit(Some(hit)) => (format!("hits the {}", ship(hit)), Strong),
                ShotResult::Sunk(sunk, _) => (format!("sinks the {}", ship(sunk)), Strong),
            };
            name(*shooter)
                .then(" fires at ", Plain)
                .joined(name(*target))
                .then(format!(" {cell}: "), Plain)
                .then(outcome, style)
        }
        LogEntry::Note(seat, text) if is_own(seat) => name(*seat).then(format!(" # {text}"), Note),
        LogEntry::Fault(seat, kind, text) if is_own(seat) => {
            name(*seat).then(format!(" {kind}: {text}"), Alarm)
        }
        LogEntry::Out(seat) => name(*seat).then(" is out", Plain),
        _ => return None,
    })
}

/// What `viewer` was told of a shot.
pub fn result_seen<'a>(
    recording: &'a Recording,
    shot: &'a Shot,
    viewer: Option<Seat>,
) -> &'a ShotResult {
    if viewer.is_none_or(|viewer| viewer == shot.target) {
        return &shot.outcome;
    }
    let board = recording.end.board(shot.target);
    board.and_then(|board| board.opponent_view().result_at(shot.cell)).unwrap_or(&shot.outcome)
}
