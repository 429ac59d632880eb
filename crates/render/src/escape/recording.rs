//! A logged game, with every position, and the part of the board that it is played on.

use std::collections::HashMap;
use std::io::Read;
use std::sync::OnceLock;

use arena_games::escape::{Area, Conflict, EscapeReplay, Header, LogEntry, Piece, Point, State};
use arena_games::{LogReader, Seat};
use arena_text::counted;

use crate::picture::Row;
use crate::picture::TextStyle::{self, Alarm, Faint, Note, Plain, Strong};
use crate::replay_view::Loaded;

/// A game whose bounds hold more cells has no heat.
const MAX_HEAT_CELLS: usize = 250_000;

/// A game as far as its log could be read.
pub struct Recording {
    pub(super) header: Header,
    /// The start, and then each move.
    pub(super) steps: Vec<Step>,
    /// The whole board or, if that is endless or vast, the part that the game uses.
    pub(super) bounds: Area,
    heat: OnceLock<HashMap<Point, u32>>,
}

pub struct Step {
    pub state: State,
    /// The path of the move that led here.
    pub path: Vec<Point>,
    /// That move's log entry, and those that came with it.
    pub entries: Vec<LogEntry>,
}

pub struct MoveOutcome {
    pub piece: Piece,
    /// The enemy that it landed on.
    pub enemy: Option<Piece>,
    pub has_escaped: bool,
}

impl Recording {
    pub fn read(reader: &mut LogReader<impl Read>) -> Loaded<Self> {
        let header = Header::read(reader)?;
        let mut game = EscapeReplay::new(&header);
        let step = |game: &EscapeReplay, entries| Step {
            state: game.state.clone(),
            path: game.path.clone(),
            entries,
        };
        let (mut steps, mut entries) = (vec![step(&game, Vec::new())], Vec::new());
        let damage = loop {
            match reader.next_entry(&mut game) {
                Ok(Some(entry @ LogEntry::Move(..))) => {
                    entries.push(entry);
                    steps.push(step(&game, std::mem::take(&mut entries)));
                }
                Ok(Some(entry)) => entries.push(entry),
                ending => break ending.err(),
            }
        };
        if let Some(last) = steps.last_mut() {
            last.entries.append(&mut entries);
            last.state = game.state;
        }
        let map = &header.map;
        let visited = steps.iter().flat_map(|step| step.path.iter().copied());
        let starts = map.pieces.iter().map(|piece| piece.at);
        let used = Area::bounding(map.terrain.keys().copied().chain(starts).chain(visited));
        let margin = if map.size.x > 0 && map.size.y > 0 { 30 } else { 2 };
        let bounds = used.widened(margin).intersection(map.area());
        Ok((Self { header, steps, bounds, heat: OnceLock::new() }, damage))
    }

    /// The steps to the nearest exit, for each cell in the bounds that has a path to one.
    pub(super) fn heat(&self) -> &HashMap<Point, u32> {
        let (rows, columns) = self.bounds.size();
        self.heat.get_or_init(|| {
            if rows.saturating_mul(columns) <= MAX_HEAT_CELLS {
                self.header.map.steps_to_exit(self.bounds)
            } else {
                HashMap::new()
            }
        })
    }

    /// At most `rows` by `columns` of the bounds, centred on the last move, or for a `viewer` on
    /// its first piece.
    pub(super) fn window(
        &self,
        at: usize,
        viewer: Option<Seat>,
        rows: usize,
        columns: usize,
    ) -> Area {
        let (Area { first, last }, step) = (self.bounds, &self.steps[at]);
        let mut pieces = step.state.pieces().iter();
        let piece = pieces.find(|piece| viewer.is_none_or(|viewer| viewer == piece.seat));
        let last_move = if viewer.is_none() { step.path.last().copied() } else { None };
        let middle = last_move.or(piece.map(|piece| piece.at)).unwrap_or(first);
        let span = |middle: i32, first: i32, last: i32, count: usize| {
            let beyond = count.clamp(1, 10_000) as i32 - 1;
            let start = (middle - beyond / 2).min(last - beyond).max(first);
            (start, last.min(start + beyond))
        };
        let (down, across) =
            (span(middle.x, first.x, last.x, rows), span(middle.y, first.y, last.y, columns));
        Area { first: Point { x: down.0, y: across.0 }, last: Point { x: down.1, y: across.1 } }
    }

    pub(super) fn outcome(&self, at: usize) -> Option<MoveOutcome> {
        let (before, path) = (&self.steps[at.checked_sub(1)?].state, &self.steps[at].path);
        let (piece, to) = (before.piece_at(*path.first()?)?, *path.last()?);
        let has_escaped = self.header.map.terrain.contains_key(&to);
        Some(MoveOutcome { piece, enemy: before.piece_at(to), has_escaped })
    }

    pub(super) fn kind_name(&self, piece: Piece) -> &str {
        &self.header.map.kinds[piece.kind].name
    }

    /// The first letter of its kind: a capital for `p1`.
    pub(super) fn letter(&self, piece: Piece) -> char {
        let letter =
            self.kind_name(piece).chars().next().filter(char::is_ascii_alphabetic).unwrap_or('p');
        if piece.seat == Seat::P1 {
            letter.to_ascii_uppercase()
        } else {
            letter.to_ascii_lowercase()
        }
    }

    /// `entry` is one of position `at`. `None` if it is not shown.
    pub(super) fn describe(&self, at: usize, entry: &LogEntry) -> Option<Row> {
        let name = |seat: Seat| Row::new(&self.header.common.players[seat], TextStyle::Seat(seat));
        Some(match entry {
            LogEntry::Move(seat, made) => {
                let outcome = self.outcome(at)?;
                let (kind, from, to) = (self.kind_name(outcome.piece), made.from, made.to);
                let row = name(*seat).then(format!(" moves the {kind} from {from} to {to}"), Plain);
                row.then(self.describe_outcome(at, &outcome).unwrap_or_default(), Strong)
            }
            LogEntry::Note(seat, text) => name(*seat).then(format!(" # {text}"), Note),
            LogEntry::Fault(seat, kind, text) => {
                name(*seat).then(format!(" {kind}: {text}"), Alarm)
            }
            LogEntry::Out(seat) => name(*seat).then(" forfeits", Plain),
            LogEntry::End(_) => return None,
        })
    }

    fn describe_outcome(&self, at: usize, outcome: &MoveOutcome) -> Option<String> {
        let MoveOutcome { piece, enemy, has_escaped } = outcome;
        if *has_escaped {
            return Some(format!(": it escapes, for {}", counted(piece.value, "point")));
        }
        let (enemy, survivor) = ((*enemy)?, self.steps[at].state.piece_at((*enemy)?.at));
        let kind = self.kind_name(enemy);
        Some(match survivor {
            Some(survivor) if survivor.seat == piece.seat => format!(": it takes the {kind}"),
            Some(_) => format!(": it falls to the {kind}"),
            None => format!(": it and the {kind} both fall"),
        })
    }

    /// The board, the rules and the seed.
    pub(super) fn title(&self) -> Row {
        let Header { map, common } = &self.header;
        let [rows, columns] = [map.size.x, map.size.y]
            .map(|side| if side == 0 { "∞".to_owned() } else { side.to_string() });
        let mut facts = format!(" {} {rows}x{columns}", map.shape);
        facts.extend(map.goal.map(|goal| format!(", first to {goal}")));
        facts += match map.conflict {
            Conflict::None => "",
            Conflict::Remove => ", remove",
            Conflict::Points => ", point conflict",
        };
        facts.extend(common.seed.map(|seed| format!(", seed {seed}")));
        Row::strong("Escape").then(facts, Faint)
    }
}
