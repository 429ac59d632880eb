//! A room as whoever plays its games sees it, and the clocks and the looks that follow the game.

use std::time::Duration;

use arena_games::{PersonAnswer, Question, Seat};
use web_time::Instant;

use crate::member::Member;
use crate::message::Mode;
use crate::state::Room;

impl Room {
    /// Takes in the game's new log lines and questions, and tells everybody. At its end `archive`
    /// is given the whole log, and returns the id under which the page can ask for it.
    pub fn update_game(
        &mut self,
        log: &str,
        questions: &[Question],
        archive: impl FnOnce(&str) -> String,
    ) {
        let Some(game) = &mut self.game else { return };
        game.update(log, questions);
        if game.is_decided() {
            let id = archive(&game.log);
            self.last_log = Some(id.clone());
            for member in &mut self.members {
                member.last_outcome = Some(game.outcome(&id, &member.token, &self.config));
            }
            game.ending = Some(Ok(id));
        }
        self.broadcast();
    }

    /// Ends the game without a result.
    pub fn fail_game(&mut self, reason: &str) {
        if let Ok(game) = self.game_in_play() {
            game.ending = Some(Err(reason.to_owned()));
        }
        self.broadcast();
    }

    /// What has come for a person's open question. If nothing has, ask again when the room has
    /// changed, or at the [next deadline](Self::next_deadline).
    pub fn take_answer(&mut self, seat: Seat) -> Option<PersonAnswer> {
        if self.game.as_mut()?.answer_overdue() {
            self.broadcast();
        }
        self.game.as_mut()?.take_answer(seat)
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.game.as_ref()?.sides.iter().filter_map(|side| side.asked?.deadline).min()
    }

    /// How long after the last move a bot makes its own, or `None` while the game is paused.
    pub fn bot_delay(&self) -> Option<Duration> {
        // A salvo takes longer to watch.
        let shots = self.game.as_ref().map_or(1, |game| game.last_volley.clamp(1, 8));
        let delay = Duration::from_millis(self.options.pace.into()) * (3 + shots as u32) / 4;
        (!self.options.is_paused).then_some(delay)
    }

    /// People at one screen take turns at it, so each has a clock of their own. It starts when they
    /// look, or online, where others wait, as soon as they are next.
    pub(crate) fn start_clocks(&mut self) {
        let Some(game) = &mut self.game else { return };
        for Member { token, looks_at, .. } in &self.members {
            let waits_for_look = self.mode != Mode::Online && game.seats_of(token).count() > 1;
            let next = game.seats_of(token).find(|&seat| game.sides[seat].asked.is_some());
            for seat in [*looks_at, if waits_for_look { None } else { next }].into_iter().flatten()
            {
                if let Some(asked) = &mut game.sides[seat].asked {
                    let deadline =
                        self.options.time_for(asked.kind).map(|time| Instant::now() + time);
                    asked.deadline = asked.deadline.or(deadline);
                }
            }
        }
    }

    /// At a shared screen, hides a seat's fleet again as soon as another seat there is asked.
    pub(crate) fn end_stale_looks(&mut self) {
        let Some(game) = &self.game else { return };
        let is_asked = |seat: Seat| game.sides[seat].asked.is_some();
        for Member { token, looks_at, .. } in &mut self.members {
            looks_at.take_if(|seat| !is_asked(*seat) && game.seats_of(token).any(is_asked));
        }
    }
}
