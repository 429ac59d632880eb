//! Reads a game's entries, and has its rules check each.

use std::io::Read;

use super::LogReader;
use crate::lines::FileError;
use crate::syntax::{Parsed, parse_line};

/// A game as far as its log has been applied.
pub trait Replay {
    /// Something that happened.
    type LogEntry;

    /// Reads a line, if it is an entry.
    fn parse<'a>(&self, line: &'a str) -> Parsed<'a, Option<Self::LogEntry>>;

    /// Applies the next entry, or says why it cannot come next and changes nothing.
    fn apply(&mut self, entry: &Self::LogEntry) -> Result<(), String>;

    /// Whether the `end` line has been applied.
    fn has_ended(&self) -> bool;
}

impl<R: Read> LogReader<R> {
    /// Gives `read` each line of this game, up to the first that `is_entry`.
    pub fn read_header(
        &mut self,
        is_entry: impl Fn(&str) -> bool,
        mut read: impl for<'a> FnMut(&'a str) -> Parsed<'a, ()>,
    ) -> Result<(), FileError> {
        while self.next_line()? {
            let line = self.line();
            if is_entry(&line.text) {
                self.held = true;
                break;
            }
            parse_line(&line.text, &mut read).map_err(|error| line.syntax_error(error))?;
        }
        Ok(())
    }

    /// Applies the next entry to `game` and returns it, or `None` after the last of a whole game.
    pub fn next_entry<Game: Replay>(
        &mut self,
        game: &mut Game,
    ) -> Result<Option<Game::LogEntry>, FileError> {
        // A line of a later release is skipped, but a misspelt one may be why the next is wrong.
        let mut skipped = None;
        let problem = loop {
            if !self.next_line()? {
                if game.has_ended() {
                    return Ok(None);
                }
                break "the game is cut short here: it has no `end` line".to_owned();
            }
            let line = self.line();
            match parse_line(&line.text, |input| game.parse(input))
                .map_err(|error| line.syntax_error(error))?
            {
                Some(_) if game.has_ended() => {
                    break "the game has ended, and no `log` line has started another".into();
                }
                Some(entry) => match game.apply(&entry) {
                    Ok(()) => return Ok(Some(entry)),
                    Err(problem) => break problem,
                },
                None if line.text.trim().is_empty() => {}
                None => skipped = Some(line.number),
            }
        };
        Err(match skipped.filter(|&skipped| skipped != self.line().number) {
            None => self.line().error(problem),
            Some(skipped) => self.line().error(format!("{problem} (line {skipped} made no sense)")),
        })
    }
}
