//! The connection under a test's WebSocket.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

/// Longer than any message takes to come.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A connection whose reads give up after a while, but not at a signal.
///
/// The kernel never restarts a read that has a timeout, and the end of any test's child process
/// may signal any thread.
#[derive(Debug)]
pub struct Socket(TcpStream);

impl Socket {
    pub fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(stream)
    }

    /// Whether the other end has neither sent anything nor closed it.
    pub fn is_open(&self) -> bool {
        self.0.set_nonblocking(true).unwrap();
        let is_open = self.0.peek(&mut [0]).is_err_and(|it| it.kind() == io::ErrorKind::WouldBlock);
        self.0.set_nonblocking(false).unwrap();
        is_open
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
