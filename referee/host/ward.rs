//! The bot in a [keeper](super::keeper)'s care, from one process to the next.

use std::ffi::OsString;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{Pid, WaitOptions, wait};

use super::news::News;
use super::sweep;
use crate::sandbox::{Cell, Policy, StartError};

pub struct Ward {
    command: Vec<OsString>,
    policy: Option<Policy>,
    /// The bot's own process, for as long as that has not been reaped.
    process: Option<Pid>,
    cell: Option<Cell>,
}

impl Ward {
    pub fn new(arguments: impl Iterator<Item = OsString>) -> Self {
        let mut words = arguments.peekable();
        let policy = Policy::take_from(&mut words);
        Self { command: words.collect(), policy, process: None, cell: None }
    }

    pub fn start(&mut self, streams: Vec<OwnedFd>) -> News {
        let errno = |error: io::Error| error.raw_os_error().unwrap_or_default();
        match self.spawn(streams) {
            Ok(process) => News::Started(self.process.insert(process).as_raw_pid()),
            Err(StartError::Program(error)) => News::Failed(errno(error)),
            Err(StartError::Sandbox(error)) => News::Unconfined(errno(error)),
        }
    }

    fn spawn(&mut self, streams: Vec<OwnedFd>) -> Result<Pid, StartError> {
        let ([program, arguments @ ..], Ok([stdin, stdout, stderr])) =
            (&self.command[..], <[_; 3]>::try_from(streams))
        else {
            return Err(StartError::Program(Errno::MFILE.into()));
        };
        let mut command = Command::new(program);
        command.args(arguments).stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        match &self.policy {
            Some(policy) => Ok(self.cell.insert(Cell::start(command, policy)?).leader),
            None => Ok(Pid::from_child(&command.spawn().map_err(StartError::Program)?)),
        }
    }

    /// How long until [`patrol`](Self::patrol) is due, if it ever is.
    pub fn time_to_patrol(&self) -> Option<Duration> {
        self.cell.as_ref().map(Cell::time_to_patrol)
    }

    pub fn patrol(&mut self) -> Option<News> {
        self.cell.as_mut()?.patrol().map(News::Killed)
    }

    /// Reaps the children that have ended, and tells the referee if the bot is among them.
    pub fn reap(&mut self, line: &UnixStream) -> io::Result<()> {
        while let Ok(Some((pid, status))) = wait(WaitOptions::NOHANG) {
            if self.process.take_if(|process| *process == pid).is_some() {
                sweep::after_exit_of(pid);
                News::Exited(status.as_raw()).write(line)?;
            }
        }
        Ok(())
    }

    /// Leaves nothing of the bot: no process, and no temporary folder.
    pub fn kill(&mut self) {
        self.cell.iter().for_each(Cell::kill);
        sweep::kill_all(self.process.take());
        self.cell = None;
    }
}
