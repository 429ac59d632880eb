//! What a tournament keeps of one set.

use arena_runner::{Result, diagnosis};

use super::definition::SetId;
use super::score::{EntryRecord, FaultRecord, Score};
use crate::scheduler::{LogTarget, SetResult};

/// The most bytes of a game that is kept for the report.
const MAX_REPLAY_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct SetRecord {
    pub pairing: usize,
    pub number: u64,
    pub score: Score,
    pub records: [EntryRecord; 2],
    /// The file that has its games, if logs are kept.
    pub log: Option<String>,
    /// The log of the pairing's first game.
    pub replay: Option<String>,
}

impl SetRecord {
    /// Fails if the set was cut short. `earlier_games` are those of its pairing that come before it.
    pub fn of(id: SetId, earlier_games: u64, result: SetResult<'_>) -> Result<Self> {
        let SetId { pairing, number } = id;
        let SetResult { set, tally, first_log, ending, .. } = result;
        ending?;
        let log = match &set.log {
            LogTarget::File(path) => Some(path.to_string_lossy().into_owned()),
            _ => None,
        };
        let sides = [&tally.bots[0], &tally.bots[1]];
        let records = [0, 1].map(|side| {
            let faults = sides[side].faults_by_kind().map(|(kind, count, first)| {
                let details =
                    diagnosis::explain(set.bots[side], &first.report, first.exit.as_ref());
                let (game, log) = (earlier_games + first.game.scheduled.number.index, log.clone());
                (kind.to_string(), FaultRecord { count, pairing, game, details, log })
            });
            EntryRecord { times: sides[side].times, faults: faults.collect() }
        });
        let score = Score {
            games: tally.games,
            wins: sides.map(|side| side.wins),
            draws: sides[0].draws,
            faults: sides.map(|side| side.faults.total()),
            pairs: tally.pairs,
        };
        let replay = first_log.filter(|log| log.len() <= MAX_REPLAY_BYTES);
        Ok(Self { pairing, number, score, records, log, replay })
    }

    /// An entry that is not `playing` forfeits every game.
    pub fn walkover(SetId { pairing, number }: SetId, games: u64, playing: [bool; 2]) -> Self {
        let wins = playing.map(|is_playing| if is_playing { games } else { 0 });
        let score =
            Score { games, wins, faults: wins.map(|wins| games - wins), ..Score::default() };
        Self { pairing, number, score, ..Self::default() }
    }
}
