//! What `match` and `tournament` check before they go on from a database.

use std::path::{Path, PathBuf};

use arena_competition::tournament::{Tournament, require_readiness};
use arena_files::is_inside;
use arena_games::Game;
use arena_runner::{Bot, Failure, Result, RunConfig, bad_input};
use arena_text::printable_path;

pub const GOES_ON: &str =
    "\nThe sets that were stored are kept, and the same command goes on from there.\n";

/// Fails unless the event that is `asked` for is the one that is `stored` in `db`.
pub fn check_event(db: &Path, stored: &Tournament, asked: &Tournament) -> Result<()> {
    stored
        .check_resumable(asked)
        .map_err(|reason| bad_input!("cannot resume {}: {reason}", db.display()))
}

/// Fails unless the `bots` still get ready. One that does not would forfeit all that is left, and
/// most likely for something that has changed around it. `other_cure` ends the message.
pub fn check_bots(
    db: &Path,
    game: &dyn Game,
    bots: &[&Bot],
    config: &RunConfig,
    jobs: usize,
    other_cure: &str,
) -> Result<()> {
    require_readiness(game, bots, config, jobs).map_err(|failure| match failure {
        Failure::BadInput(reasons) => bad_input!(
            "cannot resume {}: {reasons}\nNothing was stored. Use the first run's `--allow` and \
             variables, such as PYTHONPATH{other_cure}",
            db.display()
        ),
        failure => failure,
    })
}

/// An entry is all that is in its folder, so each result written there would make it another one.
pub fn refuse_outputs_in_entries<'a>(
    outputs: impl Iterator<Item = &'a Path>,
    entries: &[PathBuf],
) -> Result<()> {
    for output in outputs {
        if let Some(folder) = entries.iter().find(|it| it.is_dir() && is_inside(output, it)) {
            let (output, folder) = (printable_path(output), printable_path(folder));
            return Err(bad_input!(
                "{output} would become a part of the entry {folder}; put it elsewhere"
            ));
        }
    }
    Ok(())
}
