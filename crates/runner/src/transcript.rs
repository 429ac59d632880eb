//! `--transcripts`: a process's three streams as files, game by game and as a whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arena_games::{MAX_LINE, QuestionKind, Seat};
use arena_text::as_file_name;

use crate::failure::{Failure, Result};

/// The most bytes in a file of one game. The input of the longest game is half of that.
const MAX_GAME_BYTES: usize = 16 << 20;
/// The most bytes in a file of a whole process: the input of 10,000 classic games.
const MAX_PROCESS_BYTES: usize = 256 << 20;

#[derive(Clone, Copy)]
pub enum Channel {
    Stdin,
    Stdout,
    Stderr,
}

/// Records nothing until a game is begun.
#[derive(Default)]
pub struct Transcript {
    game: Option<Files>,
    /// Only this gives the same answers again from a bot that learns.
    process: Option<Files>,
    /// The input and the output of the greeting. Later games of a kept process start with them
    /// too, so that any input file can be fed to a fresh bot.
    greeting: [Vec<u8>; 2],
    is_greeting: bool,
}

impl Transcript {
    /// Goes on in new files in `folder`, for the bot of this `name` in game `serial` of the run.
    pub fn begin_game(&mut self, folder: &Path, serial: u64, seat: Seat, name: &str) {
        // Closed first, as only so many files are reserved.
        self.game = None;
        let mut game = Files::create(folder.join(format!("game-{serial}.{seat}")), MAX_GAME_BYTES);
        game.write(Channel::Stdin, &self.greeting[0]);
        game.write(Channel::Stdout, &self.greeting[1]);
        self.game = Some(game);
        self.process.get_or_insert_with(|| {
            let stem = format!("process-{serial}.{seat}.{}", as_file_name(name));
            Files::create(folder.join(stem), MAX_PROCESS_BYTES)
        });
    }

    /// Call this before a question is recorded.
    pub fn note_question(&mut self, kind: QuestionKind) {
        self.is_greeting = kind == QuestionKind::Greeting;
    }

    pub fn record(&mut self, channel: Channel, bytes: &[u8]) {
        let (Some(game), Some(process)) = (&mut self.game, &mut self.process) else { return };
        game.write(channel, bytes);
        process.write(channel, bytes);
        if let Some(greeting) = self.greeting.get_mut(channel as usize)
            && self.is_greeting
            && greeting.len() < MAX_LINE
        {
            greeting.extend_from_slice(bytes);
        }
    }

    /// Fails if anything could not be written.
    pub fn check(&mut self) -> Result<()> {
        self.game.iter_mut().chain(&mut self.process).try_for_each(Files::check)
    }
}

/// A file for each channel, whose name is the `stem` and that of its stream.
struct Files {
    stem: PathBuf,
    /// Each with how much more it may take.
    files: Vec<(File, usize)>,
    error: Option<io::Error>,
}

impl Files {
    fn create(stem: PathBuf, limit: usize) -> Self {
        let create = |stream: &str| {
            let path = [stem.as_os_str(), stream.as_ref()].join(".".as_ref());
            Ok((File::create(path)?, limit))
        };
        match ["stdin", "stdout", "stderr"].into_iter().map(create).collect() {
            Ok(files) => Self { stem, files, error: None },
            Err(error) => Self { stem, files: Vec::new(), error: Some(error) },
        }
    }

    fn write(&mut self, channel: Channel, bytes: &[u8]) {
        let Some((file, room)) = self.files.get_mut(channel as usize) else { return };
        let kept = &bytes[..bytes.len().min(*room)];
        *room -= kept.len();
        if let Err(error) = file.write_all(kept) {
            self.error = Some(error);
        }
    }

    fn check(&mut self) -> Result<()> {
        let Some(error) = self.error.take() else { return Ok(()) };
        Err(Failure::writing(format!("the transcript {}.*", self.stem.display()), &error))
    }
}
