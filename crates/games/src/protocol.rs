//! What is said in the same way in all of our own protocols: `ready`, a game's first lines, notes.

use std::fmt::Display;

use crate::fault::{FaultKind, Refusal};
use crate::log::LogHeader;
use crate::push_line;
use crate::rng::{Purpose, Rng};
use crate::seat::Seat;
use crate::session::ReplyOutcome;
use crate::text::printable;

/// The most notes that are kept with one move.
pub const MAX_NOTES: usize = 64;

/// The most characters that are kept of a bot's note.
pub const MAX_NOTE_LENGTH: usize = 240;

/// The most characters in a bot's name.
pub const MAX_NAME_LENGTH: usize = 64;

/// The likely cause of most answers that make no sense.
pub const DEBUG_HINT: &str =
    "is this debug output? Debug lines start with #, or go to standard error";

/// What a bot asked for in its `ready` line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BotFlags {
    /// Keep this process for the next game.
    pub keep: bool,
    /// Leave out the boards.
    pub brief: bool,
}

impl BotFlags {
    /// Reads the answer to `hello`. Unknown words are skipped: they are for a later release.
    pub fn parse(answer: &str) -> Result<Self, Refusal> {
        let says = |wish| answer.split_whitespace().any(|word| word.eq_ignore_ascii_case(wish));
        if after_word(answer, "ready").is_none() {
            let refusal = Refusal::new(FaultKind::BadReply, "the answer to `hello` is `ready`");
            return Err(refusal.hint(DEBUG_HINT));
        }
        Ok(Self { keep: says("keep"), brief: says("brief") })
    }
}

/// Counts the notes that come with one move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notes(usize);

impl Notes {
    /// The text of a line that starts with `#`, fit for a log, unless it is one too many.
    pub fn take(&mut self, line: &str) -> (Option<String>, ReplyOutcome) {
        self.0 = self.0.saturating_add(1);
        let text = || printable(line.strip_prefix('#').unwrap_or(line).trim(), MAX_NOTE_LENGTH);
        match self.0 == MAX_NOTES + 1 {
            true => (
                None,
                ReplyOutcome::Dropped(format!("notes past {MAX_NOTES} for one move were dropped")),
            ),
            false => ((self.0 <= MAX_NOTES).then(text), ReplyOutcome::Annotation),
        }
    }
}

/// Appends the lines that tell `seat` of a new game, which end with its `map`.
pub fn brief(common: &LogHeader, seat: Seat, map: impl Display, mail: &mut String) {
    let LogHeader { number, seed, time, players } = common;
    let seed = Rng::new(seed.unwrap_or_default(), Purpose::BotSeed(seat)).bits53();
    push_line!(mail, "game {} {}\nseat {seat} {}", number.index, number.count, players.len());
    push_line!(mail, "seed {seed}\ntime {time}");
    *mail += &map.to_string();
}

/// A bot's line without what editors and consoles put round it.
pub fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

/// The rest of `line`, if its first word is `word` in any letter case.
pub fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.split_at_checked(word.len())?;
    let is_whole_word = rest.chars().next().is_none_or(char::is_whitespace);
    (first.eq_ignore_ascii_case(word) && is_whole_word).then_some(rest)
}
