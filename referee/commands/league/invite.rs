//! `referee league invite DIR NAME…`: tokens for the contest site.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use arena_competition::league::League;
use arena_competition::publish::{csv_text, inert};
use arena_files::Source;
use arena_runner::{Failure, Result, bad_input};
use arena_site::roster::{self, MAX_ENTRANTS};
use arena_site::{Store, Token};
use arena_text::counted;

use crate::console;

/// Print a token for each entrant of the contest site, as CSV. A name that has one gets a new one
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The entrants' names, which everybody will see
    #[arg(value_name = "NAME", required_unless_present = "roster", conflicts_with = "roster")]
    names: Vec<String>,
    /// Take the names from a spreadsheet that was saved as CSV
    #[arg(long, value_name = "FILE.csv")]
    roster: Option<PathBuf>,
    /// The roster's column that has the names [default: name, or first name and last name]
    #[arg(long, value_name = "HEADING", requires = "roster", conflicts_with = "names")]
    column: Option<String>,
    /// Pass over those who have a token, so that theirs keeps working
    #[arg(long)]
    only_new: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let league = League::open(&args.folder)?;
    let mut names = args.names().map_err(Failure::BadInput)?;
    let versions = league.all_versions()?;
    if let Some(baseline) = versions.iter().find(|it| it.is_baseline && names.contains(&it.name)) {
        return Err(bad_input!("{} is a baseline's name; give the entrant another", baseline.name));
    }
    let mut store = Store::open(&args.folder)?;
    let known = store.entrants()?;
    let new = names.iter().filter(|name| !known.contains(*name)).count();
    if known.len() + new > MAX_ENTRANTS {
        return Err(bad_input!("a site has at most {MAX_ENTRANTS} entrants; make teams of them"));
    }
    names.retain(|name| !(args.only_new && known.contains(name)));

    let entrants = Vec::from_iter(names.into_iter().map(|name| (name, Token::random())));
    let rows = entrants.iter().map(|(name, token)| [inert(name), token.reveal().to_owned()]);
    // They are printed first, so that no token is replaced by one that nobody has seen.
    console::print(&csv_text(["name", "token"], rows))
        .map_err(|failure| anyhow!("nobody was invited: {failure}"))?;
    store.invite(&entrants).context("those tokens are not valid")?;
    let replaced = match entrants.len() - new {
        0 => String::new(),
        count => format!(", and replaced {}", counted(count, "token")),
    };
    console::say(&format!(
        "Invited {}{replaced}. Give each only their own; it cannot be shown again.\n",
        counted(new, "new entrant")
    ));
    Ok(())
}

impl Args {
    fn names(&self) -> anyhow::Result<Vec<String>> {
        if let Some(path) = &self.roster {
            let Source { name, reader } = Source::open(Some(path)).map_err(anyhow::Error::msg)?;
            return roster::read(reader, self.column.as_deref()).context(name);
        }
        let mut seen = BTreeSet::new();
        let clean = |name: &String| {
            ensure!(!name.trim().is_empty(), "a name is empty; give each entrant one");
            ensure!(!name.to_lowercase().ends_with(".csv"), "for a file of names, say --roster");
            let name = roster::entrant_name(name);
            ensure!(seen.insert(name.clone()), "{name} is named twice; make the names differ");
            Ok(name)
        };
        self.names.iter().map(clean).collect()
    }
}
