//! Which games a tournament keeps for its report. Each is the earliest of its kind, so the choice
//! does not depend on the order of the sets, and does not grow with their number.

use std::collections::BTreeMap;

use arena_games::FaultKind;

/// With more pairings, games are kept only for each entry.
const MAX_PAIRINGS: usize = 2000;

/// The earlier game is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId {
    pub pairing: usize,
    /// Its number in the pairing, from 1.
    pub number: u64,
}

/// What happened in a game, for the first and the second entry of its pairing.
#[derive(Clone, Debug)]
pub struct GameSummary {
    pub id: GameId,
    pub entries: [usize; 2],
    /// Neither has in a draw, and both have if both forfeit.
    pub has_lost: [bool; 2],
    pub faults: [Vec<FaultKind>; 2],
}

/// What a game can be the earliest of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Fault { entry: usize, kind: FaultKind },
    Loss { entry: usize },
    LossInPairing { pairing: usize, entry: usize },
    FirstInPairing { pairing: usize },
}

#[derive(Clone, Default)]
pub struct Selection {
    is_by_pairing: bool,
    earliest: BTreeMap<Reason, GameId>,
    games: BTreeMap<GameId, GameSummary>,
}

impl Selection {
    /// For a tournament with this many `pairings` in all.
    pub fn new(pairings: usize) -> Self {
        Self { is_by_pairing: pairings <= MAX_PAIRINGS, ..Self::default() }
    }

    pub fn get(&self, reason: Reason) -> Option<&GameSummary> {
        self.game(*self.earliest.get(&reason)?)
    }

    pub fn game(&self, id: GameId) -> Option<&GameSummary> {
        self.games.get(&id)
    }

    /// In the order of play.
    pub fn games(&self) -> impl Iterator<Item = &GameSummary> {
        self.games.values()
    }

    /// Whether the game is the earliest of some kind, of those offered so far.
    pub fn wants(&self, game: &GameSummary) -> bool {
        let is_earliest = |reason| self.earliest.get(reason).is_none_or(|&known| game.id <= known);
        self.reasons(game).iter().any(is_earliest)
    }

    /// Takes the game if it is wanted, and drops those that then no longer are.
    pub fn offer(&mut self, game: &GameSummary) {
        if !self.wants(game) {
            return;
        }
        let mut rivals = Vec::new();
        for reason in self.reasons(game) {
            let earliest = self.earliest.entry(reason).or_insert(game.id);
            rivals.push(*earliest);
            *earliest = game.id.min(*earliest);
        }
        self.games.insert(game.id, game.clone());
        for rival in rivals {
            if self.games.get(&rival).is_some_and(|rival| !self.wants(rival)) {
                self.games.remove(&rival);
            }
        }
    }

    fn reasons(&self, game: &GameSummary) -> Vec<Reason> {
        let GameId { pairing, number } = game.id;
        let mut reasons = Vec::new();
        if self.is_by_pairing && number == 1 {
            reasons.push(Reason::FirstInPairing { pairing });
        }
        for (side, entry) in game.entries.into_iter().enumerate() {
            reasons.extend(game.faults[side].iter().map(|&kind| Reason::Fault { entry, kind }));
            if game.has_lost[side] {
                reasons.push(Reason::Loss { entry });
                reasons
                    .extend(self.is_by_pairing.then_some(Reason::LossInPairing { pairing, entry }));
            }
        }
        reasons
    }
}
