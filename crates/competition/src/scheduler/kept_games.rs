//! The games of a set that are worth watching. How many there are does not depend on its length.

use std::sync::Arc;

use arena_games::FaultKind;
use arena_runner::GameRecord;

/// The most bytes of a game that is kept.
const MAX_LOG_BYTES: usize = 1 << 20;

/// Bots are named by their index in the set's `bots`.
#[derive(Clone, Debug)]
pub struct KeptGame {
    /// In its set, from 1.
    pub index: u64,
    pub log: String,
    pub winner: Option<usize>,
    /// Nobody in a draw, and everybody if all forfeit.
    pub losers: Vec<usize>,
    /// Each kind that a bot made, once.
    pub faults: Vec<(usize, FaultKind)>,
}

/// Adds game `index` to those `kept` if it is the first, or has a loss or a fault that they lack.
pub(super) fn keep_if_new(kept: &mut Vec<KeptGame>, index: u64, record: &GameRecord, log: &str) {
    let players = || record.players.iter().enumerate();
    let losers = || players().filter(|(_, player)| player.rank != 1).map(|(bot, _)| bot);
    let faults = || {
        players().flat_map(|(bot, player)| player.faults.iter().map(move |(kind, _)| (bot, kind)))
    };
    let is_new = index == 1
        || losers().any(|bot| !kept.iter().any(|game| game.losers.contains(&bot)))
        || faults().any(|fault| !kept.iter().any(|game| game.faults.contains(&fault)));
    if !is_new {
        return;
    }
    let firsts = Vec::from_iter(players().filter(|(_, player)| player.rank == 1));
    kept.push(KeptGame {
        index,
        log: log.to_owned(),
        winner: if let [(bot, _)] = firsts[..] { Some(bot) } else { None },
        losers: losers().collect(),
        faults: faults().collect(),
    });
}

/// A log that is too long does without what the bots said. Else a bot that says much, or its
/// opponent, would have no game to watch.
pub(super) fn within_limit(log: &str) -> Option<Arc<str>> {
    if log.len() <= MAX_LOG_BYTES {
        return Some(log.into());
    }
    let is_remark = |line: &&str| line.starts_with("note ") || line.starts_with("heat ");
    let bare = String::from_iter(log.split_inclusive('\n').filter(|line| !is_remark(line)));
    (bare.len() <= MAX_LOG_BYTES).then(|| bare.into())
}
