//! A bench's options, and the game and the bots that they name.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::Context;
use arena_entries::LANGUAGES;
use arena_files::{Source, on_path};
use arena_games::LogReader;
use arena_games::battleship::{Layout, Map, TargetPractice, read_layouts, read_logged_layouts};
use arena_runner::{Bot, Failure, Result, bad_input};
use arena_text::printable;

use crate::options::{BotOptions, MapOptions, SeriesOptions};

/// Count the shots that Battleship bots need to sink a fleet, with nobody firing back
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A program, a source file, a folder, a command line in quotes, or a built-in Battleship
    /// player. Several get the same fleets, and are compared with the first
    #[arg(value_name = "BOT", required = true)]
    commands: Vec<String>,
    /// Fire at these fleets in turn, not at random ones: one a line, as in an answer to `place`, or
    /// with --placed-by a log. Without -n, each is played once
    #[arg(long, value_name = "FILE")]
    pub layouts: Option<PathBuf>,
    /// Take the fleets that this bot placed in the log of --layouts, to see how well it hides
    #[arg(long, value_name = "NAME", requires = "layouts")]
    pub placed_by: Option<String>,
    #[command(flatten)]
    pub series: SeriesOptions,
    #[command(flatten)]
    pub map: MapOptions,
    #[command(flatten)]
    pub bots: BotOptions,
}

impl Args {
    /// The game, and the seed to play it with.
    pub fn game(&self) -> Result<(TargetPractice, u64)> {
        let log =
            self.layouts.as_deref().filter(|log| self.placed_by.is_some() && is_log_file(log));
        let (generator, seed) =
            log.map_or(self.map.clone(), |log| self.map.or_map_of(log)).generator()?;
        let layouts = self.read_layouts(generator.map()).map_err(Failure::BadInput)?;
        Ok((TargetPractice { generator, layouts }, seed))
    }

    fn read_layouts(&self, map: &Map) -> anyhow::Result<Vec<Option<Layout>>> {
        let Some(path) = &self.layouts else { return Ok(Vec::new()) };
        let Source { name, reader } = Source::open(Some(path)).map_err(anyhow::Error::msg)?;
        let layouts = match &self.placed_by {
            Some(player) => read_logged_layouts(map, reader, player)
                .map(|layouts| layouts.into_iter().map(Some).collect()),
            None => read_layouts(map, reader),
        };
        layouts.context(name)
    }

    pub fn find_bots(&self) -> Result<Vec<Bot>> {
        let runs_scripts = |word: &str| {
            LANGUAGES.iter().any(|language| [language.tool, language.name].contains(&word))
                && on_path(word).is_some()
        };
        if let Some(words) = self.commands.windows(2).find(|words| runs_scripts(&words[0])) {
            let command = printable(&words.join(" "), 200);
            return Err(bad_input!(
                "each word is a bot, so a command goes in quotes: \"{command}\""
            ));
        }
        self.bots.find_all(&Vec::from_iter(self.commands.iter().map(String::as_str)))
    }
}

/// A pipe is none, as it cannot be read twice.
fn is_log_file(path: &Path) -> bool {
    let has_game = |file| LogReader::new(file).seek_game(1).is_ok();
    path.is_file() && File::open(path).is_ok_and(has_game)
}
