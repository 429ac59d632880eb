//! The keeper: a small process that stands between the referee and one bot.
//!
//! It starts the bot, adopts whatever the bot leaves behind, and kills all of that when told to,
//! or when its line to the referee closes. So nothing outlives even a referee that got SIGKILL.
//! It is this same program, run under the name [`NAME`]; the bot's lines never pass through it.

use std::env;
use std::io::{self, IoSliceMut, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::child::Supervised;
use super::kill_tree;
use super::message::Message;

pub const NAME: &str = "bot-keeper";

/// The order to start the bot. Its three standard streams come with it.
pub const START: u8 = b'S';
/// The order to kill the bot and all that it started.
pub const STOP: u8 = b'K';

pub fn is_this_process() -> bool {
    env::args_os().next().is_some_and(|name| name == NAME)
}

/// Serves the referee on standard input. The arguments are the bot's policy, if it is to be
/// sandboxed, and its command.
pub fn run() -> ExitCode {
    let mut bot = Supervised::new(env::args_os().skip(1));
    let served = serve(&mut bot);
    bot.kill();
    if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn serve(bot: &mut Supervised) -> io::Result<()> {
    kill_tree::adopt_orphans()?;
    let line = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let deaths = signal_pipe(&[SIGCHLD])?;
    let quit = signal_pipe(&[SIGTERM, SIGINT, SIGHUP])?;
    loop {
        let mut watched = [&deaths, &quit, &line].map(|source| PollFd::new(source, PollFlags::IN));
        let patience = bot.time_to_check().and_then(|time| time.try_into().ok());
        retry_on_intr(|| poll(&mut watched, patience.as_ref()))?;
        bot.check_usage().map_or(Ok(()), |message| message.write(&line))?;
        match watched.map(|source| !source.revents().is_empty()) {
            [_, true, _] => return Ok(()),
            [true, ..] => {
                let _wake_ups = (&deaths).read(&mut [0; 256])?;
                bot.reap(&line)?;
            }
            [.., false] => {}
            [.., true] => match receive(&line)? {
                (Some(START), streams) => bot.start(streams).write(&line)?,
                (Some(STOP), _) => {
                    bot.reap(&line)?;
                    bot.kill();
                    Message::Stopped.write(&line)?;
                }
                _ => return Ok(()),
            },
        }
    }
}

/// A stream that can be read when one of `signals` has come.
fn signal_pipe(signals: &[i32]) -> io::Result<UnixStream> {
    let (read, write) = UnixStream::pair()?;
    for &signal in signals {
        signal_hook::low_level::pipe::register(signal, write.try_clone()?)?;
    }
    Ok(read)
}

/// An order and the files that came with it, or no order if the referee is gone.
fn receive(line: &UnixStream) -> io::Result<(Option<u8>, Vec<OwnedFd>)> {
    let mut order = [0];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
    let mut extras = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        recvmsg(line, &mut [IoSliceMut::new(&mut order)], &mut extras, RecvFlags::empty())
    })?;
    let mut files = Vec::new();
    for extra in extras.drain() {
        if let RecvAncillaryMessage::ScmRights(sent) = extra {
            files.extend(sent);
        }
    }
    // Or the bot would hold each pipe twice, and closing its output would not end it.
    files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
    Ok(((received.bytes == 1).then_some(order[0]), files))
}
