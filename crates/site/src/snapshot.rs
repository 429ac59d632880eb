//! The league as it was a moment ago. All visitors are answered from one copy of it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arena_competition::league::export::json;
use arena_competition::league::{League, Standings};
use arena_runner::Result;
use axum::body::Bytes;
use maud::Markup;
use parking_lot::{Mutex, RwLock};

use crate::pages;

/// After a reading, this many times its duration passes before the next, and at least `MIN_PAUSE`.
const PAUSE_PER_READING: u32 = 10;
const MIN_PAUSE: Duration = Duration::from_millis(250);

pub struct Snapshot {
    pub standings: Standings,
    pub json: Bytes,
    /// What changes on the front page.
    pub front: Markup,
}

pub struct Snapshots {
    latest: RwLock<Arc<Snapshot>>,
    reader: Mutex<Reader>,
}

struct Reader {
    league: League,
    revision: i64,
    next: Instant,
}

impl Snapshot {
    fn of(league: &League) -> Result<Arc<Self>> {
        let standings = Standings::read_with_details(league)?;
        let json = json::write_public(&standings, &Vec::from_iter(standings.current())).into();
        Ok(Arc::new(Self { json, front: pages::front::live_part(&standings), standings }))
    }
}

impl Snapshots {
    pub fn new(league: League) -> Result<Self> {
        let revision = league.revision()?;
        let latest = RwLock::new(Snapshot::of(&league)?);
        Ok(Self { latest, reader: Mutex::new(Reader { league, revision, next: Instant::now() }) })
    }

    pub fn latest(&self) -> Arc<Snapshot> {
        self.latest.read().clone()
    }

    pub fn refresh_if_due(&self) -> Result<()> {
        let is_due = self.reader.lock().next <= Instant::now();
        if is_due { self.refresh() } else { Ok(()) }
    }

    /// Reads the league again, if it has changed.
    pub fn refresh(&self) -> Result<()> {
        let (mut reader, started) = (self.reader.lock(), Instant::now());
        let revision = reader.league.revision()?;
        if revision != reader.revision {
            *self.latest.write() = Snapshot::of(&reader.league)?;
            reader.revision = revision;
            reader.next = Instant::now() + MIN_PAUSE.max(PAUSE_PER_READING * started.elapsed());
        }
        Ok(())
    }
}
