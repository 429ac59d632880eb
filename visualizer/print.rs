//! The outputs that are not interactive: a position, an analysis or a page.

use std::io::{self, Read, Write};
use std::path::Path;

use arena_files::is_same_file;
use arena_games::{LogReader, battleship};
use arena_render::battleship::{Analysis, CellFrequencies, Recording};
use arena_render::load::{self, HeatCache};
use arena_render::page::Page;
use arena_render::{ReplayView, compute_all_heat};
use arena_text::{FileError, cause};
use serde::Serialize;

use crate::cli::Cli;
use crate::failure::{Failure, Outcome};
use crate::input::Input;

/// In one page.
const MAX_GAMES: usize = 10;

pub fn position(input: Input, cli: &Cli) -> Outcome {
    let mut shown = None;
    let outcome = input.read(|reader| {
        let title = reader.seek_game(cli.game())?;
        let (replay, damage) = load::read_game(reader, &title, &HeatCache::default())?;
        shown = Some(replay);
        damage.map_or(Ok(()), Err)
    });
    let Some(replay) = shown else { return outcome };
    if outcome.is_ok() {
        cli.check(&*replay)?;
    }
    let at = cli.at.map_or(replay.moves(), |at| at.min(replay.moves()));
    print(&if cli.json { replay.json(at, cli.view()) } else { replay.text(at, cli.view()) })?;
    outcome
}

/// Scripts rely on these keys, so they may only be added to.
#[derive(Serialize)]
struct AnalysisReport {
    games: usize,
    /// The game whose shots are rated, from 1.
    game: usize,
    #[serde(flatten)]
    analysis: Analysis,
    #[serde(rename = "habits")]
    frequencies: CellFrequencies,
}

pub fn analysis(input: Input, cli: &Cli) -> Outcome {
    let (mut frequencies, mut chosen, mut games) = (CellFrequencies::default(), None, 0);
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
            frequencies.add(&recording);
            (games, first_damage) = (reader.games(), first_damage.or(damage));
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
    compute_all_heat(&recording);
    let unsolved = || Failure::Work("a board is too tight to work out its heat".to_owned());
    let (game, analysis) = (cli.game(), Analysis::of(&recording).ok_or_else(unsolved)?);
    let report = AnalysisReport { games, game, analysis, frequencies };
    let AnalysisReport { analysis, frequencies, .. } = &report;
    print(&match (cli.json, games) {
        (true, _) => serde_json::to_string(&report).expect("every key is a string") + "\n",
        (false, 1) => analysis.text(),
        _ => format!("Game {game} of {games}\n\n{}{}", analysis.text(), frequencies.text()),
    })?;
    outcome
}

pub fn page(input: Input, cli: &Cli, path: &Path) -> Outcome {
    let refuse = |problem: &str| {
        Failure::BadInput(format!("--html {}: {problem}; name another file", path.display()))
    };
    if input.is_from(path) || cli.save.as_deref().is_some_and(|copy| is_same_file(copy, path)) {
        return Err(refuse("that is the log"));
    }
    let (mut replays, mut caveat) = (Vec::new(), None);
    let outcome = input.read(|reader| {
        let read = read_for_page(reader, cli, &mut replays);
        caveat = match &read {
            Ok(true) => Some(format!("These are the first {MAX_GAMES} games of the log.")),
            Ok(false) => None,
            Err(damage) => Some(format!("The log is damaged: {}", damage.headline())),
        };
        read.map(drop)
    });
    let Some(first) = replays.first() else { return outcome };
    if outcome.is_ok() {
        cli.check(&**first)?;
        caveat
            .iter()
            .for_each(|caveat| drop(writeln!(io::stderr(), "{caveat} `--nth N` picks any other.")));
    }
    let page_data = replays.into_iter().map(|replay| {
        compute_all_heat(&*replay);
        replay.page_data()
    });
    let games = (cli.game()..).zip(page_data).collect();
    let page = Page { games, at: cli.at, view: cli.view(), caveat };
    arena_files::replace(path, &page.html()).map_err(|error| refuse(&cause(&error)))?;
    outcome
}

/// Says whether games were left out that the user may have wanted.
fn read_for_page(
    reader: &mut LogReader<impl Read>,
    cli: &Cli,
    replays: &mut Vec<Box<dyn ReplayView>>,
) -> Result<bool, FileError> {
    let mut next = Some(reader.seek_game(cli.game())?);
    while let Some(title) = next.take_if(|_| replays.len() < MAX_GAMES) {
        let (replay, damage) = load::read_game(reader, &title, &HeatCache::default())?;
        replays.push(replay);
        damage.map_or(Ok(()), Err)?;
        if cli.nth.is_none() {
            next = reader.next_game()?;
        }
    }
    Ok(next.is_some())
}

fn print(text: &str) -> Outcome {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Work(format!("cannot write to standard output: {}", cause(&error))))
        }
        _ => Ok(()),
    }
}
