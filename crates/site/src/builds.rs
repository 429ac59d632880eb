//! Deletes the builds that no longer play. One can take 1 GB, and is made again if it is needed.

use std::collections::BTreeSet;

use arena_competition::league::{League, Status, Version};
use arena_entries::Builder;
use arena_runner::Result;
use parking_lot::Mutex;

/// The hashes of the sources that are being built or checked. Entrants share a build if their
/// sources are the same.
#[derive(Default)]
pub struct Builds(Mutex<Vec<String>>);

impl Builds {
    /// Keeps the build with this `hash` while `work` goes on.
    pub fn keep_during<T>(&self, hash: Option<&str>, work: impl FnOnce() -> T) -> T {
        self.0.lock().extend(hash.map(str::to_owned));
        let result = work();
        let mut in_use = self.0.lock();
        if let Some(index) = in_use.iter().position(|it| Some(it.as_str()) == hash) {
            in_use.swap_remove(index);
        }
        result
    }

    /// Only while no game is on, as a version that has just been retired may be in one.
    pub fn delete_retired(&self, league: &League, builder: &Builder) -> Result<()> {
        let (in_use, versions) = (self.0.lock(), league.all_versions()?);
        let playing = versions.iter().filter(|it| it.is_playing()).filter_map(Version::hash);
        let needed = BTreeSet::from_iter(playing.chain(in_use.iter().map(String::as_str)));
        let hashes = versions.iter().filter_map(Version::hash);
        hashes.filter(|hash| !needed.contains(hash)).for_each(|hash| builder.forget(hash));
        Ok(())
    }

    /// Deletes the build with this `hash`, unless a version that passed has it.
    pub fn delete_if_unused(&self, league: &League, builder: &Builder, hash: &str) -> Result<()> {
        let (in_use, versions) = (self.0.lock(), league.all_versions()?);
        let passed = versions.iter().filter(|it| it.status != Status::Rejected);
        if !passed
            .filter_map(Version::hash)
            .chain(in_use.iter().map(String::as_str))
            .any(|it| it == hash)
        {
            builder.forget(hash);
        }
        Ok(())
    }
}
