//! One game's questions and answers, against the clock: for each move one write, one read,
//! and a wait if the answer is not there yet.

use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use arena_games::{
    Endpoint, Fault, Limits, Question, QuestionKind, Reply, ReplyOutcome, Seat, Session,
};
use arrayvec::ArrayVec;
use signal_hook::low_level::signal_name;

use crate::affinity;
use crate::clock::Clock;
use crate::config::RunConfig;
use crate::failure::Result;
use crate::observer::Observer;
use crate::process::{self, MAX_WAIT, Process};
use crate::record::{FaultReport, PlayerResult};
use crate::shutdown;

/// A wait that overruns by more than this shows that the referee itself was held up.
const REFEREE_DELAY: Duration = Duration::from_millis(25);

/// After a slow answer, this many questions are metered from their start, as more may be slow.
const METERED_AFTER_SLOW: u8 = 10;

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

pub struct Exchange<'a, 'game> {
    session: &'a mut Session<'game>,
    occupants: Vec<Occupant<'a>>,
    observer: Option<&'a mut dyn Observer>,
    config: &'a RunConfig,
    /// For each seat that has an open question.
    clocks: Vec<Option<Clock>>,
    /// How much of its budget each seat has used.
    spent: [Duration; Seat::MAX],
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
        let spent = [Duration::ZERO; Seat::MAX];
        Self { session, occupants, observer, config, clocks, spent, players, now: Instant::now() }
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
        self.start_clock(seat, kind);
        self.send(seat, Some(kind));
        if self.occupants[seat].process().is_some_and(|process| process.has_output()) {
            self.now = Instant::now();
        }
        true
    }

    fn start_clock(&mut self, seat: Seat, kind: QuestionKind) {
        let (mut limits, mut is_metered) = (&Limits::NONE, false);
        if let Some(process) = self.occupants[seat].process() {
            limits = if process.is_timed { &self.config.limits } else { limits };
            is_metered = process.questions_to_meter > 0;
            if is_metered {
                process.questions_to_meter -= 1;
                process.usage(Instant::now());
            }
            process.supervisor.resume();
        }
        self.now = Instant::now();
        let clock = Clock::start(kind, limits, self.spent[seat.index()], self.now, is_metered);
        self.clocks[seat] = Some(clock);
    }

    fn stop_clock(&mut self, seat: Seat) {
        let (clock, process) = (self.clocks[seat].take(), self.occupants[seat].process());
        let Some((mut clock, process)) = clock.zip(process) else { return };
        let is_slow = clock.is_slow(self.now);
        if is_slow {
            process.questions_to_meter = METERED_AFTER_SLOW;
        }
        if clock.has_budget() {
            if is_slow || clock.has_reading() {
                clock.look(process.usage(self.now), self.now);
            }
            self.spent[seat.index()] += clock.charged(self.now);
        }
        // Those that were asked at the same time may have been suspended for this one.
        let asked =
            self.occupants.iter_mut().zip(&self.clocks).filter(|(_, clock)| clock.is_some());
        asked.filter_map(|(other, _)| other.process()).for_each(|other| other.supervisor.resume());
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
                } else if self.pass_on_replies(seat, clock)? {
                    return Ok(true);
                } else {
                    is_process_asked = true;
                }
            }
            match local {
                Some((seat, clock)) if !is_process_asked => {
                    return self.pass_on_replies(seat, clock);
                }
                _ => self.wait()?,
            }
        }
    }

    /// Gives the session the seat's replies, and says whether one closed its question.
    fn pass_on_replies(&mut self, seat: Seat, clock: Clock) -> Result<bool> {
        let spent = clock.is_spent().then_some(Reply::OverBudget);
        while let Some(reply) = spent
            .or_else(|| self.occupants[seat].endpoint().receive(self.session))
            .or(clock.timeout)
        {
            let is_line = matches!(reply, Reply::Line(_) | Reply::Overlong(_));
            let outcome = match reply {
                Reply::Ended => self.pass_on_end(seat)?,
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
            self.stop_clock(seat);
            return Ok(true);
        }
        Ok(false)
    }

    fn pass_on_end(&mut self, seat: Seat) -> Result<ReplyOutcome> {
        if let Some(Process { supervisor, .. }) = self.occupants[seat].process() {
            let status = shutdown::judge_exit(supervisor, &self.config.cancel)?;
            self.session.on_exit(seat, status.and_then(|status| signal_name(status.signal()?)));
        }
        Ok(self.session.receive(seat, Reply::Ended))
    }

    /// Waits until a pipe is ready or a clock needs looking at.
    fn wait(&mut self) -> Result<()> {
        let looks = self.clocks.iter().flatten().filter_map(Clock::next_look);
        let timeout = looks.map(|look| look - self.now).fold(MAX_WAIT, Duration::min);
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
        for seat in Seat::all(self.occupants.len()) {
            let (clock, process) = (self.clocks[seat].as_mut(), self.occupants[seat].process());
            let Some((clock, process)) = clock.zip(process) else { continue };
            clock.refund(if process.supervisor.is_suspended() {
                self.now - before
            } else {
                refund
            });
            if clock.next_look().is_some_and(|look| look <= self.now) {
                self.look_at(seat);
            }
        }
        Ok(())
    }

    /// Brings a seat's clock up to date. If its bot needs the cores, the others are suspended until
    /// their turn.
    #[cold]
    fn look_at(&mut self, seat: Seat) {
        let (clock, process) = (self.clocks[seat].as_mut(), self.occupants[seat].process());
        let Some((clock, process)) = clock.zip(process) else { return };
        let usage = process.usage(self.now);
        clock.look(usage, self.now);
        let is_short_of_cores = clock.is_short_of_cores || affinity::has_one_core();
        if clock.check() {
            process.read_what_is_there();
        } else if usage.is_runnable && is_short_of_cores && !process.supervisor.is_suspended() {
            clock.is_alone = process.supervisor.is_sandboxed;
            for other in Seat::all(self.occupants.len()).filter(|&other| other != seat) {
                self.occupants[other].process().into_iter().for_each(|it| it.supervisor.suspend());
            }
        }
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
