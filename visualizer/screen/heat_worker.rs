//! Computes heat on a thread of its own, so that no key waits for it.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use arena_render::{HeatScope, ReplayView};

use super::event::Event;
use super::playback::Playback;

struct Job {
    replay: Arc<dyn ReplayView>,
    /// The most urgent first.
    scopes: Vec<HeatScope>,
}

pub struct HeatWorker(Sender<Job>);

impl HeatWorker {
    pub fn start(events: Sender<Event>) -> Self {
        let (sender, jobs) = mpsc::channel::<Job>();
        thread::spawn(move || {
            // Each result causes a redraw, which sends the next job.
            for oldest in &jobs {
                let Job { replay, scopes } = jobs.try_iter().last().unwrap_or(oldest);
                if scopes.into_iter().any(|scope| replay.compute_next_heat(scope)) {
                    let _ = events.send(Event::Changed);
                }
            }
        });
        Self(sender)
    }

    /// Asks for the next heat map that `playback` lacks.
    pub fn request(&self, playback: &Playback) {
        let mut scopes = vec![HeatScope::Position(playback.at(), playback.view)];
        scopes.extend(playback.needs_all_heat().then_some(HeatScope::WholeGame));
        let _ = self.0.send(Job { replay: playback.game.replay.clone(), scopes });
    }
}
