//! A game in words.

use arena_games::battleship::{Entry, Header, Report, Rules, Shot};
use arena_games::seat::Seat;

use super::recording::Recording;
use crate::picture::{Row, Tone};

/// The board, the rules that are not the usual ones, and the seed, which no seat knows.
pub fn headline(header: &Header, viewer: Option<Seat>) -> Row {
    let rules = header.map.rules.all().into_iter().zip(Rules::default().all());
    let mut facts = format!(" {}", header.map.size);
    facts.extend(rules.filter(|(rule, usual)| rule != usual).map(|(rule, _)| format!(", {rule}")));
    facts.extend(
        header.billing.seed.filter(|_| viewer.is_none()).map(|seed| format!(", seed {seed}")),
    );
    Row::new("Battleship", Tone::Strong).then(facts, Tone::Faint)
}

/// One entry in a line, if it is worth one and `viewer` would know of it.
pub fn tell(recording: &Recording, entry: &Entry, viewer: Option<Seat>) -> Option<Row> {
    let name = |seat: Seat| Row::new(&recording.header.billing.players[seat], Tone::Seat(seat));
    let is_own = |seat: &Seat| viewer.is_none_or(|viewer| viewer == *seat);
    Some(match entry {
        Entry::Shot(shot @ Shot { shooter, target, cell, .. }) => {
            let ship = |ship: usize| &recording.header.map.fleet[ship].name;
            let (outcome, tone) = match *report(recording, shot, viewer) {
                Report::Miss => ("miss".to_owned(), Tone::Plain),
                Report::Hit(None) => ("hit".to_owned(), Tone::Strong),
                Report::Hit(Some(hit)) => (format!("hits the {}", ship(hit)), Tone::Strong),
                Report::Sunk(sunk, _) => (format!("sinks the {}", ship(sunk)), Tone::Strong),
            };
            name(*shooter)
                .then(" fires at ", Tone::Plain)
                .then(&recording.header.billing.players[*target], Tone::Seat(*target))
                .then(format!(" {cell}: "), Tone::Plain)
                .then(outcome, tone)
        }
        Entry::Note(seat, text) if is_own(seat) => {
            name(*seat).then(format!(" # {text}"), Tone::Note)
        }
        Entry::Fault(seat, kind, text) if is_own(seat) => {
            name(*seat).then(format!(" {kind}: {text}"), Tone::Alarm)
        }
        Entry::Out(seat) => name(*seat).then(" is out", Tone::Plain),
        _ => return None,
    })
}

/// What `viewer` was told of a shot.
pub fn report<'a>(recording: &'a Recording, shot: &'a Shot, viewer: Option<Seat>) -> &'a Report {
    let board = recording
        .end
        .board(shot.target)
        .filter(|_| viewer.is_some_and(|viewer| viewer != shot.target));
    board.and_then(|board| board.told().report_of(shot.cell)).unwrap_or(&shot.outcome)
}
