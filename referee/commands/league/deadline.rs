//! `referee league deadline DIR [TIME]`.

use std::path::PathBuf;

use arena_competition::league::League;
use arena_runner::Result;
use arena_site::{Deadline, Store};

use super::text;
use crate::console::print;

/// Show or change when the contest site's uploads close. A site that is running takes it up
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// "2027-03-01 18:00" in this machine's time zone, 2027-03-01T17:00Z, now, or none
    #[arg(value_name = "TIME", value_parser = change)]
    change: Option<Change>,
}

#[derive(Clone, Debug)]
struct Change(Option<Deadline>);

pub fn run(Args { folder, change }: &Args) -> Result<()> {
    League::open(folder)?;
    let mut store = Store::open(folder)?;
    if let Some(Change(deadline)) = change {
        store.set_deadline(*deadline)?;
    }
    print(&text::deadline(store.deadline()?))
}

fn change(text: &str) -> std::result::Result<Change, &'static str> {
    Ok(Change(if text == "none" { None } else { Some(text.parse()?) }))
}
