//! Keeps each of a bot's processes in a job object, so the referee itself is their supervisor.

mod job;

use std::io::{self, IsTerminal};
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitCode, ExitStatus};
use std::time::{Duration, Instant};

use arena_games::Environment;
use arena_sandbox::{ExceededLimit, Policy, StartError};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_BAD_EXE_FORMAT, ERROR_ELEVATION_REQUIRED,
    ERROR_EXE_MACHINE_TYPE_MISMATCH, ERROR_FILE_NOT_FOUND, ERROR_SHARING_VIOLATION,
    ERROR_VIRUS_INFECTED,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW};

use crate::bot::Bot;
use crate::failure::FOREIGN_PROGRAM;
use crate::pipe::{self, Source, Stream};
use crate::usage::Usage;
use job::Job;

/// Dropping it kills the bot.
pub struct SupervisorHandle {
    bot: Bot,
    environment: Environment,
    state: State,
    pub is_sandboxed: bool,
    /// One of its bot's processes has been ended as a shutdown would end it.
    pub has_seen_stop_signal: bool,
    /// Only the sandbox sets limits.
    pub exceeded: Option<ExceededLimit>,
}

enum State {
    Absent,
    Failed(StartError),
    Started { process: Child, job: Job },
}

/// No process is ever started as a supervisor here.
pub fn run_if_asked() -> Option<ExitCode> {
    None
}

/// What to do about the `error` with which a program did not start, if the program is its cause.
pub fn start_hint(error: &io::Error) -> Option<&'static str> {
    Some(match error.raw_os_error()? as u32 {
        ERROR_BAD_EXE_FORMAT | ERROR_EXE_MACHINE_TYPE_MISMATCH => FOREIGN_PROGRAM,
        ERROR_FILE_NOT_FOUND => "it is missing; build it again",
        ERROR_ACCESS_DENIED | ERROR_VIRUS_INFECTED => {
            "check its permissions, and that no virus scanner blocks it"
        }
        ERROR_ELEVATION_REQUIRED => "a bot must run without an administrator's rights",
        ERROR_SHARING_VIOLATION => "it is still being written; try again when it is built",
        _ => return None,
    })
}

impl SupervisorHandle {
    /// With a `policy` the bot never starts, as there is no sandbox.
    pub fn new(bot: &Bot, environment: Environment, policy: Option<&Policy>) -> io::Result<Self> {
        Ok(Self {
            bot: bot.clone(),
            environment,
            state: State::Absent,
            is_sandboxed: policy.is_some(),
            has_seen_stop_signal: false,
            exceeded: None,
        })
    }

    /// Starts the bot on these standard streams.
    pub fn start(&mut self, [stdin, stdout, stderr]: [Stream; 3]) -> io::Result<()> {
        if self.is_sandboxed {
            self.state = State::Failed(StartError::Sandbox(io::ErrorKind::Unsupported.into()));
            return Ok(());
        }
        // In a hidden console of its own it gets no Ctrl-C, and cannot disturb ours. If it is to
        // write in ours it must share that, and a group of its own keeps Ctrl-C away.
        let flags = if stderr.is_terminal() { CREATE_NEW_PROCESS_GROUP } else { CREATE_NO_WINDOW };
        let mut command = Command::new(&self.bot.program);
        command.args(&self.bot.arguments).stdin(stdin).stdout(stdout).stderr(stderr);
        command.envs(self.environment.iter().copied());
        command.creation_flags(flags | job::SUSPENDED);
        if let Some(folder) = &self.bot.working_dir {
            command.current_dir(folder);
        }
        let job = Job::for_a_bot()?;
        self.state = match command.spawn() {
            Ok(process) => State::Started { process: job.adopt(process)?, job },
            Err(error) => State::Failed(StartError::Program(error)),
        };
        Ok(())
    }

    /// Says whether the bot was started.
    pub fn confirm_start(&mut self) -> Result<(), StartError> {
        match std::mem::replace(&mut self.state, State::Absent) {
            State::Failed(error) => return Err(error),
            state => self.state = state,
        }
        Ok(())
    }

    /// Windows does not tell how long a thread has waited for a core.
    pub fn usage(&mut self, _now: Instant) -> Usage {
        Usage::default()
    }

    /// Only sandboxed bots are suspended.
    pub fn suspend(&mut self) {}

    pub fn resume(&mut self) {}

    pub fn is_suspended(&self) -> bool {
        false
    }

    pub fn is_lost(&self) -> bool {
        false
    }

    /// What to wait on to hear of the bot's exit.
    pub fn exit_source(&self) -> Option<Source<'_>> {
        let State::Started { process, .. } = &self.state else { return None };
        Some(Source::of(process.as_handle()))
    }

    /// The bot's status, if it has exited or does within `timeout`.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let _ = pipe::wait(&mut [self.exit_source()?], timeout);
        self.status()
    }

    /// Whether the bot's own process has ended. This does not wait.
    pub fn has_exited(&mut self) -> bool {
        self.status().is_some() || !matches!(self.state, State::Started { .. })
    }

    /// Kills the bot and all that it started. Returns its status if it had ended by itself.
    pub fn stop(&mut self) -> Option<ExitStatus> {
        let status = self.status();
        if let State::Started { process, job } = std::mem::replace(&mut self.state, State::Absent) {
            // A job may count a process for as long as there is a handle to it.
            drop(process);
            job.kill();
        }
        status
    }

    fn status(&mut self) -> Option<ExitStatus> {
        let State::Started { process, .. } = &mut self.state else { return None };
        process.try_wait().ok()?
    }
}

impl Drop for SupervisorHandle {
    fn drop(&mut self) {
        self.stop();
    }
}
