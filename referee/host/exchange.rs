//! One game's questions and answers, against the clock: for each move one write, one read,
//! and a wait if the answer is not there yet.

use std::io::Write;
use std::time::{Duration, Instant};

use arena_games::fault::Fault;
use arena_games::seat::Seat;
use arena_games::session::{Limits, Question, QuestionKind, Reply, ReplyOutcome, Session};
use signal_hook::low_level::signal_name;

use super::process::{self, Process};
use super::record::{FaultReport, PlayerResult};
use crate::failure::{Failure, Result};
use crate::{console, interrupt};

/// The longest single wait, so that Ctrl-C is seen soon, and so is our having been stopped.
pub const SLICE: Duration = Duration::from_millis(50);

/// A wait that overruns by more than this shows that the referee itself was held up.
const HELD_UP: Duration = Duration::from_millis(25);

/// How long after the end of its output a bot is still expected to exit.
const DYING: Duration = Duration::from_millis(500);

/// The clock of an open question.
#[derive(Clone, Copy)]
struct Clock {
    kind: QuestionKind,
    started: Instant,
    deadline: Option<Instant>,
    /// The time is up. What had been written by then has been read, and still counts.
    has_run_out: bool,
}

pub struct Exchange<'a> {
    session: &'a mut dyn Session,
    processes: Vec<&'a mut Process>,
    limits: Limits,
    clocks: Vec<Option<Clock>>,
    players: Vec<PlayerResult>,
    /// When the time was last looked at.
    now: Instant,
}

impl<'a> Exchange<'a> {
    pub fn new(
        session: &'a mut dyn Session,
        processes: Vec<&'a mut Process>,
        limits: Limits,
    ) -> Self {
        let clocks = vec![None; processes.len()];
        let players = Seat::all(processes.len()).map(PlayerResult::new).collect();
        Self { session, processes, limits, clocks, players, now: Instant::now() }
    }

    /// Plays to the end. The last lines for each bot are left in its process, unsent.
    pub fn run(mut self, mut log: Option<&mut dyn Write>) -> Result<Vec<PlayerResult>> {
        loop {
            // Before the next question, so that a slow reader of the log costs no bot any time.
            if let Some(log) = &mut log {
                let lines = self.session.log();
                log.write_all(lines.as_bytes())
                    .map_err(|error| Failure::writing("the log", &error))?;
                lines.clear();
            }
            while let Some(question) = self.session.next_question() {
                self.ask(question);
            }
            if self.clocks.iter().all(Option::is_none) {
                break;
            }
            while !self.pass_on_replies()? {
                self.wait()?;
            }
        }
        for seat in self.seats() {
            self.processes[seat].post(self.session.mail(seat));
            self.processes[seat].drain_errors();
        }
        Ok(self.players)
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.processes.len())
    }

    fn ask(&mut self, Question { seat, kind }: Question) {
        self.now = Instant::now();
        let deadline = self.limits.time_for(kind).map(|time| self.now + time);
        self.clocks[seat] = Some(Clock { kind, started: self.now, deadline, has_run_out: false });
        if self.processes[seat].ask(kind, self.session.mail(seat)) {
            self.now = Instant::now();
        }
    }

    /// Gives the game the lines that have come, and says whether one closed a question.
    fn pass_on_replies(&mut self) -> Result<bool> {
        // First, so that no bot is blamed for dying of the same signal.
        interrupt::check()?;
        for seat in self.seats() {
            let Some(clock) = self.clocks[seat] else { continue };
            let timeout = clock.has_run_out.then_some(Reply::Timeout);
            while let Some(reply) = self.processes[seat].next_reply().or(timeout) {
                let is_answer = matches!(reply, Reply::Line(_) | Reply::Overlong(_));
                let heard = if let Reply::Ended = reply {
                    self.pass_on_end(seat)
                } else {
                    self.session.hear(seat, reply)
                };
                match clock.kind {
                    QuestionKind::Greeting => {
                        self.players[seat].got_ready = Some(heard == ReplyOutcome::Answer)
                    }
                    QuestionKind::FirstMove => self.players[seat].got_ready = Some(is_answer),
                    QuestionKind::Opening | QuestionKind::Move => {}
                }
                match heard {
                    ReplyOutcome::Annotation => continue,
                    ReplyOutcome::Dropped(warning) => {
                        self.players[seat].warn(warning);
                        continue;
                    }
                    ReplyOutcome::Answer => {}
                    ReplyOutcome::Fault(fault) => self.record_fault(seat, clock.kind, *fault),
                }
                if is_answer && clock.kind.is_move() {
                    self.players[seat].times.add_move(self.now - clock.started);
                }
                self.clocks[seat] = None;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn pass_on_end(&mut self, seat: Seat) -> ReplyOutcome {
        let supervisor = &mut self.processes[seat].supervisor;
        self.session.mourn(seat, &mut || signal_name(supervisor.fatal_signal(DYING)?));
        self.session.hear(seat, Reply::Ended)
    }

    /// Waits until a pipe is ready or a clock needs looking at.
    fn wait(&mut self) -> Result<()> {
        let deadlines = self.clocks.iter().flatten().filter_map(|clock| clock.deadline);
        let timeout = deadlines.map(|deadline| deadline - self.now).fold(SLICE, Duration::min);
        process::wait(&mut self.processes, |index| self.clocks[index].is_some(), timeout)?;

        let before = std::mem::replace(&mut self.now, Instant::now());
        let delay: Duration = self.processes.iter_mut().map(|bot| bot.stderr.take_delay()).sum();
        let overrun = (self.now - before).saturating_sub(timeout);
        // The bot may have been stopped with us, or have waited for us to empty a pipe.
        let refund =
            if overrun > HELD_UP { overrun.max(delay) } else { delay }.min(self.now - before);
        if !overrun.is_zero() {
            console::check_reader()?;
        }
        for (clock, process) in self.clocks.iter_mut().zip(&mut self.processes) {
            let Some(Clock { deadline: Some(deadline), has_run_out, .. }) = clock else { continue };
            *deadline += refund;
            if self.now >= *deadline {
                process.read_what_is_there();
                *has_run_out = true;
            }
        }
        Ok(())
    }

    fn record_fault(&mut self, seat: Seat, asked: QuestionKind, fault: Fault) {
        if self.players[seat].faults.add(fault.refusal.kind, 1) {
            let process = &mut self.processes[seat];
            let (unfinished, stderr) = (process.unread_line(), process.stderr_tail());
            let had_exited = process.has_exited();
            let was_kept = self.players[seat].got_ready.is_none();
            let report = FaultReport { fault, asked, unfinished, had_exited, was_kept, stderr };
            self.players[seat].reports.push(report);
        }
    }
}
