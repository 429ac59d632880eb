//! `referee league add DIR BOT…`: copies, builds and checks entries.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{anyhow, ensure};
use arena_competition::league::{Event, Handin, League, Verdict, admit};
use arena_games::clean_name;
use arena_runner::{Failure, Result};
use arena_text::printable;
use parking_lot::Mutex;

use super::settings::Rules;
use super::text;
use crate::console;
use crate::options::{BOT_HELP, MAX_JOBS, count};
use crate::progress::LeagueProgress;
use crate::registry::{self, GameSpec};

/// Copy, build and check entries. A name that is there already gets its next version
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(value_name = "BOT", required = true, help = BOT_HELP)]
    bots: Vec<String>,
    /// The entry's name, for one BOT [default: that of its folder or file]
    #[arg(long)]
    name: Option<String>,
    /// How many to build and check at once [default: one for each core]
    #[arg(short, long, value_parser = count::<MAX_JOBS>, allow_negative_numbers = true)]
    jobs: Option<u64>,
    /// Print no progress
    #[arg(short, long)]
    quiet: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut league = League::open(&args.folder)?;
    let rules = Rules::of(&league)?;
    let mut handins = args.handins(rules.spec).map_err(Failure::BadInput)?;
    handins.iter_mut().try_for_each(Handin::make_storable)?;
    let progress = LeagueProgress::new(args.quiet, None);
    let (rejected, printed) = (AtomicUsize::new(0), Mutex::new(Ok(())));
    let on_event = |event: Event<'_>| match event {
        Event::Admitted(admission) => {
            let is_rejected = matches!(admission.verdict, Verdict::Rejected(_));
            rejected.fetch_add(is_rejected.into(), Ordering::Relaxed);
            // The others are added even if nobody reads of it.
            if let Err(failure) = progress.suspend(|| console::print(&text::admission(admission))) {
                *printed.lock() = Err(failure);
            }
        }
        event => progress.show(&event),
    };
    rules.host(&mut league, args.jobs, &on_event, |league, host| admit(league, host, &handins))?;
    match (rejected.into_inner(), handins.len()) {
        (0, _) => printed.into_inner(),
        (_, 1) => Err(anyhow!("{} was rejected", handins[0].name).into()),
        (1, all) => Err(anyhow!("1 of {all} entries was rejected").into()),
        (rejected, all) => Err(anyhow!("{rejected} of {all} entries were rejected").into()),
    }
}

impl Args {
    /// One for each name.
    fn handins(&self, game: &GameSpec) -> anyhow::Result<Vec<Handin>> {
        if let Some(name) = &self.name {
            ensure!(self.bots.len() == 1, "--name is for one bot; add each with its own command");
            ensure!(!name.trim().is_empty(), "--name is empty; give the entry a name");
        }
        let mut handins: Vec<(&str, Handin)> = Vec::new();
        for command in &self.bots {
            registry::check_players(game, &[command])?;
            let mut handin = Handin::read(command, &self.folder)?;
            handin.name = self.name.as_deref().map_or(handin.name, clean_name);
            match handins.iter().find(|(_, other)| other.name == handin.name) {
                Some((first, other)) => ensure!(
                    other.hash() == handin.hash(),
                    "`{}` and `{}` would both be called {}; add them one at a time, the newer last, \
                     or each with a --name",
                    printable(first, 200),
                    printable(command, 200),
                    handin.name
                ),
                None => handins.push((command, handin)),
            }
        }
        Ok(handins.into_iter().map(|(_, handin)| handin).collect())
    }
}
