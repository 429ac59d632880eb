//! What the routes and the workers share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;
use arena_competition::league::League;
use arena_runner::{Failure, Result};
use parking_lot::Mutex;

use crate::builds::Builds;
use crate::config::{Event, SiteConfig};
use crate::deadline::Deadline;
use crate::queue::Queue;
use crate::refusal::Refusal;
use crate::replays::Replays;
use crate::snapshot::Snapshots;
use crate::store::Store;
use crate::uploads::Uploads;

pub struct Site {
    pub config: SiteConfig,
    pub folder: PathBuf,
    pub cookie_name: String,
    pub store: Mutex<Store>,
    /// A copy of the store's, for the pages.
    pub deadline: Mutex<Option<Deadline>>,
    pub snapshots: Snapshots,
    pub replays: Replays,
    pub uploads: Uploads,
    /// The entrants who are sending a file.
    pub uploading: Mutex<BTreeSet<String>>,
    /// The ids of the versions that get no games, as they no longer start.
    pub left_out: Mutex<BTreeSet<usize>>,
    pub queue: Queue,
    pub builds: Builds,
}

impl Site {
    /// Only whoever has the league's ladder may open its site.
    pub fn open(folder: &Path, config: SiteConfig) -> Result<Self> {
        let store = Store::open(folder)?;
        store.check_integrity()?;
        Ok(Self {
            config,
            folder: folder.to_owned(),
            cookie_name: store.cookie_name()?,
            deadline: Mutex::new(store.deadline()?),
            store: Mutex::new(store),
            snapshots: Snapshots::new(League::open(folder)?)?,
            replays: Replays::new(League::open(folder)?),
            uploads: Uploads::open(folder)?,
            uploading: Mutex::default(),
            left_out: Mutex::default(),
            queue: Queue::default(),
            builds: Builds::default(),
        })
    }

    /// Takes up what the ladder and the host's commands have changed.
    pub fn refresh(&self) -> Result<()> {
        let store = self.store.lock();
        *self.deadline.lock() = store.deadline()?;
        // While the store is locked, no upload is put in its place.
        self.uploads.keep_only(&Vec::from_iter(store.waiting()?.iter().map(|it| it.id)));
        drop(store);
        self.snapshots.refresh_if_due()
    }

    pub fn deadline(&self) -> Option<Deadline> {
        *self.deadline.lock()
    }

    pub fn report(&self, failure: &Failure) {
        (self.config.on_event)(Event::Failed(failure));
    }

    /// For `work` that may wait for the disk, as no other request should wait with it.
    pub async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> std::result::Result<T, Refusal> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        let site = self.clone();
        let done = tokio::task::spawn_blocking(move || work(&site)).await;
        done.map_err(|error| Failure::from(anyhow!("a request failed: {error}")))?
    }
}
