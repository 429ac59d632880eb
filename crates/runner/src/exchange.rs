//! One game's questions and answers, against the clock: for each move one write, one read,
//! and a wait if the answer is not there yet.

use std::time::{Duration, Instant};

use arena_games::{Endpoint, Fault, Question, QuestionKind, Reply, ReplyOutcome, Seat, Session};
use arrayvec::ArrayVec;
use signal_hook::low_level::signal_name;

use crate::config::RunConfig;
use crate::failure::Result;
use crate::observer::Observer;
use crate::process::{self, MAX_WAIT, Process};
use crate::record::{FaultReport, PlayerResult};

/// A wait that overruns by more than this shows that the referee itself was held up.
const REFEREE_DELAY: Duration = Duration::from_millis(25);

/// How long after the end of its output a bot is still expected to exit.
const EXIT_DELAY: Duration = Duration::from_millis(500);

/// Who has a seat. Only a process is on the clock.
pub enum Occupant<'a> {
    Process(&'a mut Process),
    Local(&'a mut dyn Endpoint),
}

impl Occupant<'_> {
    fn endpoint(&mut self) -> &mut dyn Endpoint {
        match self {
            Self::Process(process) => *process,
            Self::Local(endpoint) => *endpoint,
        }
    }

    fn process(&mut self) -> Option<&mut Process> {
        if let Self::Process(process) = self { Some(process) } else { None }
    }
}

/// The clock of an open question.
#[derive(Clone, Copy)]
struct Clock {
    kind: QuestionKind,
    started: Instant,
    deadline: Option<Instant>,
    /// The time is up. What had been written by then has been read, and still counts.
    has_run_out: bool,
}

pub struct Exchange<'a, 'game> {
    session: &'a mut Session<'game>,
    occupants: Vec<Occupant<'a>>,
    observer: Option<&'a mut dyn Observer>,
    config: &'a RunConfig,
    clocks: Vec<Option<Clock>>,
    pub players: Vec<PlayerResult>,
    /// When the time was last looked at.
    now: Instant,
}

impl<'a, 'game> Exchange<'a, 'game> {
    pub fn new(
        session: &'a mut Session<'game>,
        occupants: Vec<Occupant<'a>>,
        observer: Option<&'a mut dyn Observer>,
        config: &'a RunConfig,
    ) -> Self {
        let clocks = vec![None; occupants.len()];
        let players = Seat::all(occupants.len()).map(PlayerResult::new).collect();
        Self { session, occupants, observer, config, clocks, players, now: Instant::now() }
    }

    /// Plays to the end, and says whether it got there or the game was given up.
    pub fn play_game(&mut self) -> Result<bool> {
        let is_whole = loop {
            let questions = std::iter::from_fn(|| self.session.next_question());
            let questions: ArrayVec<_, { Seat::MAX }> = questions.collect();
            // Before the clocks start, so that a slow reader of the log costs no bot any time.
            if let Some(observer) = &mut self.observer {
                observer.update(self.session.log(), &questions)?;
                self.session.log().clear();
            }
            if !questions.into_iter().all(|question| self.ask(question)) {
                break false;
            }
            if self.clocks.iter().all(Option::is_none) {
                break true;
            }
            if !self.close_a_question()? {
                break false;
            }
        };
        Seat::all(self.occupants.len()).for_each(|seat| self.send(seat, None));
        Ok(is_whole)
    }

    /// Stops as soon as `p1` has replied to its first question.
    pub fn play_first_question(&mut self) -> Result<()> {
        if let Some(question) = self.session.next_question() {
            self.ask(question);
            self.close_a_question()?;
        }
        Ok(())
    }

    /// Returns `false` if the observer gives the game up instead.
    fn ask(&mut self, Question { seat, kind }: Question) -> bool {
        if let (Occupant::Process(_), Some(observer)) = (&self.occupants[seat], &mut self.observer)
            && kind.is_move()
            && !observer.before_bot_move()
        {
            return false;
        }
        self.now = Instant::now();
        let time = self.occupants[seat].process().and(self.config.limits.time_for(kind));
        let deadline = time.map(|time| self.now + time);
        self.clocks[seat] = Some(Clock { kind, started: self.now, deadline, has_run_out: false });
        self.send(seat, Some(kind));
        if self.occupants[seat].process().is_some_and(|process| process.has_output()) {
            self.now = Instant::now();
        }
        true
    }

    fn send(&mut self, seat: Seat, question: Option<QuestionKind>) {
        let outbox = self.session.outbox(seat);
        self.occupants[seat].endpoint().send(outbox, question);
        outbox.clear();
    }

    /// Processes come first, as a person may take any time. Returns `false` if a local endpoint
    /// gives the game up.
    fn close_a_question(&mut self) -> Result<bool> {
        loop {
            // First, so that no bot is blamed for dying of the same signal.
            self.config.cancel.check()?;
            let (mut local, mut is_process_asked) = (None, false);
            for seat in Seat::all(self.occupants.len()) {
                let Some(clock) = self.clocks[seat] else { continue };
                if let Occupant::Local(_) = self.occupants[seat] {
                    local = local.or(Some((seat, clock)));
                } else if self.pass_on_replies(seat, clock) {
                    return Ok(true);
                } else {
                    is_process_asked = true;
                }
            }
            match local {
                Some((seat, clock)) if !is_process_asked => {
                    return Ok(self.pass_on_replies(seat, clock));
                }
                _ => self.wait()?,
            }
        }
    }

    /// Gives the session the seat's replies, and says whether one closed its question.
    fn pass_on_replies(&mut self, seat: Seat, clock: Clock) -> bool {
        let timeout = clock.has_run_out.then_some(Reply::Timeout);
        while let Some(reply) = self.occupants[seat].endpoint().receive(self.session).or(timeout) {
            let is_line = matches!(reply, Reply::Line(_) | Reply::Overlong(_));
            let outcome = match reply {
                Reply::Ended => self.pass_on_end(seat),
                reply => self.session.receive(seat, reply),
            };
            let player = &mut self.players[seat];
            match clock.kind {
                QuestionKind::Greeting => player.got_ready = Some(outcome == ReplyOutcome::Answer),
                QuestionKind::FirstMove => player.got_ready = Some(is_line),
                QuestionKind::Opening | QuestionKind::Move => {}
            }
            match outcome {
                ReplyOutcome::Annotation => continue,
                ReplyOutcome::Dropped(warning) => {
                    player.warn(warning);
                    continue;
                }
                ReplyOutcome::Answer => {}
                ReplyOutcome::Fault(fault) => self.record_fault(seat, clock.kind, *fault),
            }
            if is_line && clock.kind.is_move() {
                self.players[seat].times.add_move(self.now - clock.started);
            }
            self.clocks[seat] = None;
            return true;
        }
        false
    }

    fn pass_on_end(&mut self, seat: Seat) -> ReplyOutcome {
        if let Some(Process { supervisor, .. }) = self.occupants[seat].process() {
            self.session.on_exit(seat, &mut || signal_name(supervisor.fatal_signal(EXIT_DELAY)?));
        }
        self.session.receive(seat, Reply::Ended)
    }

    /// Waits until a pipe is ready or a clock needs looking at.
    fn wait(&mut self) -> Result<()> {
        let deadlines = self.clocks.iter().flatten().filter_map(|clock| clock.deadline);
        let timeout = deadlines.map(|deadline| deadline - self.now).fold(MAX_WAIT, Duration::min);
        let seats = self.occupants.iter_mut().zip(&self.clocks);
        let processes =
            seats.filter_map(|(occupant, clock)| Some((occupant.process()?, clock.is_some())));
        process::wait(processes, timeout)?;

        let before = std::mem::replace(&mut self.now, Instant::now());
        let processes = self.occupants.iter_mut().filter_map(Occupant::process);
        let delay: Duration = processes.map(|process| process.stderr.take_delay()).sum();
        let overrun = (self.now - before).saturating_sub(timeout);
        // The bot may have been stopped with us, or have waited for us to empty a pipe.
        let refund =
            if overrun > REFEREE_DELAY { overrun.max(delay) } else { delay }.min(self.now - before);
        if let (Some(observer), false) = (&mut self.observer, overrun.is_zero()) {
            observer.while_waiting()?;
        }
        for (clock, occupant) in self.clocks.iter_mut().zip(&mut self.occupants) {
            let Some(Clock { deadline: Some(deadline), has_run_out, .. }) = clock else { continue };
            *deadline += refund;
            if self.now >= *deadline {
                occupant.process().into_iter().for_each(Process::read_what_is_there);
                *has_run_out = true;
            }
        }
        Ok(())
    }

    fn record_fault(&mut self, seat: Seat, asked: QuestionKind, fault: Fault) {
        let player = &mut self.players[seat];
        if player.faults.add(fault.refusal.kind, 1)
            && let Some(process) = self.occupants[seat].process()
        {
            let (unfinished, stderr) = (process.unread_line(), process.stderr_tail());
            let (had_exited, was_kept) = (process.has_exited(), player.got_ready.is_none());
            let report = FaultReport { fault, asked, unfinished, had_exited, was_kept, stderr };
            player.reports.push(report);
        }
    }
}
