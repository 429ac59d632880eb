//! The built-in Escape players.

mod runner;

use std::io::{BufRead, Write};

use arena_games::chance::{Chance, Purpose};
use arena_games::escape::{Cue, Listener, Search};
use arena_games::push_line;
use strum::{EnumString, VariantNames};

use crate::wire::{WireError, converse};
use runner::Runner;

/// The players that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltIn {
    /// Any legal move.
    Random,
    /// Searches ahead.
    Runner,
}

/// Plays every game that comes on `input`.
pub fn serve(player: BuiltIn, input: impl BufRead, output: impl Write) -> Result<(), WireError> {
    let (mut listener, mut runner, mut search) =
        (Listener::default(), Runner::default(), Search::default());
    let mut chance = Chance::new(0, Purpose::Player);
    converse(input, output, |line, answer| {
        match listener.hear(line)? {
            None => {}
            Some(Cue::Hello) => *answer += "ready keep brief\n",
            Some(Cue::Seed(seed)) => chance = Chance::new(seed, Purpose::Player),
            Some(Cue::Move(race)) => {
                let mut moves = race.legal_moves(&mut search);
                // Which also has the runner's ties fall by chance.
                chance.shuffle(&mut moves);
                let chosen = match player {
                    BuiltIn::Random => moves.first().copied(),
                    BuiltIn::Runner => runner.choose(race, moves),
                };
                push_line!(answer, "{}", chosen.ok_or("there is no legal move")?);
            }
        }
        Ok(())
    })
}
