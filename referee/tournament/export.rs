//! Standings for people, programs, spreadsheets and browsers.

mod csv;
mod json;
mod page;
mod replays;
mod text;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use arena_games::lines::is_same_file;
use arena_games::text::{counted, printable};

use super::event::Tournament;
use super::scoreboard::{Faults, Scoreboard};
use super::standings::Standings;
use super::store::Store;
use crate::console;
use crate::console::print;
use crate::failure::{Failure, Result};
use crate::host::CancelToken;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The results")]
pub struct PublishOptions {
    /// Write the results as one page, with a folder of replays beside it
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Write the standings for a spreadsheet; with no file, print them so
    #[arg(long, value_name = "FILE.csv", value_hint = clap::ValueHint::FilePath)]
    pub csv: Option<Option<PathBuf>>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl PublishOptions {
    /// The files that are to be written.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.report.as_deref().into_iter().chain(self.csv.iter().flatten().map(PathBuf::as_path))
    }

    /// Finds out before any game what would stop the files, or destroy one of the `inputs`.
    pub fn check(&self, inputs: &[&Path]) -> Result<()> {
        let refuse = |problem: String| Err(Failure::BadInput(anyhow!(problem)));
        match &self.csv {
            Some(None) if self.json => {
                return refuse("--json and --csv cannot both be printed; give --csv a file".into());
            }
            Some(Some(file)) if !has_extension(file, "csv") => {
                let file = file.display();
                return refuse(format!(
                    "--csv {file}: name a file that ends in .csv, or put --csv last to print it"
                ));
            }
            Some(Some(file))
                if self.report.as_ref().is_some_and(|page| is_same_file(page, file)) =>
            {
                return refuse("--report and --csv name the same file; give each its own".into());
            }
            _ => {}
        }
        for file in self.files() {
            let problem = if inputs.iter().any(|input| is_same_file(input, file)) {
                "the tournament needs that file, and it would be lost"
            } else if file.is_dir() {
                "it is a folder"
            } else if !Path::new(".").join(file).parent().is_some_and(Path::is_dir) {
                "its folder does not exist"
            } else {
                continue;
            };
            return refuse(format!(
                "cannot write {}: {problem}; name another file",
                file.display()
            ));
        }
        Ok(())
    }

    /// Writes the files first, so that they do not depend on whether anybody reads what is printed.
    pub fn publish(
        &self,
        event: &Tournament,
        scoreboard: &Scoreboard,
        store: &Store,
        is_quiet: bool,
        cancel: &CancelToken,
    ) -> Result<()> {
        let standings = Standings::new(event, scoreboard);
        let write = |path: &Path, contents: &str| {
            fs::write(path, contents)
                .map_err(|error| Failure::writing(&path.to_string_lossy(), &error))
        };
        let mut written = self.report.iter().try_for_each(|path| {
            // The report is worth having even without its replays.
            let links = replays::write(path, scoreboard, store, cancel);
            write(path, &page::write(&standings, links.as_ref().unwrap_or(&Default::default())))?;
            links.map(drop)
        });
        if let Some(Some(path)) = &self.csv {
            // Without the mark, Excel takes UTF-8 for the local code page.
            written = written.and(write(path, &format!("\u{feff}{}", csv::write(&standings))));
        }
        let remarks = text::remarks(&standings);
        let data = match (self.json, &self.csv) {
            (true, _) => json::write(&standings),
            (_, Some(None)) => csv::write(&standings),
            _ => return written.and(print(&(text::table(&standings) + &remarks))),
        };
        if !is_quiet {
            console::say(&remarks);
        }
        written.and(print(&data))
    }
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Standings<'_> {
    /// What was played, as `Swiss, 40 entries, 8 rounds, 16000 games`.
    fn headline(&self) -> String {
        let Self { event, scoreboard, .. } = self;
        let mut format = event.format.to_string().replace('-', " ");
        format[..1].make_ascii_uppercase();
        let mut parts = vec![format, format!("{} entries", event.entries.len())];
        if event.format.has_rounds() {
            parts.push(counted(super::pairing::rounds(event), "round"));
        }
        parts.extend(event.shard.map(|shard| format!("shard {shard}")));
        parts.push(match (scoreboard.games(), self.planned()) {
            (played, planned) if played < planned => {
                format!("unfinished: {played} of {planned} games")
            }
            (played, _) => counted(played as usize, "game"),
        });
        parts.join(", ")
    }

    /// Where the first of an entry's `faults` was made, as `game 3 against egret`.
    fn scene_of(&self, entry: usize, faults: &Faults) -> String {
        let mut entries = self.scoreboard.pairings[faults.pairing].entries();
        let opponent = entries.find(|&other| other != entry).unwrap_or(entry);
        format!("game {} against {}", faults.game, self.event.entries[opponent].name)
    }

    /// The command that shows the first of these `faults`, if its log was kept.
    fn watch_command(&self, faults: &Faults) -> Option<String> {
        let log = printable(&shell_words::quote(faults.log.as_ref()?), usize::MAX);
        Some(format!("visualizer {log} --nth {}", (faults.game - 1) % self.event.set + 1))
    }
}
