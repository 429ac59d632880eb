//! The logs of the latest finished games, which outlive their rooms but not the server.

use std::collections::VecDeque;
use std::sync::Arc;

use arena_room::secret;
use parking_lot::Mutex;

const MAX_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Archive(Mutex<Logs>);

#[derive(Default)]
struct Logs {
    /// The newest first.
    logs: VecDeque<(String, Arc<str>)>,
    bytes: usize,
}

impl Archive {
    /// Returns the id by which it is found, which cannot be guessed.
    pub fn add(&self, log: &str) -> String {
        let (id, mut lock) = (secret(), self.0.lock());
        while lock.bytes + log.len() > MAX_BYTES
            && let Some((_, oldest)) = lock.logs.pop_back()
        {
            lock.bytes -= oldest.len();
        }
        lock.bytes += log.len();
        lock.logs.push_front((id.clone(), log.into()));
        id
    }

    pub fn get(&self, id: &str) -> Option<Arc<str>> {
        self.0.lock().logs.iter().find(|(own, _)| own == id).map(|(_, log)| log.clone())
    }
}
