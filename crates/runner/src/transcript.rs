//! `--transcripts`: a process's three streams as files, game by game.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arena_games::{MAX_LINE, QuestionKind};

use crate::failure::{Failure, Result};

/// The most bytes in one file. The input of the longest game is half of that.
const MAX_FILE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
pub enum Channel {
    Stdin,
    Stdout,
    Stderr,
}

/// Records nothing until a game is begun.
#[derive(Default)]
pub struct Transcript {
    /// For each channel, its file and how much more that may take.
    files: Vec<(File, usize)>,
    /// The input and the output of the greeting. Later games of a kept process start with them
    /// too, so that any input file can be fed to a fresh bot.
    greeting: [Vec<u8>; 2],
    is_greeting: bool,
    stem: PathBuf,
    error: Option<io::Error>,
}

impl Transcript {
    /// Goes on in new files, whose names are `stem` and the name of a stream.
    pub fn begin_game(&mut self, stem: &Path) {
        self.stem = stem.to_owned();
        let create = |stream: &str| {
            let path = [stem.as_os_str(), stream.as_ref()].join(".".as_ref());
            Ok((File::create(path)?, MAX_FILE_BYTES))
        };
        match ["stdin", "stdout", "stderr"].into_iter().map(create).collect() {
            Ok(files) => self.files = files,
            Err(error) => self.error = Some(error),
        }
        let [input, output] = self.greeting.clone();
        self.record(Channel::Stdin, &input);
        self.record(Channel::Stdout, &output);
    }

    /// Call this before a question is recorded.
    pub fn note_question(&mut self, kind: QuestionKind) {
        self.is_greeting = kind == QuestionKind::Greeting;
    }

    pub fn record(&mut self, channel: Channel, bytes: &[u8]) {
        let Some((file, room)) = self.files.get_mut(channel as usize) else { return };
        let kept = &bytes[..bytes.len().min(*room)];
        *room -= kept.len();
        if let Err(error) = file.write_all(kept) {
            self.error = Some(error);
        }
        if let Some(greeting) = self.greeting.get_mut(channel as usize)
            && self.is_greeting
            && greeting.len() < MAX_LINE
        {
            greeting.extend_from_slice(bytes);
        }
    }

    /// Fails if anything could not be written.
    pub fn check(&mut self) -> Result<()> {
        let Some(error) = self.error.take() else { return Ok(()) };
        Err(Failure::writing(format!("the transcript {}.*", self.stem.display()), &error))
    }
}
