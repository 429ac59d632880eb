//! `referee league remove DIR NAME`.

use std::path::PathBuf;

use arena_competition::league::League;
use arena_runner::Result;
use arena_text::printable;

use crate::console::print;

/// Take an entry off the table. Its games still count, and adding it again brings it back
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The entry's name
    name: String,
}

pub fn run(Args { folder, name }: &Args) -> Result<()> {
    League::open(folder)?.remove(name)?;
    print(&format!("{} is removed; its games still count\n", printable(name, 80)))
}
