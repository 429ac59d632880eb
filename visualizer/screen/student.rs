//! Does a game's slow work on a thread of its own, so that no key waits for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use arena_render::replay_view::{ReplayView, Scope};

use super::Event;
use super::playback::Playback;

struct Assignment {
    replay: Arc<dyn ReplayView>,
    /// The most urgent first.
    scopes: Vec<Scope>,
}

pub struct Student(Sender<Assignment>);

impl Student {
    pub fn start(events: Sender<Event>) -> Self {
        let (assign, assignments) = mpsc::channel::<Assignment>();
        thread::spawn(move || {
            // Each finding has the picture drawn again, which brings the next assignment.
            for oldest in &assignments {
                let Assignment { replay, scopes } = assignments.try_iter().last().unwrap_or(oldest);
                if scopes.into_iter().any(|scope| replay.study(scope)) {
                    let _ = events.send(Event::Changed);
                }
            }
        });
        Self(assign)
    }

    /// Has the next thing studied that the `playback` lacks.
    pub fn assign(&self, playback: &Playback) {
        let mut scopes = vec![Scope::Scene(playback.at(), playback.view)];
        scopes.extend(playback.needs_whole_game().then_some(Scope::Whole));
        let _ = self.0.send(Assignment { replay: playback.projector.replay.clone(), scopes });
    }
}
