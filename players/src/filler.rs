//! The built-in Filler players. They know only what any bot is told.

mod conqueror;
mod free_cells;
mod heat;
mod territory;

use arena_games::filler::{InputParser, Map, Spot, Turn, WRAP_VARIABLE};
use arena_games::{Purpose, Rng};
use arena_text::push_line;
use strum::{EnumString, VariantNames};

use crate::local_player::LocalPlayer;
use conqueror::Conqueror;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltIn {
    /// Any legal spot.
    Random,
    /// Heads for the opponent, and walls off as much of the board as it can.
    Heat,
    /// Looks ahead over the pieces to come, and wraps where it may.
    Conqueror,
}

/// The rule `wrap`, if the game master has told it. The originals do not.
pub fn told_wrap_rule() -> Option<bool> {
    Map::wrap_rule(&std::env::var(WRAP_VARIABLE).ok()?)
}

/// With no `wrap_rule`, that of the dialect holds.
pub fn local_player(player: BuiltIn, wrap_rule: Option<bool>) -> LocalPlayer {
    let mut parser = InputParser::default();
    let (mut seed, mut conqueror) = (0, None);
    LocalPlayer::new(move |line, answer| {
        if let Some(turn) = parser.read_line(line)? {
            let spot = match player {
                BuiltIn::Random => at_random(turn, &mut seed),
                BuiltIn::Heat => heat::choose(turn),
                BuiltIn::Conqueror => {
                    let may_wrap = wrap_rule.unwrap_or(turn.dialect.wraps());
                    conqueror.get_or_insert_with(|| Conqueror::new(turn, may_wrap)).choose(turn)
                }
            };
            // A player with no move must still answer, and any spot will do.
            push_line!(answer, "{}", turn.answer(spot.unwrap_or_default()));
        }
        Ok(())
    })
}

/// No seed is sent, so the pieces so far stand in for one.
fn at_random(Turn { board, seat, piece, .. }: &Turn, seed: &mut u64) -> Option<Spot> {
    let mix = |seed: u64, &(row, column): &(usize, usize)| {
        seed.wrapping_mul(1_000_003).wrapping_add((row * piece.columns + column + 1) as u64)
    };
    *seed = piece.cells.iter().fold(*seed, mix);
    Rng::new(*seed, Purpose::Player).pick(&Vec::from_iter(board.spots(*seat, piece))).copied()
}
