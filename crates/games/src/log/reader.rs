//! Reads a stream of logged games: where each starts and ends, and its entries through its rules.

use std::io::Read;
use std::ops::Range;

use arena_text::syntax::{Parsed, field, parse_line, unsigned};
use arena_text::{FileError, Line, Lines, counted, one_of, printable};

use super::header::VERSION;
use crate::protocol::after_word;

/// A game as far as its log has been applied.
pub trait Replay {
    type LogEntry;

    /// Reads a line, if it is an entry.
    fn parse<'a>(&self, line: &'a str) -> Parsed<'a, Option<Self::LogEntry>>;

    /// Applies the next entry, or says why it cannot come next and changes nothing.
    fn apply(&mut self, entry: &Self::LogEntry) -> Result<(), String>;

    /// Whether the `end` line has been applied.
    fn has_ended(&self) -> bool;
}

/// The most lines that one game of a log can have. The referee's longest has about 400,000.
pub const MAX_GAME_LINES: u64 = 500_000;

/// The `log GAME VERSION` line that starts a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TitleLine {
    /// The game's name, in lower case.
    pub game: String,
    pub version: u64,
}

/// Whether `line` starts a logged game.
pub fn is_title(line: &str) -> bool {
    after_word(line.trim_start(), "log").is_some()
}

/// Games that follow each other in one file or pipe. Only one line is held at a time.
pub struct LogReader<R> {
    lines: Lines<R>,
    /// The current line was read but not used.
    held: bool,
    games: usize,
    game_start: u64,
}

impl<R: Read> LogReader<R> {
    /// Waits for the first bytes of `source`.
    pub fn new(source: R) -> Self {
        Self::from_line(source, 1)
    }

    /// As [`new`](Self::new), for a `source` that starts at the `first` line of a longer one.
    pub fn from_line(source: R, first: u64) -> Self {
        let lines = Lines::from_line(source, first);
        Self { lines, held: false, games: 0, game_start: first - 1 }
    }

    /// The bytes of the source that the last line takes.
    pub fn bytes(&self) -> Range<u64> {
        self.lines.span()
    }

    /// The line that was read last.
    pub fn line(&self) -> &Line {
        self.lines.current()
    }

    /// How many games have started so far.
    pub fn games(&self) -> usize {
        self.games
    }

    /// Skips to the start of the next game, if there is one.
    pub fn next_game(&mut self) -> Result<Option<TitleLine>, FileError> {
        while self.next_line()? {}
        if !std::mem::take(&mut self.held) {
            return Ok(None);
        }
        self.games += 1;
        let line = self.lines.current();
        self.game_start = line.number;
        let parts = (field("`log`", Some), field("a game's name", Some), unsigned);
        let (_, game, version) =
            parse_line(&line.text, parts).map_err(|error| line.syntax_error(error))?;
        Ok(Some(TitleLine { game: printable(game, 32).to_lowercase(), version }))
    }

    /// Skips to the start of game `nth`, counted from 1 at the start of the stream.
    pub fn seek_game(&mut self, nth: usize) -> Result<TitleLine, FileError> {
        while let Some(title) = self.next_game()? {
            if self.games >= nth {
                return Ok(title);
            }
        }
        Err(FileError::of_file(match (self.games, self.line().number) {
            (0, 0) => "there is nothing in it, so no game to read".to_owned(),
            (0, _) => "this is not a log: no line starts a game, as `log battleship 1` does".into(),
            (games, _) => format!("there is no game {nth}: the log has {}", counted(games, "game")),
        }))
    }

    /// Moves to the next line of this game, and says whether there is one.
    pub fn next_line(&mut self) -> Result<bool, FileError> {
        if !std::mem::take(&mut self.held) && !self.lines.advance()? {
            return Ok(false);
        }
        let line = self.lines.current();
        self.held = is_title(&line.text);
        if !self.held && line.number - self.game_start > MAX_GAME_LINES {
            return Err(line.error(format!("a game can have at most {MAX_GAME_LINES} lines")));
        }
        Ok(!self.held)
    }

    /// Makes sure that this release can read the game that has just started, as one of `games`.
    pub fn check_title(&self, title: &TitleLine, games: &[&str]) -> Result<(), FileError> {
        let TitleLine { game, version } = title;
        let problem = if !games.contains(&game.as_str()) {
            format!(
                "this is a log of `{game}`, a game that this release does not know here; it reads {}",
                one_of(games)
            )
        } else if *version > VERSION {
            format!(
                "this log is of version {version}, and this release reads only up to version \
                 {VERSION}; install a newer release"
            )
        } else {
            return Ok(());
        };
        Err(self.line().error(problem))
    }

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
