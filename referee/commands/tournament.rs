//! `referee tournament`: many bots, one command.

mod args;
mod file;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use arena_competition::tournament::standings::Standings;
use arena_competition::tournament::{
    Begun, Entry, EntrySpec, FoundEntries, Lock, Scoreboard, Store, Tournament, TournamentRunner,
    check_readiness, find_entries, is_log_name, pairing,
};
use arena_competition::{Scheduler, Tally, whole_pairs};
use arena_runner::{Bot, Failure, Result, RunConfig, StderrMode, bad_input, reserve_files};
use arena_text::{cause, counted, printable};

use crate::console::{self, WARNING};
use crate::options::cores;
use crate::progress::TournamentProgress;
use crate::resuming::refuse_outputs_in_entries;
use crate::{interrupt, resuming};

pub use args::Args;

pub fn run(typed: Args) -> Result<()> {
    let (mut args, mut specs) = read_entries(typed).map_err(Failure::BadInput)?;
    args.bots.sandbox_by_default();
    let choice = args.map.choose(&[])?;
    args.set = whole_pairs(args.set, choice.game.is_paired());
    args.check(specs.len(), choice.seed.is_some()).map_err(Failure::BadInput)?;
    let jobs = args.jobs.unwrap_or_else(cores) as usize;
    let handed_in = args.build(&mut specs, jobs)?;
    let FoundEntries { entries, bots, watch } = find_entries(&specs, args.bots.is_sandboxed());
    let logs = args.create_logs()?;
    let config = args.config(&bots, &handed_in)?;
    reserve_files(2, jobs)?;

    let _lock = args.db.as_deref().map(Lock::take).transpose()?;
    let begun = args.db.as_deref().map(Store::open_begun).transpose()?.flatten();
    let seed = choice.seed.or(begun.as_ref().map(|begun| begun.tournament.seed));
    let mut tournament = args.tournament(entries, &choice.rules, seed.unwrap_or_else(rand::random));
    interrupt::catch(&config.cancel)?;
    let read_from = args.db.as_deref().filter(|_| begun.is_some());
    let Begun { mut store, tournament, mut scoreboard } = match read_from.zip(begun) {
        Some((db, begun)) => {
            resuming::check_event(db, &begun.tournament, &tournament)?;
            let needed = args.bots_to_check(&begun, &bots).map_err(Failure::BadInput)?;
            let cure = ". If an entry has only itself to blame, `--play-on NAME` lets it forfeit";
            resuming::check_bots(db, &*choice.game, &needed, &config, jobs, cure)?;
            args.tell(&format!("Resuming after {}\n", counted(begun.scoreboard.games(), "game")));
            begun
        }
        None => {
            args.refuse_earlier_logs().map_err(Failure::BadInput)?;
            args.tell(&format!("Starting each of the {} entries\n", bots.len()));
            check_readiness(&*choice.game, &mut tournament.entries, &bots, &config, jobs)?;
            args.announce_withdrawals(&tournament).map_err(Failure::BadInput)?;
            let store = Store::create(args.db.as_deref(), &tournament)?;
            Begun { store, scoreboard: Scoreboard::new(&tournament), tournament }
        }
    };

    // Only now that the database exists is it known under every name, such as one through a link.
    args.publish.check(args.db.as_deref().as_slice())?;

    let is_quiet = args.bots.quiet;
    let ending = {
        let progress = TournamentProgress::new(&tournament, &scoreboard, is_quiet);
        let on_game = &|played: &Tally| progress.add(played.games);
        let runner = TournamentRunner {
            scheduler: Scheduler { game: &*choice.game, config: &config, jobs, on_game },
            tournament: &tournament,
            bots: &bots,
            logs,
            on_stored: &|scoreboard| progress.show(scoreboard),
        };
        runner.run(&mut store, &mut scoreboard, watch)
    };
    let standings = Standings::new(&tournament, &scoreboard);
    let published = args.publish.publish(&standings, &store, read_from, is_quiet, &config.cancel);
    if ending.is_err() {
        console::say(match args.db {
            Some(_) => resuming::GOES_ON,
            None => "\nWith `--db FILE`, a tournament that was stopped can go on.\n",
        });
    }
    ending.and(published)
}

/// The options in force and the entries, from the command line or the file that it names.
fn read_entries(typed: Args) -> anyhow::Result<(Args, Vec<EntrySpec>)> {
    if let Some(path) = typed.file()? {
        ensure!(typed.bots.names.is_empty(), "a tournament file names its bots; leave out --names");
        return file::read(path);
    }
    let commands: Vec<&str> = typed.entries.iter().map(String::as_str).collect();
    let names = arena_entries::name_all(&commands, &typed.bots.names)?;
    let specs =
        names.iter().zip(commands).map(|(name, command)| EntrySpec::typed(name, command)).collect();
    Ok((typed, specs))
}

impl Args {
    /// Builds those of the `specs` that need it, and returns their paths.
    fn build(&self, specs: &mut [EntrySpec], jobs: usize) -> Result<Vec<PathBuf>> {
        let (paths, specs): (Vec<_>, Vec<_>) =
            specs.iter_mut().filter_map(|spec| Some((spec.entry_path()?, spec))).unzip();
        refuse_outputs_in_entries(self.outputs(), &paths)?;
        for (spec, prepared) in specs.into_iter().zip(self.bots.build(&paths, jobs)?) {
            spec.prepared = Some(prepared);
        }
        Ok(paths)
    }

    fn outputs(&self) -> impl Iterator<Item = &Path> {
        let others = [&self.db, &self.logs, &self.bots.transcripts];
        self.publish.files().chain(others.into_iter().filter_map(Option::as_deref))
    }

    /// Makes sure that no result lands on a file that is needed, or where a bot can read it.
    fn config(&self, bots: &[Option<Bot>], handed_in: &[PathBuf]) -> Result<RunConfig> {
        let bots: Vec<Bot> = bots.iter().flatten().cloned().collect();
        let file = self.file().ok().flatten();
        let programs: Vec<PathBuf> = bots.iter().flat_map(Bot::files).collect();
        let mut inputs: Vec<&Path> =
            programs.iter().chain(handed_in).map(PathBuf::as_path).collect();
        inputs.extend([file, self.map.file(), self.db.as_deref()].into_iter().flatten());
        self.publish.check(&inputs)?;

        let mut private: Vec<&Path> = self.publish.files().collect();
        private.extend([file, self.db.as_deref(), self.logs.as_deref()].into_iter().flatten());
        // What forty bots print would bury the standings, and a fault shows the end of it.
        Ok(RunConfig {
            stderr: StderrMode::Tail,
            ..self.bots.config_hiding(&bots, &private, handed_in)?
        })
    }

    /// The bots that must still start for a tournament that is `begun` to go on.
    fn bots_to_check<'a>(
        &self,
        begun: &Begun,
        bots: &'a [Option<Bot>],
    ) -> anyhow::Result<Vec<&'a Bot>> {
        let Begun { tournament, scoreboard, .. } = begun;
        let is_entry = |name: &String| tournament.entries.iter().any(|entry| entry.name == *name);
        if let Some(name) = self.play_on.iter().find(|name| !is_entry(name)) {
            bail!(
                "--play-on {}: no entry has that name; `referee standings` lists them",
                printable(name, 80)
            );
        }
        let is_needed =
            |entry: &Entry| !entry.is_withdrawn() && !self.play_on.contains(&entry.name);
        let needed = tournament.entries.iter().zip(bots).filter(|(entry, _)| is_needed(entry));
        let bots = needed.filter_map(|(_, bot)| bot.as_ref());
        Ok(if pairing::is_unfinished(tournament, scoreboard) { bots.collect() } else { Vec::new() })
    }

    /// Fails if they leave nobody an opponent.
    fn announce_withdrawals(&self, tournament: &Tournament) -> anyhow::Result<()> {
        let entries = tournament.entries.iter();
        let withdrawn = Vec::from_iter(
            entries.filter_map(|entry| Some((&entry.name, entry.withdrawal.as_ref()?))),
        );
        if withdrawn.len() == tournament.entries.len() {
            let reasons: String =
                withdrawn.iter().map(|(name, reason)| format!("\n{name}: {reason}")).collect();
            bail!("no entry can play; mend them, and `referee check BOT` tries one{reasons}");
        }
        for (name, withdrawal) in withdrawn {
            let reason = &withdrawal.reason;
            self.tell(&format!("{WARNING}warning:{WARNING:#} {name} is withdrawn: {reason}\n"));
        }
        Ok(())
    }

    fn create_logs(&self) -> Result<Option<&Path>> {
        let Some(folder) = &self.logs else { return Ok(None) };
        fs::create_dir_all(folder).map_err(|error| {
            let (folder, cause) = (folder.display(), cause(&error));
            bad_input!("--logs {folder}: {cause}; name a folder")
        })?;
        Ok(Some(folder))
    }

    /// A new tournament would write over them, and they would no longer bear out their own results.
    /// Shards share one folder, so there the logs of others are to be expected.
    fn refuse_earlier_logs(&self) -> anyhow::Result<()> {
        let Some(folder) = self.logs.as_deref().filter(|_| self.shard.is_none()) else {
            return Ok(());
        };
        let mut files = fs::read_dir(folder).into_iter().flatten().flatten();
        ensure!(
            !files.any(|file| is_log_name(&file.file_name().to_string_lossy())),
            "--logs {} has the logs of an earlier event; name another folder, or move them away",
            folder.display()
        );
        Ok(())
    }

    fn tell(&self, message: &str) {
        if !self.bots.quiet {
            console::say(message);
        }
    }
}
