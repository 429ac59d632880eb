//! Translates an original program's output into our log, as a stream.

use std::io::{self, Cursor, Read};
use std::path::Path;

use arena_text::{Lines, printable, push_line};

use crate::fault::FaultKind;
use crate::filler::dialect::Dialect;
use crate::filler::log::{FillerReplay, Header, LogEntry, NAME};
use crate::filler::protocol::{InputParser, Turn, read_spot};
use crate::log::{End, LogHeader, Replay};
use crate::protocol::MAX_NAME_LENGTH;
use crate::seat::Seat;

/// Whether text that begins with these bytes is the output of an original program.
pub fn is_original(start: &[u8]) -> bool {
    let mut lines = Lines::new(start);
    let starts = ["# -------------- VM", "launched ", "$$$ exec", "Plateau ", "Anfield "];
    lines.advance().is_ok() && starts.iter().any(|start| lines.current().text.starts_with(start))
}

/// Wraps the original's output. Reading from it gives our log.
pub struct OriginalReader<R> {
    lines: Lines<R>,
    parser: InputParser,
    game: Translation,
    /// What has been translated and not read yet.
    unread: Cursor<String>,
    /// The first error. Every later read returns it again, because readers may retry.
    failure: Option<String>,
}

#[derive(Default)]
struct Translation {
    players: Vec<String>,
    replay: Option<(FillerReplay, Dialect)>,
    /// An answer in the 42 dialect. Only the next line shows whether it was accepted.
    answer: Option<String>,
    /// Whether the closing lines have begun, which are printed with `-q` too.
    has_result: bool,
    log: String,
}

impl<R: Read> OriginalReader<R> {
    /// Waits for the first bytes of `source`.
    pub fn new(source: R) -> Self {
        Self {
            lines: Lines::new(source),
            parser: InputParser::default(),
            game: Translation::default(),
            unread: Cursor::default(),
            failure: None,
        }
    }

    /// Returns false at the end of the input.
    fn translate_line(&mut self) -> Result<bool, String> {
        if !self.lines.advance().map_err(|error| error.headline())? {
            return self.check_end().map(|()| false);
        }
        let line = self.lines.current();
        // Half of an answer would pass for another. Only 01-edu's seed ends a game in the last line.
        if !self.lines.has_line_end() && !line.text.starts_with("seed:") {
            return self.check_end().map(|()| false);
        }
        let parsed =
            self.game.add_line(&line.text).and_then(|()| self.parser.read_line(&line.text));
        let added = parsed.and_then(|turn| turn.map_or(Ok(()), |turn| self.game.add_piece(turn)));
        added.map(|()| true).map_err(|problem| line.error(problem).headline())
    }

    fn check_end(&self) -> Result<(), String> {
        let line = self.lines.current();
        match &self.game.replay {
            Some((replay, _)) if replay.has_ended() => Ok(()),
            None if self.game.has_result => {
                Err("this game has no board in it; play it again without -q".into())
            }
            _ => {
                let problem = "the output is cut short here, before the game's end; if the game \
                               master was stopped, play it again to the end";
                Err(line.error(problem).headline())
            }
        }
    }
}

impl<R: Read> Read for OriginalReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() >= self.unread.get_ref().len() as u64 {
            match self.failure.clone().map_or_else(|| self.translate_line(), Err) {
                Ok(true) => self.unread = Cursor::new(std::mem::take(&mut self.game.log)),
                Ok(false) => break,
                Err(problem) => {
                    return Err(io::Error::other(self.failure.insert(problem).as_str()));
                }
            }
        }
        self.unread.read(buffer)
    }
}

impl Translation {
    fn add_line(&mut self, line: &str) -> Result<(), String> {
        if let Some(answer) = self.answer.take() {
            self.apply_answer(&answer, Some(line.starts_with("Plateau")))?;
        }
        self.has_result |= line.starts_with("== ") || line.starts_with("seed:");
        let after = |start: &str, mark: &str| Some(line.strip_prefix(start)?.split_once(mark)?.1);
        if let Some(path) = after("$$$ exec", "[") {
            if self.turn().is_some() {
                return Err("a game starts here, and the one before it is cut short; save each \
                            game in a file of its own"
                    .to_owned());
            }
            if self.replay.take().is_some() {
                self.players.clear();
                self.has_result = false;
            }
            self.add_player(path.trim_end().trim_end_matches(']'));
        } else if let Some(fields) = after("<got", "[") {
            self.answer = Some(fields.trim_end().trim_end_matches(']').replacen(", ", " ", 1));
        } else if let Some(answer) = after("-> Answer", ":") {
            self.apply_answer(answer, None)?;
        } else if let Some(what) = after("Player with", ": ") {
            self.fail(
                if what.starts_with("timedout") { FaultKind::Timeout } else { FaultKind::BadReply },
                &printable(what, 40),
            )?;
        } else if line.starts_with("seed:") && self.turn().is_some() {
            self.stop(FaultKind::Timeout, "no answer came")?;
        }
        Ok(())
    }

    fn add_player(&mut self, path: &str) {
        let stem = Path::new(path).file_stem().unwrap_or("bot".as_ref());
        let name = printable(&stem.to_string_lossy(), MAX_NAME_LENGTH - "…-2".len());
        self.players.push(if self.players.contains(&name) { name + "-2" } else { name });
    }

    fn add_piece(&mut self, Turn { dialect, board, piece, .. }: &Turn) -> Result<(), String> {
        if self.replay.is_none() {
            let map = board.to_map(*dialect);
            self.players.resize(self.players.len().clamp(1, 2), "human".to_owned());
            map.check(self.players.len())?;
            let common = LogHeader { players: self.players.clone(), ..LogHeader::default() };
            let header = Header { common, map };
            self.log += &header.common.show(NAME, &header.map).to_string();
            self.replay = Some((FillerReplay::new(&header), *dialect));
        }
        self.add(LogEntry::Piece(self.turn().ok_or("a piece comes after the end")?, piece.clone()))
    }

    fn turn(&self) -> Option<Seat> {
        self.replay.as_ref()?.0.state.turn()
    }

    /// `was_accepted` is the original's own judgement, where it shows one.
    fn apply_answer(&mut self, answer: &str, was_accepted: Option<bool>) -> Result<(), String> {
        let Some(((FillerReplay { state, current_piece: Some(piece), .. }, dialect), seat)) =
            self.replay.as_ref().zip(self.turn())
        else {
            return Err("an answer comes before its piece".to_owned());
        };
        let Some(spot) = read_spot(*dialect, answer) else {
            return match answer.trim() {
                "" => self.stop(FaultKind::Exited, "its output ended, or its line was empty"),
                _ => self.stop(FaultKind::BadReply, "the answer is not two numbers"),
            };
        };
        match (state.board().check(seat, piece, spot), was_accepted) {
            (Ok(()), Some(false)) => {
                self.fail(FaultKind::IllegalMove, "the piece wraps round the board")
            }
            (Ok(()), _) => self.add(LogEntry::Move(seat, spot)),
            (Err(error), Some(true)) => {
                Err(format!("the game master took the last move, though {error}"))
            }
            (Err(error), _) => self.fail(FaultKind::IllegalMove, &error.to_string()),
        }
    }

    fn fail(&mut self, kind: FaultKind, problem: &str) -> Result<(), String> {
        let ((replay, _), seat) =
            self.replay.as_ref().zip(self.turn()).ok_or("nobody is on turn")?;
        if replay
            .current_piece
            .as_ref()
            .is_some_and(|piece| replay.state.board().spots(seat, piece).next().is_some())
        {
            self.add(LogEntry::Fault(seat, kind, problem.to_owned()))?;
        }
        self.add(LogEntry::Out(seat))?;
        let end = self.replay.as_ref().and_then(|(replay, _)| replay.state.end());
        end.map_or(Ok(()), |end| self.add(LogEntry::End(end)))
    }

    fn stop(&mut self, kind: FaultKind, problem: &str) -> Result<(), String> {
        let seat = self.turn().ok_or("nobody is on turn")?;
        self.add(LogEntry::Fault(seat, kind, problem.to_owned()))?;
        self.add(LogEntry::End(End { winner: None, reason: "stopped".to_owned() }))
    }

    fn add(&mut self, entry: LogEntry) -> Result<(), String> {
        self.replay.iter_mut().try_for_each(|(replay, _)| replay.apply(&entry))?;
        push_line!(self.log, "{entry}");
        Ok(())
    }
}
