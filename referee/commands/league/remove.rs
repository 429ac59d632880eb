//! `referee league remove DIR NAME`.

use std::path::PathBuf;

use arena_competition::league::League;
use arena_runner::Result;
use arena_site::Store;
use arena_site::roster::entrant_name;
use arena_text::printable;

use crate::console::print;

/// Take an entry off the table, and end its token. Its games still count, and adding it again
/// brings it back
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The entry's name
    name: String,
}

pub fn run(Args { folder, name }: &Args) -> Result<()> {
    let (mut league, shown) = (League::open(folder)?, printable(name, 80));
    // The site comes first, or an upload in its queue could bring the entry back.
    let (site, entrant) = (Store::open_existing(folder)?, &entrant_name(name));
    if site.map(|mut site| site.remove(entrant)).transpose()? == Some(true) {
        league.remove_if_listed(entrant)?;
        return print(&format!(
            "{shown} is removed, and its token no longer works; its games still count\n"
        ));
    }
    league.remove(name)?;
    print(&format!("{shown} is removed; its games still count\n"))
}
