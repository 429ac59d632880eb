//! The options that say how a competition's results are published.

use std::path::{Path, PathBuf};

use arena_competition::tournament::Store;
use arena_competition::tournament::export::{self, csv, earlier_results, json};
use arena_competition::tournament::standings::Standings;
use arena_files::{check_replaceable, is_same_file};
use arena_runner::{CancelToken, Result, bad_input};
use arena_text::{cause, printable_path};

use crate::console::{self, print};
use crate::progress::ReplayProgress;
use crate::standings_text;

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
    pub json: bool,
}

impl PublishOptions {
    /// The files that are to be written.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.report.as_deref().into_iter().chain(self.csv.iter().flatten().map(PathBuf::as_path))
    }

    /// Finds out before any game what would stop the files, or destroy one of the `inputs`.
    pub fn check(&self, inputs: &[&Path]) -> Result<()> {
        let refuse = |problem: String| Err(bad_input!(problem));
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
                "the competition needs that file, and it would be lost"
            } else if file.is_dir() {
                "it is a folder"
            } else if !Path::new(".").join(file).parent().is_some_and(Path::is_dir) {
                "its folder does not exist"
            } else if let Err(error) = check_replaceable(file) {
                &cause(&error)
            } else {
                continue;
            };
            let file = file.display();
            return refuse(format!("cannot write {file}: {problem}; name another file"));
        }
        let replays = self.report.as_deref().map(export::replays_folder);
        if let Some(folder) = replays.filter(|folder| folder.exists())
            && let Err(error) = check_replaceable(&folder.join("index.html"))
        {
            let (folder, cause) = (folder.display(), cause(&error));
            return refuse(format!(
                "cannot write the replays in {folder}: {cause}; move it, or name another report"
            ));
        }
        Ok(())
    }

    /// Writes the files first, so that they do not depend on whether anybody reads what is printed.
    /// The event was `read_from` a database, unless this run has begun it.
    pub fn publish(
        &self,
        standings: &Standings<'_>,
        store: &Store,
        read_from: Option<&Path>,
        is_quiet: bool,
        cancel: &CancelToken,
    ) -> Result<()> {
        let write_report = |path| {
            announce(path, earlier_results::keep_report(path, standings, read_from)?);
            let progress = ReplayProgress::new(is_quiet);
            export::write_report(path, standings, store, cancel, &|done, of| {
                progress.show(done, of)
            })
        };
        let write_csv = |path| {
            announce(path, earlier_results::keep_csv(path, standings, read_from)?);
            export::write_csv(path, standings)
        };
        let written = self.report.as_deref().map_or(Ok(()), write_report);
        let written = written.and(self.csv.iter().flatten().try_for_each(|path| write_csv(path)));
        let remarks = standings_text::remarks(standings);
        let data = match (self.json, &self.csv) {
            (true, _) => json::write(standings),
            (_, Some(None)) => csv::write(standings),
            _ => return written.and(print(&(standings_text::table(standings) + &remarks))),
        };
        if !is_quiet {
            console::say(&remarks);
        }
        written.and(print(&data))
    }
}

/// Says where the earlier `file` was `kept`, if it was. Even `-q` must not hide that.
fn announce(file: &Path, kept: Option<PathBuf>) {
    if let Some(folder) = kept {
        let (file, folder) = (printable_path(file), printable_path(&folder));
        console::say(&format!("The earlier {file} is kept in {folder}/\n"));
    }
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
