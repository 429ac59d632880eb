//! Puts the questions, sorts the replies, and settles the faults, in the same way for every game.

use std::collections::VecDeque;

use arena_text::{printable, push_line, seconds};

use super::logic::{GameLogic, Next};
use super::outcome::{GameOutcome, ReplyOutcome};
use super::output::Output;
use crate::fault::{Fault, FaultKind, FaultTracker, OnFault, Penalty, Refusal};
use crate::protocol::{BotFlags, MAX_LINE, Question, QuestionKind, Reply};
use crate::rng::{Purpose, Rng};
use crate::seat::Seat;
use crate::setup::{GameSetup, Limits, Participant, Presence};

const BUDGET_HINT: &str =
    "`--budget SECONDS` is for all of a bot's answers in a game, so it must share that time out";

/// How a game's bots are spoken to.
#[derive(Clone, Copy)]
pub enum Protocol {
    /// Our own: bots are greeted, may send notes, and are told of their faults.
    Own {
        hello: &'static str,
        /// Seats are greeted at once, and their notes and faults are held until the game
        /// [releases](Output::release) them. Otherwise they are greeted in turn. Either way the log
        /// does not depend on who is quicker.
        is_simultaneous: bool,
    },
    /// Another program's, in which every line is an answer to the one `question`.
    Foreign { question: &'static str },
}

/// One game in progress. It is over when no question is due and none is open.
pub struct Session<'a> {
    logic: Box<dyn GameLogic + 'a>,
    protocol: Protocol,
    limits: Limits,
    output: Output,
    seats: Vec<SeatState>,
    /// The open questions that have yet to be taken.
    due: VecDeque<Question>,
}

struct SeatState {
    /// It has been asked nothing yet, in this game or an earlier one.
    is_new: bool,
    flags: Option<BotFlags>,
    faults: FaultTracker,
    open_question: Option<QuestionKind>,
    /// For the answers that the referee gives in its place.
    rng: Rng,
}

impl<'a> Session<'a> {
    pub fn new(
        setup: &GameSetup<'_>,
        protocol: Protocol,
        logic: impl GameLogic + 'a,
        mut output: Output,
    ) -> Self {
        let seat = |(seat, &Participant { presence, .. })| SeatState {
            is_new: matches!(presence, Presence::New),
            flags: if let Presence::Ready(flags) = presence { Some(flags) } else { None },
            faults: FaultTracker::new(matches!(presence, Presence::Absent)),
            open_question: None,
            rng: Rng::new(setup.seed, Purpose::RandomMove(seat)),
        };
        output.holds_annotations = matches!(protocol, Protocol::Own { is_simultaneous: true, .. });
        let seats = Seat::all(Seat::MAX).zip(&setup.participants).map(seat).collect();
        let (logic, limits) = (Box::new(logic), setup.limits);
        let mut session = Self { logic, protocol, limits, output, seats, due: VecDeque::new() };
        session.advance();
        session
    }

    /// A question that has not been taken yet. Several can be open at once, for different seats.
    pub fn next_question(&mut self) -> Option<Question> {
        self.due.pop_front()
    }

    /// What `seat` has yet to be sent. The caller empties it.
    pub fn outbox(&mut self, seat: Seat) -> &mut String {
        self.output.outbox(seat)
    }

    /// The lines that the log has gained. The caller empties it.
    pub fn log(&mut self) -> &mut String {
        &mut self.output.log
    }

    /// Takes a reply from a seat that has an open question.
    pub fn receive(&mut self, seat: Seat, reply: Reply<'_>) -> ReplyOutcome {
        let Some(kind) = self.seats[seat].open_question else { return ReplyOutcome::Annotation };
        let (text, is_whole) = (reply.text(), matches!(reply, Reply::Line(_)));
        let mut line = text.as_deref();
        if let (Some(line), Protocol::Own { .. }) = (&mut line, self.protocol) {
            // Editors and consoles put a byte-order mark or spaces round it.
            *line = line.trim_start_matches('\u{feff}').trim();
            if let Some(outcome) = self.annotate(seat, line, is_whole) {
                return outcome;
            }
        }
        self.seats[seat].open_question = None;
        if let Reply::OtherQuit(other) = reply {
            self.penalise(Question { seat: other, kind }, &self.refuse(reply, kind), true);
            self.advance();
            return ReplyOutcome::Answer;
        }
        let played = match line {
            Some(_) if !is_whole => Err(self.refuse(reply, kind)),
            Some(answer) if kind == QuestionKind::Greeting => {
                BotFlags::parse(answer).map(|flags| self.seats[seat].flags = Some(flags))
            }
            Some(answer)
                if kind == QuestionKind::Opening && answer.eq_ignore_ascii_case("random") =>
            {
                self.play_random(seat);
                Ok(())
            }
            Some(answer) => self.logic.play(seat, answer, &mut self.output),
            None => Err(self.refuse(reply, kind)),
        };
        let outcome = match played {
            Err(refusal) if !self.logic.excuse(seat, reply, refusal.kind, &mut self.output) => {
                let question = self.question_text(kind);
                self.penalise(Question { seat, kind }, &refusal, matches!(reply, Reply::Quit));
                let answer = line.map(|line| printable(line, 200));
                ReplyOutcome::Fault(Box::new(Fault { question, answer, refusal }))
            }
            _ => {
                self.seats[seat].faults.note_answer();
                ReplyOutcome::Answer
            }
        };
        if self.seats[seat].open_question.is_none() && !self.output.holds_annotations {
            self.output.release(seat);
        }
        self.advance();
        outcome
    }

    /// See [`GameLogic::on_exit`].
    pub fn on_exit(&mut self, seat: Seat, signal: Option<&str>) {
        self.logic.on_exit(seat, signal);
    }

    /// For a person: what is to be answered, and how.
    pub fn prompt(&self, seat: Seat) -> String {
        self.logic.prompt(seat)
    }

    /// For a person: whether `answer` would do. Nothing changes.
    pub fn check(&self, seat: Seat, answer: &str) -> Result<(), Refusal> {
        self.logic.check(seat, answer)
    }

    pub fn outcome(&self) -> GameOutcome {
        self.logic.outcome(&self.output)
    }

    /// The flags of the seat's process, if that is to be kept for another game.
    pub fn kept(&self, seat: Seat) -> Option<BotFlags> {
        let SeatState { flags, faults, .. } = &self.seats[seat];
        flags.filter(|flags| flags.keep && !faults.is_out_of_step)
    }

    /// Goes on until somebody has an open question, or the game is over.
    fn advance(&mut self) {
        while self.seats.iter().all(|seat| seat.open_question.is_none()) && !self.greet() {
            match self.logic.next(&mut self.output) {
                Next::Openings(seats) => {
                    seats.into_iter().for_each(|seat| self.start_turn(seat, QuestionKind::Opening));
                }
                Next::Move(seat) => self.start_turn(seat, QuestionKind::Move),
                Next::End => return,
            }
        }
    }

    /// Says whether anybody was left to greet.
    fn greet(&mut self) -> bool {
        let Protocol::Own { is_simultaneous, .. } = self.protocol else { return false };
        let mut has_greeted = false;
        for seat in Seat::all(self.seats.len()) {
            if self.seats[seat].is_new && (is_simultaneous || !has_greeted) {
                self.ask(seat, QuestionKind::Greeting);
                has_greeted = true;
            }
        }
        has_greeted
    }

    fn start_turn(&mut self, seat: Seat, kind: QuestionKind) {
        let SeatState { is_new, flags, faults, .. } = self.seats[seat];
        if faults.is_silent {
            return self.play_random(seat);
        }
        if kind == QuestionKind::Move && !flags.is_some_and(|flags| flags.brief) {
            self.logic.show_position(seat, &mut self.output);
        }
        self.ask(seat, if is_new { QuestionKind::FirstMove } else { kind });
    }

    fn ask(&mut self, seat: Seat, kind: QuestionKind) {
        match (kind, self.protocol) {
            (QuestionKind::Greeting, Protocol::Own { hello, .. }) => {
                push_line!(self.output.outbox(seat), "{hello}");
            }
            _ => self.logic.ask(seat, &mut self.output),
        }
        (self.seats[seat].is_new, self.seats[seat].open_question) = (false, Some(kind));
        self.due.push_back(Question { seat, kind });
    }

    fn play_random(&mut self, seat: Seat) {
        self.logic.play_random(seat, &mut self.seats[seat].rng, &mut self.output);
    }

    /// Takes `line` if it is no answer.
    fn annotate(&mut self, seat: Seat, line: &str, is_whole: bool) -> Option<ReplyOutcome> {
        if let Some(note) = line.strip_prefix('#') {
            let warning = self.output.log_note(seat, note);
            Some(warning.map_or(ReplyOutcome::Annotation, ReplyOutcome::Dropped))
        } else if line.is_empty() && is_whole {
            Some(ReplyOutcome::Annotation)
        } else {
            self.logic.annotate(seat, line, is_whole)
        }
    }

    fn penalise(&mut self, Question { seat, kind }: Question, refusal: &Refusal, has_quit: bool) {
        if let Protocol::Own { .. } = self.protocol {
            push_line!(self.output.outbox(seat), "fault {} {}", refusal.kind, refusal.problem);
        }
        self.output.log_fault(seat, refusal);
        let on_fault = if has_quit { OnFault::Forfeit } else { self.limits.on_fault };
        match self.seats[seat].faults.note_fault(refusal.kind, on_fault) {
            Penalty::Forfeit => self.logic.forfeit(seat, refusal.kind, &mut self.output),
            Penalty::RandomAnswer if kind == QuestionKind::Greeting => {}
            Penalty::RandomAnswer => self.play_random(seat),
            // The process has started by now, and gets no more time for that.
            Penalty::Retry if kind == QuestionKind::FirstMove => self.ask(seat, QuestionKind::Move),
            Penalty::Retry => self.ask(seat, kind),
        }
    }

    fn question_text(&self, kind: QuestionKind) -> String {
        let mut text = String::new();
        match (kind, self.protocol) {
            (QuestionKind::Greeting, Protocol::Own { hello, .. }) => text += hello,
            _ => self.logic.write_question(&mut text),
        }
        text
    }

    /// Why a reply that is no whole line is refused.
    fn refuse(&self, reply: Reply<'_>, kind: QuestionKind) -> Refusal {
        let question = match self.protocol {
            Protocol::Own { .. } => &self.question_text(kind),
            Protocol::Foreign { question } => question,
        };
        match reply {
            Reply::Timeout => {
                let time = seconds(self.limits.time_for(kind).unwrap_or_default());
                Refusal::new(FaultKind::Timeout, format!("no answer to `{question}` within {time}"))
            }
            Reply::OverBudget => {
                let budget = seconds(self.limits.budget.unwrap_or_default());
                let problem =
                    format!("no answer to `{question}` within the game's budget of {budget}");
                Refusal::new(FaultKind::Timeout, problem).hint(BUDGET_HINT)
            }
            Reply::Ended => {
                let problem = format!("its output ended before it answered `{question}`");
                Refusal::new(FaultKind::Exited, problem)
            }
            Reply::Quit | Reply::OtherQuit(_) => Refusal::new(FaultKind::Exited, "left the game"),
            Reply::Line(_) | Reply::Overlong(_) => {
                let problem = format!("a line can have at most {} KiB", MAX_LINE / 1024);
                Refusal::new(FaultKind::BadReply, problem).hint("did it end its line?")
            }
        }
    }
}
