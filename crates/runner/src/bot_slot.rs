//! A bot from game to game: its process is started, kept or ended.

use std::io;

use anyhow::anyhow;
use arena_files::is_same_file;
use arena_games::{BotFlags, Environment, FaultKind, Participant, Presence, Seat};
use arena_sandbox::{NO_SANDBOX_HINT, StartError};
use arena_text::{cause, printable};

use crate::bot::Bot;
use crate::config::{RunConfig, StderrMode};
use crate::failure::{Failure, Result};
use crate::process::Process;
use crate::record::PlayerResult;
use crate::supervisor::{self, SupervisorHandle};

pub struct BotSlot<'a> {
    bot: &'a Bot,
    config: &'a RunConfig,
    process: Option<Process>,
    presence: Presence,
    /// The supervisor of its last process, to start the next.
    idle_supervisor: Option<SupervisorHandle>,
    /// What that supervisor gives its processes.
    environment: Environment,
}

impl<'a> BotSlot<'a> {
    pub fn new(bot: &'a Bot, config: &'a RunConfig) -> Self {
        Self {
            bot,
            config,
            process: None,
            presence: Presence::New,
            idle_supervisor: None,
            environment: &[],
        }
    }

    pub fn is(&self, bot: &Bot) -> bool {
        std::ptr::eq(self.bot, bot)
    }

    pub fn participant(&self) -> Participant<'a> {
        Participant { name: &self.bot.name, command: &self.bot.command, presence: self.presence }
    }

    pub fn process(&mut self) -> Option<&mut Process> {
        self.process.as_mut()
    }

    /// Starts a process, unless one is kept.
    pub fn launch(&mut self, environment: Environment) -> Result<()> {
        if self.process.is_none() {
            if std::mem::replace(&mut self.environment, environment) != environment {
                self.idle_supervisor = None;
            }
            let is_timed = !(self.config.spares_built_ins && self.bot.is_built_in());
            let launch =
                |supervisor| Process::launch(supervisor, self.bot, &self.config.stderr, is_timed);
            let policy =
                self.config.sandbox.as_ref().map(|sandbox| {
                    sandbox.policy(&self.bot.command, self.bot.working_dir.as_deref())
                });
            let reused = self.idle_supervisor.take().and_then(|supervisor| launch(supervisor).ok());
            let process = reused
                .map_or_else(|| launch(SupervisorHandle::new(self.bot, environment, policy)?), Ok);
            self.process = Some(process.map_err(|error| {
                anyhow!("cannot start a process for {}: {}", self.bot.name, cause(&error))
            })?);
        }
        Ok(())
    }

    /// Makes sure that the process did start, and readies it for game `serial`.
    pub fn take_seat(&mut self, seat: Seat, serial: u64) -> Result<()> {
        let config = self.config;
        let Some(process) = &mut self.process else { return Ok(()) };
        process.supervisor.confirm_start().map_err(|error| match error {
            StartError::Program(error) => cannot_start(self.bot, config.sandbox.is_some(), &error),
            StartError::Sandbox(error) => {
                let (name, cause, cure) = (&self.bot.name, cause(&error), NO_SANDBOX_HINT);
                bad_input!("cannot sandbox {name}: {cause}; {cure}")
            }
        })?;
        if let StderrMode::Show(sink) = &config.stderr {
            process.stderr.begin_game(format!("{seat} {}", self.bot.name), sink.clone());
        }
        if let Some(folder) = &config.transcripts {
            process.transcript.begin_game(folder, serial, seat, &self.bot.name);
        }
        process.transcript.check()
    }

    /// Keeps the process with these flags, or with none tells it to leave.
    pub fn leave_seat(&mut self, kept: Option<BotFlags>) {
        self.presence = kept.map_or(Presence::New, Presence::Ready);
        if let (Some(process), None) = (&mut self.process, kept) {
            process.tell_to_leave();
        }
    }

    /// Ends the process if it was told to leave, and adds how that went to `player`.
    pub fn finish(&mut self, player: &mut PlayerResult) -> Result<()> {
        let Some(mut process) = self.process.take_if(|process| process.is_leaving()) else {
            return self.process.as_mut().map_or(Ok(()), |process| process.transcript.check());
        };
        player.exit = Some(process.end());
        // A crashing bot's last lines can come after the end of its output.
        let last = player.reports.last_mut();
        if let Some(report) = last.filter(|last| last.fault.refusal.kind == FaultKind::Exited) {
            report.stderr = process.stderr.tail();
        }
        process.transcript.check()?;
        self.idle_supervisor = Some(process.supervisor);
        Ok(())
    }
}

fn cannot_start(bot: &Bot, is_sandboxed: bool, error: &io::Error) -> Failure {
    let is_referee = std::env::current_exe().is_ok_and(|ours| is_same_file(&ours, &bot.program));
    let is_denied = is_sandboxed && error.kind() == io::ErrorKind::PermissionDenied;
    let cure = match supervisor::start_hint(error) {
        None => return Failure::Work(anyhow!("cannot start {}: {}", bot.name, cause(error))),
        Some(_) if is_denied && is_referee && !bot.is_built_in() => {
            "it runs the referee's own program, which is hidden from bots"
        }
        Some(_) if is_denied => {
            "check its permissions, which in the sandbox bind root too, and name its interpreter \
             or loader with `--allow PATH`"
        }
        Some(hint) => hint,
    };
    let command = printable(&bot.command, 200);
    bad_input!("cannot start `{command}`: {}: {cure}", cause(error))
}
