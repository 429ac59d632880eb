//! A logged game, and the position after any number of its shots.

use std::io::Read;
use std::ops::Range;
use std::sync::OnceLock;

use arena_games::battleship::{
    Battle, Berths, Board, CellSet, CellValues, Chart, Entry, Header, Replay, Shot,
};
use arena_games::lines::FileError;
use arena_games::log::{Chronicle, Stream, Title};
use arena_games::seat::Seat;

use super::memo::Memo;

/// A game as far as its log could be read.
pub struct Recording {
    pub(super) header: Header,
    entries: Vec<Entry>,
    pub(super) shots: Vec<Move>,
    /// After the last entry.
    pub(super) end: Battle,
    pub(super) berths: OnceLock<Berths>,
    pub(super) memo: Memo,
}

/// A shot, and where it stands in the game.
pub struct Move {
    pub shot: Shot,
    /// Where the entries that came with it begin.
    from: usize,
    /// The first shot of its turn, from 0.
    opener: usize,
    /// The board as the shooter knew it: none of a salvo's results come before all are fired.
    pub aimed_at: State,
}

/// A board after it has taken so many shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub seat: Seat,
    pub taken: usize,
}

/// The shots of one turn, and what their bot said that it thought.
pub struct Turn<'a> {
    pub shooter: Seat,
    pub aimed_at: State,
    pub shots: Range<usize>,
    pub cells: CellSet,
    pub opinion: Option<&'a CellValues>,
}

impl Recording {
    /// Reads the game that `stream` has just started, and says what stopped it short, if anything did.
    pub fn read(
        stream: &mut Stream<impl Read>,
        title: &Title,
        memo: &Memo,
    ) -> Result<(Self, Option<FileError>), FileError> {
        let header = Header::read(stream, title)?;
        let mut game = Replay::new(&header);
        let end = game.battle().clone();
        let (entries, shots, berths) = Default::default();
        let mut recording = Self { header, entries, shots, end, berths, memo: memo.clone() };
        let mut taken = [0; Seat::MAX];
        let damage = loop {
            let is_in_salvo = game.battle().turn().is_some_and(|turn| turn.target.is_some());
            match stream.next_entry(&mut game) {
                Ok(Some(entry)) => recording.push(entry, is_in_salvo, &mut taken),
                ending => break ending.err(),
            }
        };
        recording.end = game.battle().clone();
        Ok((recording, damage))
    }

    fn push(&mut self, entry: Entry, is_in_salvo: bool, taken: &mut [usize]) {
        match &entry {
            Entry::Shot(shot) => {
                let is_aside = |entry: &&Entry| match entry {
                    Entry::Note(seat, _) | Entry::Heat(seat, ..) | Entry::Fault(seat, ..) => {
                        *seat == shot.shooter
                    }
                    _ => false,
                };
                let from =
                    self.entries.len() - self.entries.iter().rev().take_while(is_aside).count();
                let (opener, aimed_at) = match self.shots.last().filter(|_| is_in_salvo) {
                    Some(last) => (last.opener, last.aimed_at),
                    None => (
                        self.shots.len(),
                        State { seat: shot.target, taken: taken[shot.target.index()] },
                    ),
                };
                taken[shot.target.index()] += 1;
                self.shots.push(Move { shot: shot.clone(), from, opener, aimed_at });
            }
            Entry::Heat(..) => drop(self.entries.pop_if(|last| matches!(last, Entry::Heat(..)))),
            _ => {}
        }
        self.entries.push(entry);
    }

    /// Shot number `at`, what came with it, and what followed from it. For 0, the placing.
    pub(super) fn entries_of(&self, at: usize) -> &[Entry] {
        let start = at.checked_sub(1).map_or(0, |shot| self.shots[shot].from);
        &self.entries[start..self.end_of(at)]
    }

    fn end_of(&self, at: usize) -> usize {
        self.shots.get(at).map_or(self.entries.len(), |next| next.from)
    }

    /// The position after `at` shots, or the last one.
    pub(super) fn position(&self, at: usize) -> Position<'_> {
        let at = at.min(self.shots.len());
        let mut replay = Replay::new(&self.header);
        // Every entry was checked when it was read.
        let _ = self.entries[..self.end_of(at)].iter().try_for_each(|entry| replay.apply(entry));
        Position { recording: self, at, replay }
    }

    /// The turn that has the shot with this `index`, from 0.
    pub(super) fn turn_of(&self, index: usize) -> Turn<'_> {
        let Move { shot, opener, aimed_at, .. } = &self.shots[index];
        let salvo = self.shots[*opener..].iter().take_while(|later| later.opener == *opener);
        let cells: CellSet = salvo.map(|later| later.shot.cell).collect();
        let opinion = self.entries_of(opener + 1).iter().rev().find_map(|entry| match entry {
            Entry::Heat(seat, target, values)
                if (*seat, *target) == (shot.shooter, shot.target) =>
            {
                Some(values)
            }
            _ => None,
        });
        Turn {
            shooter: shot.shooter,
            aimed_at: *aimed_at,
            shots: *opener..opener + cells.len(),
            cells,
            opinion,
        }
    }

    /// The last turn up to position `at` in which `seat`, or anybody, said what it thought.
    pub(super) fn thinking(&self, at: usize, seat: Option<Seat>) -> Option<Turn<'_>> {
        let opens_turn = |&index: &usize| self.shots[index].opener == index;
        let mut turns = (0..at).rev().filter(opens_turn).map(|index| self.turn_of(index));
        turns.find(|turn| turn.opinion.is_some() && seat.is_none_or(|seat| seat == turn.shooter))
    }

    /// Every board after every shot at it.
    pub(super) fn all_states(&self) -> impl Iterator<Item = State> {
        self.end.seats().flat_map(|seat| {
            let shots = self.end.board(seat).map_or(0, |board| board.told().shots().len());
            (0..=shots).map(move |taken| State { seat, taken })
        })
    }

    /// A board in some `state`, unless its seat placed no fleet.
    pub(super) fn board(&self, State { seat, taken }: State) -> Option<Board> {
        let last = self.end.board(seat)?;
        let mut board = Board::new(&self.header.map, last.layout().clone());
        last.told().shots()[..taken].iter().for_each(|&(cell, _)| drop(board.take_shot(cell)));
        Some(board)
    }

    /// What its opponents knew of a board in some `state`.
    pub(super) fn told(&self, state: State) -> Chart {
        self.board(state).map_or_else(|| Chart::new(&self.header.map), |board| board.told().clone())
    }
}

/// A game after some of its shots.
pub struct Position<'a> {
    pub recording: &'a Recording,
    /// How many shots have been fired.
    pub at: usize,
    replay: Replay,
}

impl Position<'_> {
    /// The boards, and whose turn it is.
    pub fn battle(&self) -> &Battle {
        self.replay.battle()
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.recording.header.billing.players[seat]
    }

    /// The shot that led here.
    pub fn last_shot(&self) -> Option<&Shot> {
        Some(&self.recording.shots[self.at.checked_sub(1)?].shot)
    }

    /// Who won and why, once that is decided.
    pub fn summary(&self) -> Option<String> {
        self.battle().summary(&self.recording.header.billing.players)
    }

    pub fn state(&self, seat: Seat) -> State {
        State {
            seat,
            taken: self.battle().board(seat).map_or(0, |board| board.told().shots().len()),
        }
    }
}
