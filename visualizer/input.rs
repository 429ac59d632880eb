//! Reads the log from a file or a pipe, and copies it for `--save`.

mod piped_result;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use arena_files::{Source, is_same_file};
use arena_games::LogReader;
use arena_games::filler::{OriginalReader, is_original};
use arena_text::{FileError, cause};

use crate::cli::Cli;
use crate::failure::{Failure, Outcome};
use piped_result::PipedResult;

const STDIN: &str = "/dev/stdin";

pub struct Input {
    name: String,
    /// Where it comes from. Standard input has a path too.
    path: PathBuf,
    /// Whether that is a file which is read from its start.
    is_whole_file: bool,
    source: BufReader<Tee<SaveFile>>,
    /// A temporary copy of input that cannot be read twice.
    spool: Option<File>,
}

/// Copies all that is read through it to `writer`.
struct Tee<W, R = Box<dyn Read + Send>> {
    reader: R,
    writer: Option<W>,
}

impl Input {
    pub fn open(cli: &Cli) -> Result<Self, Failure> {
        if cli.log.is_none() && io::stdin().is_terminal() {
            let hint = "name a log, or pipe one in: `referee -p1 hunter -p2 density | visualizer`";
            return Err(Failure::BadInput(format!("there is nothing to show; {hint}")));
        }
        let source = Source::open(cli.log.as_deref()).map_err(|problem| {
            let hint =
                if cli.save.is_some() { ". To record into it, write `--save=FILE`" } else { "" };
            Failure::BadInput(problem + hint)
        })?;
        if is_save_mistaken(cli) {
            let name = &source.name;
            let _ = writeln!(
                io::stderr(),
                "warning: showing {name}, not the pipe; to record into it, write `--save={name}`"
            );
        }
        let path = cli.log.clone().filter(|log| log != Path::new("-")).unwrap_or(STDIN.into());
        let save = cli.save.as_deref().map(|save| SaveFile::open(save, &path)).transpose()?;
        let is_at_start =
            || stdin().and_then(|mut stdin| stdin.stream_position()).is_ok_and(|at| at == 0);
        let is_whole_file = path.is_file() && (path != Path::new(STDIN) || is_at_start());
        let Source { name, reader } = source;
        let source = BufReader::new(Tee { reader, writer: save });
        Ok(Self { name, path, is_whole_file, source, spool: None })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_from(&self, file: &Path) -> bool {
        is_same_file(&self.path, file)
    }

    pub fn is_recorded(&self) -> bool {
        self.source.get_ref().writer.is_some()
    }

    /// A file that holds every byte of the log read so far, at the same offset.
    pub fn for_rereading(&mut self) -> io::Result<File> {
        match self.is_whole_file && !self.needs_translation() {
            true if self.path == Path::new(STDIN) => stdin(),
            true => File::open(&self.path),
            false => self.spool.insert(tempfile::tempfile()?).try_clone(),
        }
    }

    /// Lets `read` take as much of the log as it wants.
    pub fn read(
        mut self,
        read: impl FnOnce(&mut LogReader<&mut dyn Read>) -> Result<(), FileError>,
    ) -> Outcome {
        let mut result = self.source.fill_buf().ok().and_then(PipedResult::expected_from);
        let log: Box<dyn Read> = match self.needs_translation() {
            true => Box::new(OriginalReader::new(&mut self.source)),
            false => Box::new(Tee { reader: &mut self.source, writer: result.as_mut() }),
        };
        let mut spooled = Tee { reader: log, writer: self.spool.take() };
        let mut reader = LogReader::new(&mut spooled as &mut dyn Read);
        let (outcome, games) = (read(&mut reader), reader.games());
        drop(reader);
        drop(spooled);
        let result = match result {
            Some(result) if outcome.is_err() && games == 0 => Some(result.finish(&mut self.source)),
            _ => None,
        };
        if self.is_recorded() {
            // The rest is recorded too, whatever it holds.
            let _ = io::copy(&mut self.source, &mut io::sink());
        }
        self.source.into_inner().writer.map_or(Ok(()), SaveFile::finish)?;
        outcome.map_err(|damage| match result {
            Some(result) => Failure::BadInput(format!(
                "{} is the result of many games, and not their log; add `--logs games.log` to the \
                 referee's command, and name that log here. The result was:\n{result}",
                self.name
            )),
            None => Failure::damaged(&self.name, &damage),
        })
    }

    /// Whether it is the output of a Filler game master. This waits for its first bytes.
    fn needs_translation(&mut self) -> bool {
        self.source.fill_buf().is_ok_and(is_original)
    }
}

impl<W: Write, R: Read> Read for Tee<W, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let written =
            self.writer.iter_mut().try_for_each(|writer| writer.write_all(&buffer[..count]));
        written.map_err(|error| {
            io::Error::other(format!("cannot keep it in a temporary file: {}", cause(&error)))
        })?;
        Ok(count)
    }
}

/// Whether this is `… | visualizer -s FILE`, where the file is taken for the log to show.
fn is_save_mistaken(cli: &Cli) -> bool {
    let mut after_flag = std::env::args_os().skip_while(|word| word != "-s" && word != "--save");
    let follows_flag =
        after_flag.nth(1).is_some_and(|word| Some(Path::new(&word)) == cli.log.as_deref());
    follows_flag
        && stdin().and_then(|stdin| stdin.metadata()).is_ok_and(|stdin| stdin.file_type().is_fifo())
}

fn stdin() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

/// The file of `--save`.
struct SaveFile {
    path: PathBuf,
    file: File,
    /// The old contents are kept until the first write.
    holds_old_log: bool,
    written: io::Result<()>,
}

impl SaveFile {
    fn open(path: &Path, log: &Path) -> Result<Self, Failure> {
        let refuse = |problem: &str| {
            let path = path.display();
            Failure::BadInput(format!(
                "cannot record in {path}: {problem}; use `--save=OTHER-FILE`"
            ))
        };
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| refuse(&cause(&error)))?;
        if is_same_file(log, path) {
            return Err(refuse("that is the log being read"));
        }
        Ok(Self { path: path.to_owned(), file, holds_old_log: path.is_file(), written: Ok(()) })
    }

    fn finish(self) -> Outcome {
        let path = self.path.display();
        self.written
            .map_err(|error| Failure::Work(format!("cannot write {path}: {}", cause(&error))))
    }
}

/// A failure is kept for the end, so that the game can be watched all the same.
impl Write for SaveFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.holds_old_log) {
            self.written = self.file.set_len(0);
        }
        if self.written.is_ok() {
            self.written = self.file.write_all(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
