//! Where the games of a set are logged.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use arena_runner::{Failure, Result};
use tempfile::SpooledTempFile;

/// A log for the result moves from memory to a temporary file at this size.
const LOG_IN_MEMORY: usize = 128 * 1024;

pub enum LogTarget {
    Nowhere,
    /// The set's result, also if the set is cut short.
    Result,
    /// This file, which appears only once the set is whole and on the disk.
    File(PathBuf),
}

pub enum SetLog<'a> {
    Result(&'a mut SpooledTempFile),
    File(LogFile),
}

impl<'a> SetLog<'a> {
    pub fn create(
        target: &LogTarget,
        result: &'a mut Option<SpooledTempFile>,
    ) -> Result<Option<Self>> {
        Ok(match target {
            LogTarget::Nowhere => None,
            LogTarget::Result => {
                Some(Self::Result(result.insert(SpooledTempFile::new(LOG_IN_MEMORY))))
            }
            LogTarget::File(path) => Some(Self::File(LogFile::create(path.clone())?)),
        })
    }

    pub fn write(&mut self, game: &str) -> Result<()> {
        match self {
            Self::Result(log) => (log.write_all(game.as_bytes()))
                .map_err(|error| Failure::writing("a temporary file in $TMPDIR", &error)),
            Self::File(file) => file.write(game.as_bytes()),
        }
    }

    pub fn finish(self) -> Result<()> {
        if let Self::File(file) = self { file.finish() } else { Ok(()) }
    }
}

pub struct LogFile {
    path: PathBuf,
    partial: PathBuf,
    writer: BufWriter<File>,
}

impl LogFile {
    fn create(path: PathBuf) -> Result<Self> {
        let partial = path.with_extension("part");
        let file =
            File::create(&partial).map_err(|error| Failure::writing(path.display(), &error))?;
        Ok(Self { path, partial, writer: BufWriter::with_capacity(1 << 16, file) })
    }

    fn write(&mut self, log: &[u8]) -> Result<()> {
        self.writer.write_all(log).map_err(|error| Failure::writing(self.path.display(), &error))
    }

    fn finish(mut self) -> Result<()> {
        let finished = (self.writer.flush())
            .and_then(|()| self.writer.get_ref().sync_data())
            .and_then(|()| fs::rename(&self.partial, &self.path));
        finished.map_err(|error| Failure::writing(self.path.display(), &error))
    }
}

impl Drop for LogFile {
    fn drop(&mut self) {
        // There is none if it was finished.
        let _ = fs::remove_file(&self.partial);
    }
}
