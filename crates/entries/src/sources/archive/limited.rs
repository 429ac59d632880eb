//! Keeps a library from reading an archive's headers into memory without end.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

/// Fails once more bytes have been read than the limit, which its owner raises as it goes.
pub struct Limited<'a, R> {
    pub file: R,
    count: u64,
    limit: &'a Cell<u64>,
}

impl<'a, R> Limited<'a, R> {
    pub fn new(file: R, limit: &'a Cell<u64>) -> Self {
        Self { file, count: 0, limit }
    }
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.count > self.limit.get() {
            return Err(io::Error::other("its headers are too long"));
        }
        self.file.read(buffer).inspect(|&count| self.count += count as u64)
    }
}

impl<R: Seek> Seek for Limited<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
