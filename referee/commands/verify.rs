//! `referee verify LOG`: replays a log under the rules.

use std::io::Read;
use std::path::{Path, PathBuf};

use arena_files::Source;
use arena_games::LogReader;
use arena_render::load::{self, HeatCache};
use arena_runner::{Failure, Result, bad_input};
use arena_text::FileError;

use crate::console::print;
use crate::registry::GAMES;

/// Replay a log under the rules, and name the first line that breaks them
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The logs, each of one game or many; standard input if left out
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    if args.logs.is_empty() {
        return report_on(None);
    }
    args.logs.iter().try_for_each(|log| report_on(Some(log)))
}

fn report_on(log: Option<&Path>) -> Result<()> {
    let Source { name, reader } = Source::open(log).map_err(|problem| bad_input!(problem))?;
    let mut stream = LogReader::new(reader);
    let summary = verify(&mut stream).map_err(|failure| match failure {
        Failure::Work(error) => Failure::Work(error.context(name.clone())),
        Failure::BadInput(error) => Failure::BadInput(error.context(name.clone())),
        other => other,
    })?;
    match stream.games() {
        1 => print(&format!("{name}: a legal game. {summary}\n")),
        games => print(&format!("{name}: {games} legal games\n")),
    }
}

/// Returns the summary of the last game.
fn verify(stream: &mut LogReader<impl Read>) -> Result<String> {
    let illegal = |error: FileError| Failure::Work(error.into());
    let mut title = stream.seek_game(1).map_err(illegal)?;
    loop {
        // A game that this release cannot read may well be legal.
        stream
            .check_title(&title, &GAMES.map(|spec| spec.name))
            .map_err(|error| Failure::BadInput(error.into()))?;
        let (game, damage) =
            load::read_game(stream, &title, &HeatCache::default()).map_err(illegal)?;
        damage.map_or(Ok(()), Err).map_err(illegal)?;
        match stream.next_game().map_err(illegal)? {
            Some(next) => title = next,
            None => return Ok(game.summary().unwrap_or_default()),
        }
    }
}
