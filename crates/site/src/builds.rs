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
        self.delete(league, builder, None, Version::is_playing)
    }

    pub fn delete_rejected(&self, league: &League, builder: &Builder, hash: &str) -> Result<()> {
        self.delete(league, builder, Some(hash), |version| version.status != Status::Rejected)
    }

    /// The build with this `hash`, or with none, those of all versions.
    fn delete(
        &self,
        league: &League,
        builder: &Builder,
        hash: Option<&str>,
        is_needed: impl Fn(&Version) -> bool,
    ) -> Result<()> {
        let in_use = self.0.lock();
        let versions = league.all_versions()?;
        let needed = versions.iter().filter(|it| is_needed(it)).filter_map(Version::hash);
        let needed = BTreeSet::from_iter(needed.chain(in_use.iter().map(String::as_str)));
        let all = || versions.iter().filter_map(Version::hash).collect();
        let hashes: Vec<_> = hash.map_or_else(all, |hash| vec![hash]);
        hashes.into_iter().filter(|it| !needed.contains(it)).for_each(|it| builder.forget(it));
        Ok(())
    }
}
