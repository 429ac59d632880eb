//! The pages that a report links to: the games that were kept, in a folder beside it.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use arena_runner::{CancelToken, Failure, Result};

use crate::publish::write_replays;
use crate::tournament::selection::GameId;
use crate::tournament::store::Store;

pub fn folder_of(report: &Path) -> PathBuf {
    folder_beside(report, "-replays")
}

/// As `results-replays`, for `results.html` and that `suffix`.
pub fn folder_beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    file.with_file_name(name)
}

/// Returns the games that now have a page. The `foremost` get heat before the others do.
pub fn write(
    report: &Path,
    store: &Store,
    foremost: &HashSet<GameId>,
    cancel: &CancelToken,
    on_progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<BTreeSet<GameId>> {
    let folder = folder_of(report);
    let mut games = Vec::from_iter(store.selection.games().map(|game| game.id));
    games.sort_by_key(|game| !foremost.contains(game));
    let logs = games.iter().filter_map(|&game| {
        let log = store.replay(game).transpose()?;
        Some(log.map(|log| (folder.join(file_name(game)), log)))
    });
    // After Ctrl-C there is only time for the report itself.
    let written = write_replays(logs, games.len(), cancel, on_progress)?;
    let written = BTreeSet::from_iter(written.iter().filter_map(|path| game_of(path)));
    // The folder is published whole, so it must not keep the games of an earlier report.
    for (_, file) in written_for(report).filter(|(game, _)| !written.contains(game)) {
        fs::remove_file(file).map_err(|error| Failure::writing(folder.display(), &error))?;
    }
    Ok(written)
}

/// The replays that lie beside a report, each with its game. Other files are not ours.
pub fn written_for(report: &Path) -> impl Iterator<Item = (GameId, PathBuf)> {
    let files = fs::read_dir(folder_of(report)).into_iter().flatten().flatten();
    files.filter_map(|file| Some((game_of(&file.path())?, file.path())))
}

/// As `0012.html` for a pairing's first game, and `0012-game-37.html` for a later one.
pub fn file_name(GameId { pairing, number }: GameId) -> String {
    match number {
        1 => format!("{:04}.html", pairing + 1),
        _ => format!("{:04}-game-{number}.html", pairing + 1),
    }
}

fn game_of(file: &Path) -> Option<GameId> {
    let name = file.file_name()?.to_str()?;
    let stem = name.strip_suffix(".html")?;
    let (pairing, number) = stem.split_once("-game-").unwrap_or((stem, "1"));
    let pairing = pairing.parse::<usize>().ok()?.checked_sub(1)?;
    let game = GameId { pairing, number: number.parse().ok()? };
    (file_name(game) == name).then_some(game)
}
