//! A logged game, and the position after any number of its shots.

use std::io::Read;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use arena_games::battleship::{
    BattleshipReplay, Board, CellSet, CellValues, Effort, Evidence, Header, Heat, LogEntry,
    Observation, Placements, Shot, State,
};
use arena_games::{LogReader, Replay, Seat, TitleLine};

use super::heat_cache::{BoardState, HeatCache, TrueHeat};
use crate::heat_view::HeatView;
use crate::replay_view::Loaded;

/// A game as far as its log could be read.
pub struct Recording {
    pub(super) header: Header,
    entries: Vec<LogEntry>,
    pub(super) shots: Vec<Move>,
    /// After the last entry.
    pub(super) end: State,
    placements: OnceLock<Placements>,
    pub(super) heat_cache: HeatCache,
}

pub struct Move {
    pub shot: Shot,
    /// The index of the first log entry that came with this shot.
    first_entry: usize,
    /// The first shot of its turn, from 0.
    turn_start: usize,
    /// The board as the shooter knew it: none of a salvo's results come before all are fired.
    pub aimed_at: BoardState,
}

/// The shots of one turn, and the heat that the bot sent with them.
pub struct Turn<'a> {
    pub shooter: Seat,
    pub aimed_at: BoardState,
    pub shots: Range<usize>,
    pub cells: CellSet,
    pub bot_heat: Option<&'a CellValues>,
}

impl Recording {
    pub fn read(
        reader: &mut LogReader<impl Read>,
        title: &TitleLine,
        heat_cache: &HeatCache,
    ) -> Loaded<Self> {
        let header = Header::read(reader, title)?;
        let mut game = BattleshipReplay::new(&header);
        let end = game.state().clone();
        let (entries, shots, placements) = Default::default();
        let mut recording =
            Self { header, entries, shots, end, placements, heat_cache: heat_cache.clone() };
        let mut taken = [0; Seat::MAX];
        let damage = loop {
            let is_in_salvo = game.state().turn().is_some_and(|turn| turn.target.is_some());
            match reader.next_entry(&mut game) {
                Ok(Some(entry)) => recording.push(entry, is_in_salvo, &mut taken),
                ending => break ending.err(),
            }
        };
        recording.end = game.state().clone();
        Ok((recording, damage))
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The game after its last entry.
    pub fn end(&self) -> &State {
        &self.end
    }

    /// The index of each turn's first shot, with its shooter.
    pub fn turn_starts(&self) -> impl DoubleEndedIterator<Item = (usize, Seat)> {
        let starts = self.shots.iter().enumerate().filter(|(index, it)| it.turn_start == *index);
        starts.map(|(index, first)| (index, first.shot.shooter))
    }

    /// The board before the turn that has the shot with this `index`, and the cells of that turn.
    pub fn board_and_cells(&self, index: usize) -> Option<(Board, CellSet)> {
        let turn = self.turn_of(index);
        Some((self.board(turn.aimed_at)?, turn.cells))
    }

    fn push(&mut self, entry: LogEntry, is_in_salvo: bool, taken: &mut [usize]) {
        match &entry {
            LogEntry::Shot(shot) => {
                let is_annotation = |entry: &&LogEntry| match entry {
                    LogEntry::Note(seat, _)
                    | LogEntry::Heat(seat, ..)
                    | LogEntry::Fault(seat, ..) => *seat == shot.shooter,
                    _ => false,
                };
                let first_entry = self.entries.len()
                    - self.entries.iter().rev().take_while(is_annotation).count();
                let board = BoardState { seat: shot.target, taken: taken[shot.target.index()] };
                let (turn_start, aimed_at) = match self.shots.last() {
                    Some(last) if is_in_salvo => (last.turn_start, last.aimed_at),
                    _ => (self.shots.len(), board),
                };
                taken[shot.target.index()] += 1;
                self.shots.push(Move { shot: shot.clone(), first_entry, turn_start, aimed_at });
            }
            LogEntry::Heat(..) => {
                drop(self.entries.pop_if(|last| matches!(last, LogEntry::Heat(..))))
            }
            _ => {}
        }
        self.entries.push(entry);
    }

    /// The entries of shot `at`, with its annotations and consequences. For 0, the ship placing.
    pub(super) fn entries_of(&self, at: usize) -> &[LogEntry] {
        let start = at.checked_sub(1).map_or(0, |shot| self.shots[shot].first_entry);
        &self.entries[start..self.end_of(at)]
    }

    fn end_of(&self, at: usize) -> usize {
        self.shots.get(at).map_or(self.entries.len(), |next| next.first_entry)
    }

    /// The position after `at` shots, or the last one.
    pub(super) fn position(&self, at: usize) -> Position<'_> {
        let replay = BattleshipReplay::new(&self.header);
        let mut position = Position { recording: self, at: 0, replay };
        position.apply_entries();
        (0..at.min(self.shots.len())).for_each(|_| position.advance());
        position
    }

    /// The turn that has the shot with this `index`, from 0.
    pub(super) fn turn_of(&self, index: usize) -> Turn<'_> {
        let Move { shot, turn_start, aimed_at, .. } = &self.shots[index];
        let salvo =
            self.shots[*turn_start..].iter().take_while(|later| later.turn_start == *turn_start);
        let cells: CellSet = salvo.map(|later| later.shot.cell).collect();
        let bot_heat = self.entries_of(turn_start + 1).iter().rev().find_map(|entry| match entry {
            LogEntry::Heat(by, at, heat) if (*by, *at) == (shot.shooter, shot.target) => Some(heat),
            _ => None,
        });
        let shots = *turn_start..turn_start + cells.len();
        Turn { shooter: shot.shooter, aimed_at: *aimed_at, shots, cells, bot_heat }
    }

    /// The last turn up to position `at` in which `seat`, or with `None` any seat, sent heat.
    pub(super) fn bot_heat_turn(&self, at: usize, seat: Option<Seat>) -> Option<Turn<'_>> {
        let starts = self.turn_starts().rev().filter(|&(index, _)| index < at);
        let mut turns = starts.map(|(index, _)| self.turn_of(index));
        turns.find(|turn| turn.bot_heat.is_some() && seat.is_none_or(|seat| seat == turn.shooter))
    }

    /// Every board after every shot at it.
    pub(super) fn all_states(&self) -> impl Iterator<Item = BoardState> {
        self.end.seats().flat_map(|seat| {
            let shots = self.end.board(seat).map_or(0, |board| board.opponent_view().shots().len());
            (0..=shots).map(move |taken| BoardState { seat, taken })
        })
    }

    /// `None` if its seat placed no fleet.
    pub(super) fn board(&self, BoardState { seat, taken }: BoardState) -> Option<Board> {
        let last = self.end.board(seat)?;
        let mut board = Board::new(&self.header.map, last.layout().clone());
        last.opponent_view().shots()[..taken]
            .iter()
            .for_each(|&(cell, _)| drop(board.take_shot(cell)));
        Some(board)
    }

    /// What the opponents knew of a board.
    pub(super) fn observation(&self, board_state: BoardState) -> Observation {
        self.board(board_state).map_or_else(
            || Observation::new(&self.header.map),
            |board| board.opponent_view().clone(),
        )
    }

    /// The effort for each board when a whole game's heat is computed.
    pub(super) fn bulk_effort(&self) -> Effort {
        Effort::affordable_on(&self.header.map)
    }

    /// Computes a heat, unless that is done or under way. Says whether it did.
    pub(super) fn compute_heat(&self, state: BoardState, effort: Effort) -> bool {
        self.heat_cache.fill((state, effort), || {
            let map = &self.header.map;
            let placements = self.placements.get_or_init(|| Placements::new(map));
            let evidence = Evidence::new(map, placements, &self.observation(state));
            let heat = Heat::new(&evidence, effort, self.end.board(state.seat).map(Board::layout));
            heat.map(|Heat { cells, layouts, steps, .. }| TrueHeat { cells, layouts, steps })
        })
    }

    /// The thorough heat, computed now if need be.
    pub(super) fn heat(&self, state: BoardState) -> Option<Arc<TrueHeat>> {
        self.compute_heat(state, Effort::Thorough);
        self.heat_cache.best(state)
    }
}

/// A game after some of its shots.
pub struct Position<'a> {
    pub recording: &'a Recording,
    /// How many shots have been fired.
    pub at: usize,
    replay: BattleshipReplay,
}

impl Position<'_> {
    /// Goes on by one shot, which there must be.
    pub fn advance(&mut self) {
        self.at += 1;
        self.apply_entries();
    }

    fn apply_entries(&mut self) {
        // Every entry was checked when it was read.
        let _ = self.recording.entries_of(self.at).iter().try_for_each(|it| self.replay.apply(it));
    }

    pub fn state(&self) -> &State {
        self.replay.state()
    }

    pub fn name(&self, seat: Seat) -> &str {
        &self.recording.header.common.players[seat]
    }

    /// The shot that led here.
    pub fn last_shot(&self) -> Option<&Shot> {
        Some(&self.recording.shots[self.at.checked_sub(1)?].shot)
    }

    pub fn summary(&self) -> Option<String> {
        self.state().summary(&self.recording.header.common.players)
    }

    pub fn board_state(&self, seat: Seat) -> BoardState {
        let shots = self.state().board(seat).map(|board| board.opponent_view().shots());
        BoardState { seat, taken: shots.map_or(0, <[_]>::len) }
    }

    /// The board of the last shot, as its shooter knew it.
    pub fn aimed_at(&self) -> Option<BoardState> {
        Some(self.recording.shots[self.at.checked_sub(1)?].aimed_at)
    }

    /// The state in which the board of `seat` is shown with this `heat`.
    pub fn shown_state(&self, seat: Seat, heat: HeatView) -> BoardState {
        let before = self.aimed_at().filter(|state| heat == HeatView::Before && state.seat == seat);
        before.unwrap_or_else(|| self.board_state(seat))
    }
}
