//! A logged game. No cell ever changes hands, so one number for each gives every position.

use std::io::Read;

use arena_games::filler::{Board, Contest, Entry, Header, Heat, Piece, Replay};
use arena_games::lines::FileError;
use arena_games::log::Stream;
use arena_games::seat::Seat;

use crate::picture::{Row, Tone};

/// A game as far as its log could be read.
pub struct Recording {
    pub(super) header: Header,
    entries: Vec<Entry>,
    /// The start, and then each move.
    pub(super) steps: Vec<Step>,
    /// For each cell that is taken in the end, the position from which on it is.
    pub(super) taken_at: Vec<usize>,
    pub(super) end: Contest,
}

pub struct Step {
    /// Where its entries begin.
    from: usize,
    /// Those that its piece covers.
    pub cells: Vec<usize>,
    pub scores: Vec<u32>,
}

impl Recording {
    /// Reads the game that `stream` has just started, and says what stopped it short, if anything did.
    pub fn read(stream: &mut Stream<impl Read>) -> Result<(Self, Option<FileError>), FileError> {
        let header = Header::read(stream)?;
        let mut game = Replay::new(&header);
        let scores = |contest: &Contest| contest.seats().map(|seat| contest.score(seat)).collect();
        let mut steps = vec![Step { from: 0, cells: Vec::new(), scores: scores(&game.contest) }];
        let mut taken_at = vec![usize::MAX; game.contest.board().owners.len()];
        header.map.starts.iter().for_each(|&(_, cell)| taken_at[cell] = 0);
        let (mut entries, mut hand) = (Vec::new(), Piece::default());
        let damage = loop {
            let entry = match stream.next_entry(&mut game) {
                Ok(Some(entry)) => entry,
                ending => break ending.err(),
            };
            match &entry {
                Entry::Piece(_, piece) => hand.clone_from(piece),
                &Entry::Move(_, spot) => {
                    let cells =
                        Vec::from_iter(game.contest.board().cells_under(&hand, spot).flatten());
                    cells.iter().for_each(|&cell| taken_at[cell] = taken_at[cell].min(steps.len()));
                    steps.push(Step { from: entries.len(), cells, scores: scores(&game.contest) });
                }
                _ => {}
            }
            entries.push(entry);
        };
        Ok((Self { header, entries, steps, taken_at, end: game.contest }, damage))
    }

    /// Move number `at`, and all up to the next.
    pub(super) fn entries_of(&self, at: usize) -> &[Entry] {
        &self.entries[self.steps[at].from
            ..self.steps.get(at + 1).map_or(self.entries.len(), |next| next.from)]
    }

    pub(super) fn board(&self, at: usize) -> Board {
        let mut board = self.end.board().clone();
        board
            .owners
            .iter_mut()
            .zip(&self.taken_at)
            .filter(|(_, from)| **from > at)
            .for_each(|(owner, _)| *owner = None);
        board
    }

    /// The last piece that was handed out by position `at`, and to whom.
    pub(super) fn hand(&self, at: usize) -> Option<(Seat, &Piece)> {
        self.entries_of(at).iter().rev().find_map(|entry| match entry {
            Entry::Piece(seat, piece) => Some((*seat, piece)),
            _ => None,
        })
    }

    /// For the side that has the piece.
    pub(super) fn heat(&self, board: &Board, at: usize) -> Heat {
        Heat::new(board, self.hand(at).map_or(Seat::P1, |(seat, _)| seat))
    }

    /// One entry in a line, if it is worth one.
    pub(super) fn tell(&self, entry: &Entry) -> Option<Row> {
        let name = |seat: Seat| Row::new(&self.header.billing.players[seat], Tone::Seat(seat));
        Some(match entry {
            Entry::Move(seat, spot) => name(*seat)
                .then(format!(" places at row {}, column {}", spot.row, spot.column), Tone::Plain),
            Entry::Fault(seat, kind, text) => {
                name(*seat).then(format!(" {kind}: {text}"), Tone::Alarm)
            }
            Entry::Out(seat) => name(*seat).then(" is out", Tone::Strong),
            Entry::Piece(..) | Entry::End(_) => return None,
        })
    }

    /// The dialect, the size and the seed.
    pub(super) fn headline(&self) -> Row {
        let Header { map, billing } = &self.header;
        let seed = billing.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        Row::new("Filler", Tone::Strong).then(
            format!(" as at {}, {}x{}{seed}", map.dialect, map.rows, map.columns),
            Tone::Faint,
        )
    }
}
