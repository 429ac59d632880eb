//! Follows the referee's lines on a bot's side of the wire.

use std::sync::Arc;

use super::log::seat_and_move;
use super::map::Map;
use super::race::Race;
use crate::syntax::{parse_line, whole};

/// A line that a bot must act on.
#[derive(Clone, Copy, Debug)]
pub enum Cue<'a> {
    /// Say `ready`.
    Hello,
    /// A game begins, with this seed.
    Seed(u64),
    /// Move in this position.
    Move(&'a Race),
}

/// It needs only the map and the moves, so its bot can say `brief`.
#[derive(Debug, Default)]
pub struct Listener {
    map: Map,
    /// Once the map is whole.
    race: Option<Race>,
}

impl Listener {
    /// Takes in one line, or says what is wrong with it.
    pub fn hear(&mut self, line: &str) -> Result<Option<Cue<'_>>, String> {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        match first {
            "hello" => return Ok(Some(Cue::Hello)),
            "game" => self.race = None,
            "seed" => {
                return Ok(Some(Cue::Seed(
                    parse_line(rest, whole).map_err(|error| error.message)?,
                )));
            }
            "move" => return Ok(Some(Cue::Move(self.race()))),
            "played" => {
                let (_, made) = parse_line(rest, seat_and_move).map_err(|error| error.message)?;
                self.race().check(made).map_err(|error| error.to_string())?;
                self.race().play(made);
            }
            _ => {
                parse_line(line, |input| self.map.add_line(input)).map_err(|error| error.message)?
            }
        }
        Ok(None)
    }

    fn race(&mut self) -> &mut Race {
        self.race.get_or_insert_with(|| Race::new(Arc::new(self.map.clone())))
    }
}
