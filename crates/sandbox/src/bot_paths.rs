//! Where a bot's files are, as it was started.

use std::path::PathBuf;

pub struct BotPaths {
    /// For messages.
    pub name: String,
    /// With `working_dir`, this identifies the bot.
    pub command: String,
    pub program: PathBuf,
    /// Its script, or else its program.
    pub file: PathBuf,
    /// Its program, and the files among its arguments.
    pub files: Vec<PathBuf>,
    pub working_dir: Option<PathBuf>,
    /// Its own, which it may read. A built-in player has none.
    pub folder: Option<PathBuf>,
    /// Its author wrote its command, which therefore wins it nothing outside its folder.
    pub is_entry: bool,
    /// The folder or archive that its folder is a copy of.
    pub original: Option<PathBuf>,
}
