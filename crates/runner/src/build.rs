//! Runs the command that builds an entry. It has a supervisor as a bot has, so nothing outlives it.

use std::io::{self, Read};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use arena_sandbox::{ExceededLimit, NO_SANDBOX_HINT, Policy, StartError};
use arena_text::cause;

use crate::bot::Bot;
use crate::cancel::CancelToken;
use crate::failure::Result;
use crate::pipe::{self, Reader};
use crate::process::MAX_WAIT;
use crate::supervisor::SupervisorHandle;
use crate::{shutdown, stderr};

/// How much of the end of its output is kept.
const TAIL_BYTES: usize = 16 << 10;
const TAIL_LINES: usize = 20;
const MAX_LINE_LENGTH: usize = 300;

pub enum Ending {
    NotStarted(io::Error),
    Exited(ExitStatus),
    TimedOut,
    Exceeded(ExceededLimit),
}

/// Runs `command` with no input, for at most `time`. Also gives its last lines, printable.
pub fn run(
    command: &Bot,
    policy: Option<&Policy>,
    time: Duration,
    cancel: &CancelToken,
) -> Result<(Ending, Vec<String>)> {
    let (mut supervisor, mut output) = launch(command, policy)
        .map_err(|error| anyhow!("cannot start a build: {}", cause(&error)))?;
    match supervisor.confirm_start() {
        Ok(()) => {}
        Err(StartError::Program(error)) => return Ok((Ending::NotStarted(error), Vec::new())),
        Err(StartError::Sandbox(error)) => {
            return Err(bad_input!("cannot sandbox a build: {}; {NO_SANDBOX_HINT}", cause(&error)));
        }
    }
    let started = Instant::now();
    while !supervisor.has_exited() && started.elapsed() < time {
        cancel.check()?;
        let sources = output.pipe.iter().map(Reader::source).chain(supervisor.exit_source());
        let _ = pipe::wait(&mut Vec::from_iter(sources), MAX_WAIT);
        output.read();
    }
    let ending = if supervisor.has_exited() {
        let status = shutdown::judge_exit(&mut supervisor, cancel);
        if supervisor.is_lost() {
            cancel.check()?;
            return Err(anyhow!("a build's supervisor was killed, or hangs").into());
        }
        let exited = status?.map_or(Ending::TimedOut, Ending::Exited);
        supervisor.exceeded.map_or(exited, Ending::Exceeded)
    } else {
        Ending::TimedOut
    };
    supervisor.stop();
    output.read();
    Ok((ending, output.last_lines()))
}

fn launch(command: &Bot, policy: Option<&Policy>) -> io::Result<(SupervisorHandle, Output)> {
    let mut supervisor = SupervisorHandle::new(command, &[], policy)?;
    let ((_, no_input), (pipe, its_end)) = (pipe::to_bot()?, pipe::from_bot()?);
    supervisor.start([no_input, its_end.try_clone()?, its_end])?;
    Ok((supervisor, Output { pipe: Some(pipe), tail: Vec::new() }))
}

struct Output {
    /// Until it ends.
    pipe: Option<Reader>,
    tail: Vec<u8>,
}

impl Output {
    /// Takes what is there, up to the most that a pipe holds.
    fn read(&mut self) {
        const MOST: u64 = 1 << 20;
        let read = self.pipe.as_mut().map(|pipe| pipe.take(MOST).read_to_end(&mut self.tail));
        if matches!(read, Some(Ok(count)) if (count as u64) < MOST) {
            self.pipe = None;
        }
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }

    fn last_lines(&self) -> Vec<String> {
        let lines = self.tail.split(|&byte| byte == b'\n');
        let mut lines = Vec::from_iter(lines.map(|line| stderr::clean(line, MAX_LINE_LENGTH)));
        // Java repeats the options that the sandbox gave it.
        lines.retain(|line| !line.is_empty() && !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
        lines.split_off(lines.len().saturating_sub(TAIL_LINES))
    }
}
