//! The built-in Escape players.

mod runner;

use arena_games::escape::{InputParser, PathSearch, Request};
use arena_games::{Purpose, Rng};
use arena_text::push_line;
use strum::{EnumString, VariantNames};

use crate::local_player::LocalPlayer;
use runner::Runner;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltIn {
    /// Any legal move.
    Random,
    /// Searches ahead.
    Runner,
}

pub fn local_player(player: BuiltIn) -> LocalPlayer {
    let (mut parser, mut runner, mut search) =
        (InputParser::default(), Runner::default(), PathSearch::default());
    let mut rng = Rng::new(0, Purpose::Player);
    LocalPlayer::new(move |line, answer| {
        match parser.read_line(line)? {
            None => {}
            Some(Request::Hello) => *answer += "ready keep brief\n",
            Some(Request::Seed(seed)) => rng = Rng::new(seed, Purpose::Player),
            Some(Request::Move(state)) => {
                let mut moves = state.legal_moves(&mut search);
                // Shuffling also breaks the runner's ties at random.
                rng.shuffle(&mut moves);
                let chosen = match player {
                    BuiltIn::Random => moves.first().copied(),
                    BuiltIn::Runner => runner.choose(state, moves),
                };
                push_line!(answer, "{}", chosen.ok_or("there is no legal move")?);
            }
        }
        Ok(())
    })
}
