//! Before play, each entry must start and answer its greeting, or be withdrawn.

use std::time::Duration;

use anstream::adapter::strip_str;
use arena_games::seat::Seat;
use arena_games::session::{
    Game, GameNumber, GameOutcome, GameSetup, Question, Reply, ReplyOutcome, SeatResult, Session,
};

use super::entry::Entry;
use crate::bot::Bot;
use crate::diagnosis;
use crate::failure::{Failure, Result};
use crate::host::{Host, RunConfig, ScheduledGame, reserve_files};
use crate::pool::{note_failure, with_pool};

const TRIES: usize = 3;

/// How many are called at once, at least. A bot that hangs takes time, but no core.
const SIDE_BY_SIDE: usize = 8;

/// Withdraws each of the `entries` whose bot never gets ready.
pub fn check_readiness(
    game: &dyn Game,
    entries: &mut [Entry],
    bots: &[Option<Bot>],
    config: &RunConfig,
    jobs: usize,
) -> Result<()> {
    let config = &RunConfig { transcripts: None, ..config.clone() };
    let more = jobs.max(SIDE_BY_SIDE).min(entries.len());
    let jobs = if reserve_files(1, more).is_ok() { more } else { jobs };
    let new_job = || |(index, bot)| (index, objection_to(bot, &Greeting(game), config));
    with_pool(jobs, new_job, |pool| {
        let found = bots.iter().enumerate().filter_map(|(index, bot)| Some((index, bot.as_ref()?)));
        found.for_each(|order| pool.order(order));
        let mut ending = Ok(());
        while let Some((index, objection)) = pool.next_delivery() {
            note_failure(&mut ending, objection.map(|reason| entries[index].withdrawal = reason));
        }
        ending
    })?
}

/// Why `bot` cannot take part, if it cannot.
fn objection_to(bot: &Bot, greeting: &Greeting<'_>, config: &RunConfig) -> Result<Option<String>> {
    let scheduled = ScheduledGame { seed: 0, number: GameNumber::ONLY, serial: 1, first: 0 };
    let mut reason = String::new();
    for _ in 0..TRIES {
        crate::interrupt::check()?;
        let player = match Host::new([bot], config).play(greeting, &scheduled, None) {
            Ok(mut record) => record.players.remove(0),
            Err(Failure::BadInput(error)) => {
                reason = format!("{error:#}");
                continue;
            }
            Err(failure) => return Err(failure),
        };
        let Some(report) = player.reports.first().filter(|_| player.got_ready == Some(false))
        else {
            return Ok(None);
        };
        let details = diagnosis::details(bot, report, player.exit.as_ref());
        let kind = report.fault.refusal.kind;
        reason = format!(
            "it did not {} in {TRIES} tries ({kind})\n{}",
            diagnosis::first_duty(report),
            strip_str(&details)
        );
    }
    Ok(Some(reason.trim_end().to_owned()))
}

/// A game for one seat that ends once that has answered its first question.
struct Greeting<'a>(&'a dyn Game);

impl Game for Greeting<'_> {
    fn open<'a>(&'a self, setup: &GameSetup<'_>) -> Box<dyn Session + 'a> {
        let setup = GameSetup { participants: setup.participants.repeat(2), ..setup.clone() };
        let mut session = self.0.open(&setup);
        let is_wanted = |asked: &Question| asked.seat == Seat::P1 && asked.kind.is_first();
        let question = std::iter::from_fn(|| session.next_question()).find(is_wanted);
        let mail = std::mem::take(session.mail(Seat::P1));
        Box::new(Greeted { session, question, mail })
    }
}

struct Greeted<'a> {
    session: Box<dyn Session + 'a>,
    question: Option<Question>,
    mail: String,
}

impl Session for Greeted<'_> {
    fn next_question(&mut self) -> Option<Question> {
        self.question.take()
    }

    fn mail(&mut self, _: Seat) -> &mut String {
        &mut self.mail
    }

    fn hear(&mut self, seat: Seat, reply: Reply<'_>) -> ReplyOutcome {
        self.session.hear(seat, reply)
    }

    fn log(&mut self) -> &mut String {
        self.session.log()
    }

    fn grace(&self) -> Duration {
        self.session.grace()
    }

    fn outcome(&self) -> GameOutcome {
        let standing = SeatResult { rank: 1, score: None, kept: None };
        GameOutcome { standings: vec![standing], winner: None, summary: String::new() }
    }
}
