//! The referee's end of the socket to a supervisor.

use std::io::{self, IoSlice, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use arena_games::Environment;
use arena_sandbox::{ExceededLimit, Policy, StartError, threads};
use rustix::event::PollFlags;
use rustix::io::retry_on_intr;
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::message::Message;
use super::{kill_tree, main};
use crate::bot::Bot;
use crate::meter::Meter;
use crate::pipe::{self, INHERITANCE, Source, Stream};
use crate::usage::Usage;

/// How long a supervisor may take over a request before it is given up.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(30);

pub struct SupervisorHandle {
    process: Child,
    socket: UnixStream,
    state: State,
    meter: Meter,
    /// The process group of its last bot.
    group: Option<Pid>,
    is_suspended: bool,
    pub is_sandboxed: bool,
    /// One of its bot's processes has died of a signal such as a shutdown sends.
    pub has_seen_stop_signal: bool,
    /// What the supervisor has killed its bot for.
    pub exceeded: Option<ExceededLimit>,
}

/// What is known of the supervisor's bot.
#[derive(Clone, Copy)]
enum State {
    Absent,
    Starting,
    Running(i32),
    Exited(ExitStatus),
    /// The supervisor has died or hangs.
    Lost,
}

impl SupervisorHandle {
    /// Starts a supervisor for `bot`, which sandboxes it if there is a `policy`.
    pub fn new(bot: &Bot, environment: Environment, policy: Option<&Policy>) -> io::Result<Self> {
        let _no_pipe_is_made = INHERITANCE.lock();
        let (socket, its_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(RESPONSE_TIMEOUT))?;
        // This path still works after a new release has been installed over the running one.
        let this_program = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            std::env::current_exe()?
        };
        let mut command = Command::new(this_program);
        if let Some(policy) = policy {
            policy.pass_to(&mut command);
        }
        let process = command
            .current_dir(bot.working_dir.as_deref().unwrap_or(".".as_ref()))
            .envs(environment.iter().copied())
            .arg0(main::NAME)
            .arg(&bot.program)
            .args(&bot.arguments)
            .stdin(OwnedFd::from(its_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Out of reach of Ctrl-C, and of a signal to the referee's whole group.
            .process_group(0)
            .spawn()?;
        Ok(Self {
            process,
            socket,
            state: State::Absent,
            meter: Meter::default(),
            group: None,
            is_suspended: false,
            is_sandboxed: policy.is_some(),
            has_seen_stop_signal: false,
            exceeded: None,
        })
    }

    /// Has the bot started on these standard streams.
    pub fn start(&mut self, streams: [Stream; 3]) -> io::Result<()> {
        let streams = streams.each_ref().map(AsFd::as_fd);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut ancillary = SendAncillaryBuffer::new(&mut space);
        ancillary.push(SendAncillaryMessage::ScmRights(&streams));
        let request = [IoSlice::new(&[main::START])];
        retry_on_intr(|| sendmsg(&self.socket, &request, &mut ancillary, SendFlags::empty()))?;
        (self.state, self.meter) = (State::Starting, Meter::default());
        Ok(())
    }

    /// Waits to hear that the bot was started.
    pub fn confirm_start(&mut self) -> Result<(), StartError> {
        if !matches!(self.state, State::Starting) {
            return Ok(());
        }
        self.wake();
        let error = io::Error::from_raw_os_error;
        match self.listen() {
            Some(Message::Failed(errno)) => Err(StartError::Program(error(errno))),
            Some(Message::Unconfined(errno)) => Err(StartError::Sandbox(error(errno))),
            _ => {
                (self.group, self.is_suspended) = (self.pid(), false);
                Ok(())
            }
        }
    }

    pub fn own_pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    /// What the bot's threads have done since this was last called.
    pub fn usage(&mut self, now: Instant) -> Usage {
        self.meter.read(self.own_pid(), now)
    }

    /// Stops every thread of a sandboxed bot, which cannot leave its group. The signal is sent from
    /// here, as the supervisor may be waiting for a core behind all those threads.
    pub fn suspend(&mut self) {
        // With no process left the group is gone, and its id may be a stranger's.
        if self.is_sandboxed && !threads::children_of(self.own_pid()).is_empty() {
            self.is_suspended = self.signal_group(Signal::STOP);
        }
    }

    pub fn resume(&mut self) {
        if std::mem::take(&mut self.is_suspended) {
            self.signal_group(Signal::CONT);
        }
    }

    pub fn is_suspended(&self) -> bool {
        self.is_suspended
    }

    fn signal_group(&self, signal: Signal) -> bool {
        self.group.is_some_and(|group| kill_process_group(group, signal).is_ok())
    }

    /// The bot's own process, unless it is known to have ended.
    pub fn pid(&self) -> Option<Pid> {
        if let State::Running(pid) = self.state { Pid::from_raw(pid) } else { None }
    }

    /// What to wait on to hear of the bot's exit, if that is still to come.
    pub fn exit_source(&self) -> Option<Source<'_>> {
        matches!(self.state, State::Running(_)).then(|| Source::new(&self.socket, PollFlags::IN))
    }

    /// The bot's status, if it has exited or does within `timeout`.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> Option<ExitStatus> {
        self.has_message_within(timeout);
        self.has_exited();
        if let State::Exited(status) = self.state { Some(status) } else { None }
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.state, State::Lost)
    }

    /// Whether the bot's own process has ended. This does not wait.
    pub fn has_exited(&mut self) -> bool {
        while self.has_message_within(Duration::ZERO) {
            self.listen();
        }
        self.exit_source().is_none()
    }

    fn has_message_within(&self, timeout: Duration) -> bool {
        let Some(mut socket) = self.exit_source().map(|source| [source]) else { return false };
        pipe::wait(&mut socket, timeout).is_ok() && pipe::is_ready(&socket[0])
    }

    /// Has the bot and all that it started killed. Returns its status if it had ended by itself.
    pub fn stop(&mut self) -> Option<ExitStatus> {
        self.wake();
        // If this fails, so does listening.
        let _ = self.socket.write_all(&[main::STOP]);
        loop {
            let status = if let State::Exited(status) = self.state { Some(status) } else { None };
            if matches!(self.listen(), None | Some(Message::Stopped)) {
                return status;
            }
        }
    }

    /// Waits for the next message. If the supervisor is lost, does what it can in its place.
    fn listen(&mut self) -> Option<Message> {
        let message = Message::read(&self.socket).ok();
        if message.is_none() {
            self.pid().into_iter().for_each(kill_tree::kill_with_group);
            let _ = self.process.kill();
            let _ = self.socket.shutdown(Shutdown::Both);
        }
        self.state = match message {
            None => State::Lost,
            Some(Message::Started(pid)) => State::Running(pid),
            Some(Message::Exited(status)) => State::Exited(ExitStatus::from_raw(status)),
            Some(Message::Killed(exceeded)) => {
                self.exceeded = Some(exceeded);
                self.state
            }
            Some(Message::Failed(_) | Message::Unconfined(_) | Message::Stopped) => State::Absent,
        };
        message
    }

    /// A bot may have stopped its parent.
    fn wake(&self) {
        let _ = kill_process(self.own_pid(), Signal::CONT);
    }
}

impl Drop for SupervisorHandle {
    fn drop(&mut self) {
        if !matches!(self.state, State::Absent | State::Lost) {
            self.stop();
        }
        // Its bot is gone, and this cannot hang.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
