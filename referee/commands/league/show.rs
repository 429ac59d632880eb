//! `referee league show DIR`: the table, and the pages.

use std::path::{Path, PathBuf};

use arena_competition::league::export::{self, ReplayWriter, csv, json};
use arena_competition::league::{League, Standings};
use arena_files::is_inside;
use arena_runner::{CancelToken, Result, bad_input};
use arena_text::{counted, printable_path};

use super::settings::{FILE, MAP_FILE};
use super::text;
use crate::console::{self, print};
use crate::options::PublishOptions;
use crate::progress::ReplayProgress;

/// Print the table, and write the public page or each entrant's private one
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    publish: PublishOptions,
    /// Write a private page for each entrant in this folder, with its replays beside it
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Show the retired and rejected versions too
    #[arg(long)]
    all_versions: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let league = League::open(&args.folder)?;
    args.check_outputs(&league)?;
    let PublishOptions { report, csv, json } = &args.publish;
    let has_pages = report.is_some() || args.feedback.is_some();
    let standings =
        &if has_pages { Standings::read_with_details(&league) } else { Standings::read(&league) }?;
    let rows = &match args.all_versions {
        true => Vec::from_iter(standings.all()),
        false => Vec::from_iter(standings.current()),
    };

    // The files come first, so that they do not depend on whether anybody reads what is printed.
    if let Some(Some(path)) = csv {
        csv::write_to(path, standings, rows)?;
    }
    if let Some(path) = report {
        with_writer(&league, |writer| export::write_report(path, standings, rows, writer))?;
    }
    if let Some(folder) = &args.feedback {
        let pages =
            with_writer(&league, |writer| export::write_feedback(folder, standings, writer))?;
        let (pages, folder) = (counted(pages, "private page"), printable_path(folder));
        console::say(&format!("Wrote {pages} in {folder}; give each entrant only their own\n"));
    }
    print(&match (json, csv) {
        (true, _) => json::write(standings, rows),
        (_, Some(None)) => csv::write(standings, rows),
        _ => text::table(standings, rows),
    })
}

fn with_writer<T>(league: &League, write: impl FnOnce(&ReplayWriter<'_>) -> T) -> T {
    let progress = ReplayProgress::new(false);
    let on_progress = &|done, of| progress.show(done, of);
    write(&ReplayWriter { league, cancel: &CancelToken::default(), on_progress })
}

impl Args {
    fn check_outputs(&self, league: &League) -> Result<()> {
        let needed = [league.database(), league.folder.join(FILE), league.folder.join(MAP_FILE)];
        self.publish.check(&needed.each_ref().map(PathBuf::as_path))?;
        let refuse = |path: &Path, problem: &str| {
            Err(bad_input!("cannot write {}: {problem}; name another", printable_path(path)))
        };
        for output in self.publish.files().chain(self.feedback.as_deref()) {
            if [league.versions(), league.builds()].iter().any(|own| is_inside(output, own)) {
                return refuse(output, "the league keeps its entries there");
            }
        }
        match (&self.feedback, &self.publish.report) {
            (Some(folder), _) if folder.exists() && !folder.is_dir() => {
                refuse(folder, "it is no folder")
            }
            (Some(folder), Some(page)) if is_inside(page, folder) => {
                refuse(page, "the public page must not lie among the private ones")
            }
            _ => Ok(()),
        }
    }
}
