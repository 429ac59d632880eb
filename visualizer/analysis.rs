//! `--analyse`: one game shot by shot, and each bot over the whole log.

mod aim;
mod bots;
mod figure;
mod hiding;
mod record;
mod sample;
mod summary;
mod text;

use std::io::{self, IsTerminal, Write};

use arena_games::battleship;
use arena_render::battleship::{Analysis, CellFrequencies, Recording};
use arena_render::compute_all_heat;
use arena_render::load::HeatCache;
use serde::Serialize;

use crate::cli::Cli;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::print::print;
use bots::Bots;
use summary::LogSummary;

/// Scripts rely on these keys, so they may only be added to.
#[derive(Serialize)]
struct AnalysisData {
    games: usize,
    /// The game whose shots are rated, from 1.
    game: usize,
    #[serde(flatten)]
    analysis: Analysis,
    habits: CellFrequencies,
    #[serde(flatten)]
    summary: LogSummary,
}

pub fn run(input: Input, cli: &Cli) -> Outcome {
    let (mut habits, mut bots) = (CellFrequencies::default(), Bots::new());
    let (mut chosen, mut games) = (None, 0);
    let outcome = input.read(|reader| {
        // A damaged game counts up to its first error, and later games count too.
        let mut first_damage = None;
        let mut next = Some(reader.seek_game(1)?);
        while let Some(title) = next {
            if title.game != battleship::NAME {
                return Err(reader
                    .line()
                    .error("--analyse is for Battleship, and this is another game"));
            }
            let (recording, damage) = Recording::read(reader, &title, &HeatCache::default())?;
            (games, first_damage) = (reader.games(), first_damage.or(damage));
            habits.add(&recording);
            bots.add(games as u64, &recording);
            if games == cli.game() {
                chosen = Some(recording);
            }
            next = reader.next_game()?;
        }
        match chosen {
            Some(_) => first_damage.map_or(Ok(()), Err),
            None => reader.seek_game(cli.game()).map(drop),
        }
    });
    let Some(recording) = chosen else { return outcome };
    if games > 1 && io::stderr().is_terminal() {
        let _ = writeln!(io::stderr(), "Judging {games} games; that can take some seconds.");
    }
    compute_all_heat(&recording);
    let unsolved = || Failure::Work("a board is too tight to work out its heat".to_owned());
    let (game, analysis) = (cli.game(), Analysis::of(&recording).ok_or_else(unsolved)?);
    print(&if cli.json {
        let data = AnalysisData { games, game, analysis, habits, summary: bots.summarise() };
        serde_json::to_string(&data).expect("every key is a string") + "\n"
    } else if games == 1 {
        analysis.text()
    } else {
        let summary = text::of(&bots.summarise(), cli.log.as_deref().filter(|log| log.is_file()));
        format!("Game {game} of {games}\n\n{}{}{summary}", analysis.text(), habits.text())
    })?;
    outcome
}
