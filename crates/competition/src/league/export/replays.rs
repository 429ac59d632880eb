//! The replays that a league's pages link to, each page's in a folder beside it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use arena_runner::{CancelToken, Failure, Result};
use arena_text::printable_path;

use crate::league::folder::League;
use crate::league::store::Replay;
use crate::publish::{link_to, write_replays};
use crate::tournament::export::replays_folder;

/// Who may see a replay.
#[derive(Clone, Copy)]
pub enum Audience {
    Public,
    /// The entrant for whom the game was kept.
    Owner,
}

/// What writing replays takes.
pub struct ReplayWriter<'a> {
    pub league: &'a League,
    pub cancel: &'a CancelToken,
    /// Called with how many are done, and of how many.
    pub on_progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// The replays that were written.
pub struct Links(BTreeSet<PathBuf>);

impl ReplayWriter<'_> {
    /// Writes the replays of each of the `pages`, and removes those that it had before.
    pub(super) fn write(
        &self,
        pages: &[(&Path, Vec<&Replay>)],
        audience: Audience,
    ) -> Result<Links> {
        let ranked = pages.iter().flat_map(|(page, replays)| {
            replays
                .iter()
                .enumerate()
                .map(|(place, &replay)| (place, path_of(page, replay), replay))
        });
        // Heat is costly, so each page's first replay gets it before any page's second.
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|&(place, ..)| place);
        let logs = ranked.iter().map(|(_, path, replay)| {
            let reader = matches!(audience, Audience::Owner).then_some(replay.seat);
            Ok((path.clone(), self.league.log_for(replay, reader)?.unwrap_or_default()))
        });
        let written = write_replays(logs, ranked.len(), self.cancel, self.on_progress)?;
        self.cancel.check()?;
        let links = Links(written.into_iter().collect());
        pages.iter().try_for_each(|(page, _)| links.remove_others(page))?;
        Ok(links)
    }
}

impl Links {
    /// The address of a `replay`, from the `page` that it was written for.
    pub fn to(&self, page: &Path, replay: &Replay) -> Option<String> {
        let folder = replays_folder(page);
        let link = link_to(folder.file_name()?.as_ref(), &file_name(replay.number));
        self.0.contains(&path_of(page, replay)).then_some(link)
    }

    /// Files of other names are not ours.
    fn remove_others(&self, page: &Path) -> Result<()> {
        let files = fs::read_dir(replays_folder(page)).into_iter().flatten().flatten();
        for file in files.map(|file| file.path()).filter(|file| !self.0.contains(file)) {
            let number =
                file.file_stem().and_then(|it| it.to_str()?.strip_prefix("game-")?.parse().ok());
            if number.is_some_and(|number| file.ends_with(file_name(number))) {
                fs::remove_file(&file)
                    .map_err(|error| Failure::writing(printable_path(&file), &error))?;
            }
        }
        Ok(())
    }
}

fn path_of(page: &Path, replay: &Replay) -> PathBuf {
    replays_folder(page).join(file_name(replay.number))
}

fn file_name(number: u64) -> String {
    format!("game-{number}.html")
}
