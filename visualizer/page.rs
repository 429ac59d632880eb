//! `--html`: a page that replays some of a log's games, and lists the others.

use std::io::{self, Write};
use std::path::Path;

use arena_files::is_same_file;
use arena_games::GameSummary;
use arena_render::load::HeatCache;
use arena_render::page::{ListedGame, Page};
use arena_render::{ReplayView, compute_all_heat};
use arena_text::{FileError, cause};

use crate::cli::Cli;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::log_index::LogIndex;

const MAX_HELD_GAMES: usize = 10;
const MAX_LISTED_GAMES: usize = 10_000;

pub fn write(input: Input, cli: &Cli, path: &Path) -> Outcome {
    let refuse = |problem: &str| {
        Failure::BadInput(format!("--html {}: {problem}; name another file", path.display()))
    };
    if input.is_from(path) || cli.save.as_deref().is_some_and(|copy| is_same_file(copy, path)) {
        return Err(refuse("that is the log"));
    }
    let first = cli.game();
    // One more than is listed shows that the log goes on.
    let log =
        LogIndex::read(input, first, if cli.nth.is_some() { first } else { MAX_LISTED_GAMES + 1 })?;
    let (replays, damage) = read_games(&log, first);
    let games = std::mem::take(&mut log.contents().games);
    let listing = match log.contents().outcome.take().unwrap_or(Ok(())) {
        // Damage beyond the games that it holds only ends the list.
        Err(Failure::BadInput(damage)) if games.len() >= first + MAX_HELD_GAMES => {
            let _ = writeln!(io::stderr(), "warning: the list of games ends early: {damage}");
            Ok(())
        }
        listing => listing,
    };
    let outcome =
        listing.and(damage.as_ref().map_or(Ok(()), |it| Err(Failure::damaged(&log.name, it))));
    let Some(opening) = replays.first() else { return outcome };
    let contents = contents(first, replays.len(), games.len());
    if outcome.is_ok() {
        cli.check(&**opening)?;
        if let (None, Some(contents)) = (cli.nth, &contents) {
            let _ = writeln!(io::stderr(), "{contents}");
        }
    }
    let is_listed = cli.nth.is_none() && games.len() > replays.len();
    let list =
        games.iter().take(if is_listed { MAX_LISTED_GAMES } else { 0 }).map(listed).collect();
    let page_data = replays.into_iter().map(|replay| {
        compute_all_heat(&*replay);
        replay.page_data()
    });
    let caveat = damage.map(|damage| format!("The log is damaged: {}", damage.headline()));
    let games = (first..).zip(page_data).collect();
    let page = Page { games, at: cli.at, view: cli.view(), caveat, contents, list };
    arena_files::replace(path, &page.html()).map_err(|error| refuse(&cause(&error)))?;
    outcome
}

/// From the `first` on, up to an error.
fn read_games(log: &LogIndex, first: usize) -> (Vec<Box<dyn ReplayView>>, Option<FileError>) {
    let mut replays = Vec::new();
    for range in (first - 1..).take(MAX_HELD_GAMES).map_while(|index| log.range(index)) {
        let damage =
            log.read_game(&range, &HeatCache::default()).map_or_else(Some, |(replay, damage)| {
                replays.push(replay);
                damage
            });
        if damage.is_some() {
            return (replays, damage);
        }
    }
    (replays, None)
}

/// Which games it holds, unless those are all that were `read`.
fn contents(first: usize, held: usize, read: usize) -> Option<String> {
    let games = match read {
        _ if first > 1 => return Some(format!("This page holds game {first} of its log.")),
        _ if held == read => return None,
        ..=MAX_LISTED_GAMES => read.to_string(),
        _ => format!("over {MAX_LISTED_GAMES}"),
    };
    let held = if held == 1 { "game".to_owned() } else { format!("{held} games") };
    Some(format!(
        "This page holds the first {held} of {games}. `visualizer LOG --nth N --html FILE` writes \
         any other."
    ))
}

fn listed(game: &GameSummary) -> ListedGame {
    let players = game.players.join(" – ");
    ListedGame { players, result: game.result_text(), moves: game.moves, faults: game.faults }
}
