//! Parses the referee's lines for a bot.

use std::sync::Arc;

use arena_text::syntax::{parse_line, unsigned};

use super::log::seat_and_move;
use super::map::Map;
use super::state::State;

/// A line that a bot must act on.
#[derive(Clone, Copy, Debug)]
pub enum Request<'a> {
    Hello,
    /// A game begins, with this seed.
    Seed(u64),
    Move(&'a State),
}

/// It needs only the map and the moves, so its bot can say `brief`.
#[derive(Debug, Default)]
pub struct InputParser {
    map: Map,
    /// Created when first needed, after the map's last line.
    state: Option<State>,
}

impl InputParser {
    pub fn read_line(&mut self, line: &str) -> Result<Option<Request<'_>>, String> {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        match first {
            "hello" => return Ok(Some(Request::Hello)),
            "game" => self.state = None,
            "seed" => {
                return Ok(Some(Request::Seed(
                    parse_line(rest, unsigned).map_err(|error| error.message)?,
                )));
            }
            "move" => return Ok(Some(Request::Move(self.state()))),
            "played" => {
                let (_, mv) = parse_line(rest, seat_and_move).map_err(|error| error.message)?;
                self.state().check(mv).map_err(|error| error.to_string())?;
                self.state().play(mv);
            }
            _ => {
                parse_line(line, |input| self.map.add_line(input)).map_err(|error| error.message)?
            }
        }
        Ok(None)
    }

    fn state(&mut self) -> &mut State {
        self.state.get_or_insert_with(|| State::new(Arc::new(self.map.clone())))
    }
}
