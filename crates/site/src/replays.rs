//! Makes replay pages. Their heat takes a while, so they are made one at a time, and kept.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::anyhow;
use arena_competition::league::{League, Replay};
use arena_games::Seat;
use arena_render::page::Page;
use arena_runner::Result;
use axum::body::Bytes;
use parking_lot::Mutex;

/// A replay has no heat if that would take more steps. A classic game takes about 270 million.
const HEAT_STEPS: u64 = 2_000_000_000;

const MAX_KEPT_BYTES: usize = 16 << 20;

/// A replay's number, and the seat whose notes it shows.
type Key = (u64, Option<Seat>);

pub struct Replays {
    /// Whoever holds it makes a page.
    league: Arc<tokio::sync::Mutex<League>>,
    /// The newest first.
    kept: Arc<Mutex<VecDeque<(Key, Bytes)>>>,
}

impl Replays {
    pub fn new(league: League) -> Self {
        Self { league: Arc::new(league.into()), kept: Arc::default() }
    }

    /// With the notes of the `reader`'s seat. Nothing if its log is no longer kept.
    pub async fn page(&self, replay: Replay, reader: Option<Seat>) -> Result<Option<Bytes>> {
        let key = (replay.number, reader);
        if let Some(page) = self.find(key) {
            return Ok(Some(page));
        }
        let league = self.league.clone().lock_owned().await;
        // Whoever was ahead may have wanted the same.
        if let Some(page) = self.find(key) {
            return Ok(Some(page));
        }
        let kept = self.kept.clone();
        let make = move || {
            let log = league.log_for(&replay, reader)?;
            let page = log.and_then(|log| Page::of_log(&log, HEAT_STEPS));
            let page =
                page.map(|(page, _)| Bytes::from(page.html().into_boxed_str().into_boxed_bytes()));
            Ok(page.inspect(|page| keep(&mut kept.lock(), key, page.clone())))
        };
        let made = tokio::task::spawn_blocking(make).await;
        made.map_err(|error| anyhow!("cannot make a replay: {error}"))?
    }

    fn find(&self, key: Key) -> Option<Bytes> {
        self.kept.lock().iter().find(|(own, _)| *own == key).map(|(_, page)| page.clone())
    }
}

fn keep(kept: &mut VecDeque<(Key, Bytes)>, key: Key, page: Bytes) {
    kept.push_front((key, page));
    let mut bytes = 0;
    kept.retain(|(_, page)| {
        bytes += page.len();
        bytes <= MAX_KEPT_BYTES
    });
}
