//! The trials of one check.

use arena_competition::check::Trial;
use arena_runner::Result;
use clap::Parser;

use crate::options::MapOptions;
use crate::registry::{GameSpec, LoadedGame};

pub const START_AFRESH: &str = "it said `keep`, so forget the last game at each `game` line";

pub struct Item {
    pub title: String,
    pub trial: Trial,
    pub cure: &'static str,
    /// Its game, and the options that choose that, unless it is the one that was asked for.
    pub variation: Option<(LoadedGame, Vec<String>)>,
}

impl Item {
    /// A bot that fails it cannot play at all.
    pub fn is_basic(&self) -> bool {
        self.variation.is_none() && self.trial.games == 1
    }
}

/// What the game of these options is called in the list.
pub fn game_name(map: &MapOptions) -> &'static str {
    if map.has_rules() { "a game under these rules" } else { "the default game" }
}

/// The game that is asked for, and unless its rules are given, all the game's variations.
pub fn of(spec: &GameSpec, map: &MapOptions) -> Result<Vec<Item>> {
    let item =
        |title: &str, trial, cure| Item { title: title.into(), trial, cure, variation: None };
    let (game, [as_p1, as_p2]) = (game_name(map), spec.trials.cures);
    let mut items =
        vec![item(game, Trial::AS_P1, as_p1), item(&format!("{game}, as p2"), Trial::AS_P2, as_p2)];
    if spec.trials.has_keep {
        items.push(item("further games in one process", Trial::IN_ONE_PROCESS, START_AFRESH));
    }
    for variation in if map.has_rules() { &[] } else { spec.trials.variations } {
        let words = Vec::from_iter(variation.options.split_whitespace().map(str::to_owned));
        let game = Typed::parse_from(&words).map.choose(&[])?;
        let item = item(variation.title, variation.trial, variation.cure);
        items.push(Item { variation: Some((game, words)), ..item });
    }
    Ok(items)
}

/// A variation is read as a user's options are, so that the command to watch it plays the same game.
#[derive(Parser)]
#[command(no_binary_name = true)]
struct Typed {
    #[command(flatten)]
    map: MapOptions,
}
