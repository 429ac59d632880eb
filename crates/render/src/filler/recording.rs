//! A logged game. No cell ever changes owner, so when each was taken gives every position.

use std::io::Read;

use arena_games::filler::{Board, Cell, FillerReplay, Header, Heat, LogEntry, Piece, State};
use arena_games::{LogReader, Seat};

use crate::picture::Row;
use crate::picture::TextStyle::{self, Alarm, Faint, Plain, Strong};
use crate::replay_view::Loaded;

/// A game as far as its log could be read.
pub struct Recording {
    pub(super) header: Header,
    entries: Vec<LogEntry>,
    /// The start, and then each move.
    pub(super) steps: Vec<Step>,
    /// For each cell, the position at which it was taken, or `usize::MAX`.
    pub(super) taken_at: Vec<usize>,
    pub(super) end: State,
}

pub struct Step {
    first_entry: usize,
    /// The cells that its piece covers.
    pub cells: Vec<usize>,
    pub scores: Vec<u32>,
}

impl Recording {
    pub fn read(reader: &mut LogReader<impl Read>) -> Loaded<Self> {
        let header = Header::read(reader)?;
        let mut game = FillerReplay::new(&header);
        let scores = |state: &State| state.seats().map(|seat| state.score(seat)).collect();
        let mut steps =
            vec![Step { first_entry: 0, cells: Vec::new(), scores: scores(&game.state) }];
        let mut taken_at = vec![usize::MAX; game.state.board().cells.len()];
        header.map.starts.iter().for_each(|&(_, cell)| taken_at[cell] = 0);
        let (mut entries, mut current_piece) = (Vec::new(), Piece::default());
        let damage = loop {
            let entry = match reader.next_entry(&mut game) {
                Ok(Some(entry)) => entry,
                ending => break ending.err(),
            };
            match &entry {
                LogEntry::Piece(_, piece) => current_piece.clone_from(piece),
                &LogEntry::Move(_, spot) => {
                    let covered = game.state.board().cells_under(&current_piece, spot);
                    let (cells, scores) = (Vec::from_iter(covered.flatten()), scores(&game.state));
                    cells.iter().for_each(|&cell| taken_at[cell] = taken_at[cell].min(steps.len()));
                    steps.push(Step { first_entry: entries.len(), cells, scores });
                }
                _ => {}
            }
            entries.push(entry);
        };
        Ok((Self { header, entries, steps, taken_at, end: game.state }, damage))
    }

    /// The entries from move `at` up to the next move.
    pub(super) fn entries_of(&self, at: usize) -> &[LogEntry] {
        &self.entries[self.steps[at].first_entry
            ..self.steps.get(at + 1).map_or(self.entries.len(), |next| next.first_entry)]
    }

    pub(super) fn board(&self, at: usize) -> Board {
        let mut board = self.end.board().clone();
        for (cell, &taken_at) in board.cells.iter_mut().zip(&self.taken_at) {
            if taken_at > at && !cell.is_wall() {
                *cell = Cell::Free;
            }
        }
        board
    }

    /// The last piece that was handed out by position `at`, and to whom.
    pub(super) fn current_piece(&self, at: usize) -> Option<(Seat, &Piece)> {
        self.entries_of(at).iter().rev().find_map(|entry| match entry {
            LogEntry::Piece(seat, piece) => Some((*seat, piece)),
            _ => None,
        })
    }

    /// The heat for the seat that holds the current piece.
    pub(super) fn heat(&self, board: &Board, at: usize) -> Heat {
        Heat::new(board, self.current_piece(at).map_or(Seat::P1, |(seat, _)| seat))
    }

    /// `None` for an entry that is not shown.
    pub(super) fn describe(&self, entry: &LogEntry) -> Option<Row> {
        let name = |seat: Seat| Row::new(&self.header.common.players[seat], TextStyle::Seat(seat));
        Some(match entry {
            LogEntry::Move(seat, spot) => name(*seat)
                .then(format!(" places at row {}, column {}", spot.row, spot.column), Plain),
            LogEntry::Fault(seat, kind, text) => {
                name(*seat).then(format!(" {kind}: {text}"), Alarm)
            }
            LogEntry::Out(seat) => name(*seat).then(" is out", Strong),
            LogEntry::Piece(..) | LogEntry::End(_) => return None,
        })
    }

    /// The dialect, the size and the seed.
    pub(super) fn title(&self) -> Row {
        let Header { map, common } = &self.header;
        let seed = common.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let facts = format!(" as at {}, {}x{}{seed}", map.dialect, map.rows, map.columns);
        Row::strong("Filler").then(facts, Faint)
    }
}
