//! What is written once, and not played: a position, an analysis or a page.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use arena_games::battleship;
use arena_games::lines::{FileError, cause, is_same_file};
use arena_games::log::LogReader;
use arena_render::battleship::{Analysis, Habits, Recording};
use arena_render::page::Page;
use arena_render::replay_view::{self, HeatCache, ReplayView, study_whole};
use serde::Serialize;

use crate::Failure;
use crate::cli::Cli;
use crate::input::{Ending, Input};

/// The most games in a page.
const MOST_GAMES: usize = 10;

pub fn position(input: Input, cli: &Cli) -> Ending {
    let mut shown = None;
    let ending = input.read(|stream| {
        let title = stream.seek_game(cli.game())?;
        let (replay, damage) = replay_view::read(stream, &title, &HeatCache::default())?;
        shown = Some(replay);
        damage.map_or(Ok(()), Err)
    });
    let Some(replay) = shown else { return ending };
    if ending.is_ok() {
        cli.check(&*replay)?;
    }
    let at = cli.at.map_or(replay.moves(), |at| at.min(replay.moves()));
    print(&if cli.json { replay.json(at, cli.view()) } else { replay.text(at, cli.view()) })?;
    ending
}

/// Scripts rely on these keys, so they may only be added to.
#[derive(Serialize)]
struct Findings {
    games: usize,
    /// The one whose shots are judged.
    game: usize,
    #[serde(flatten)]
    analysis: Analysis,
    habits: Habits,
}

pub fn analysis(input: Input, cli: &Cli) -> Ending {
    let (mut habits, mut chosen, mut games) = (Habits::default(), None, 0);
    let ending = input.read(|stream| {
        // A damaged game counts as far as it makes sense, and so do those after it.
        let mut first_damage = None;
        let mut next = Some(stream.seek_game(1)?);
        while let Some(title) = next {
            if title.game != battleship::NAME {
                return Err(stream
                    .line()
                    .error("--analyse is for Battleship, and this is another game"));
            }
            let (recording, damage) = Recording::read(stream, &title, &HeatCache::default())?;
            habits.add(&recording);
            (games, first_damage) = (stream.games(), first_damage.or(damage));
            if games == cli.game() {
                chosen = Some(recording);
            }
            next = stream.next_game()?;
        }
        match chosen {
            Some(_) => first_damage.map_or(Ok(()), Err),
            None => stream.seek_game(cli.game()).map(drop),
        }
    });
    let Some(recording) = chosen else { return ending };
    study_whole(&recording);
    let unsolved = || Failure::Work("a board is too tight to work out its heat".to_owned());
    let findings = Findings {
        games,
        game: cli.game(),
        analysis: Analysis::of(&recording).ok_or_else(unsolved)?,
        habits,
    };
    print(&match (cli.json, games) {
        (true, _) => serde_json::to_string(&findings).expect("every key is a string") + "\n",
        (false, 1) => findings.analysis.text(),
        (false, _) => format!(
            "Game {} of {games}\n\n{}{}",
            cli.game(),
            findings.analysis.text(),
            findings.habits.text()
        ),
    })?;
    ending
}

pub fn page(input: Input, cli: &Cli, path: &Path) -> Ending {
    let refuse = |problem: &str| {
        Failure::BadInput(format!("--html {}: {problem}; name another file", path.display()))
    };
    if input.is_from(path) || cli.save.as_deref().is_some_and(|copy| is_same_file(copy, path)) {
        return Err(refuse("that is the log"));
    }
    let (mut reels, mut caveat) = (Vec::new(), None);
    let ending = input.read(|stream| {
        let read = read_for_page(stream, cli, &mut reels);
        caveat = match &read {
            Ok(true) => Some(format!("These are the first {MOST_GAMES} games of the log.")),
            Ok(false) => None,
            Err(damage) => Some(format!("The log is damaged: {}", damage.headline())),
        };
        read.map(drop)
    });
    let Some(first) = reels.first() else { return ending };
    if ending.is_ok() {
        cli.check(&**first)?;
        caveat
            .iter()
            .for_each(|caveat| drop(writeln!(io::stderr(), "{caveat} `--nth N` picks any other.")));
    }
    let page_data = reels.into_iter().map(|replay| {
        study_whole(&*replay);
        replay.page_data()
    });
    let page = Page {
        games: (cli.game()..).zip(page_data).collect(),
        at: cli.at,
        view: cli.view(),
        caveat,
    };
    fs::write(path, page.html()).map_err(|error| refuse(&cause(&error)))?;
    ending
}

/// Says whether games were left out that the user may have wanted.
fn read_for_page(
    stream: &mut LogReader<impl Read>,
    cli: &Cli,
    reels: &mut Vec<Box<dyn ReplayView>>,
) -> Result<bool, FileError> {
    let mut next = Some(stream.seek_game(cli.game())?);
    while let Some(title) = next.take_if(|_| reels.len() < MOST_GAMES) {
        let (replay, damage) = replay_view::read(stream, &title, &HeatCache::default())?;
        reels.push(replay);
        damage.map_or(Ok(()), Err)?;
        if cli.nth.is_none() {
            next = stream.next_game()?;
        }
    }
    Ok(next.is_some())
}

fn print(text: &str) -> Ending {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Work(format!("cannot write to standard output: {}", cause(&error))))
        }
        _ => Ok(()),
    }
}
