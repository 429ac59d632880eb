//! The logs of the latest finished games, which outlive their rooms but not the server.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::hall::secret;

const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Archive(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    /// The newest first.
    logs: VecDeque<(String, Arc<str>)>,
    bytes: usize,
}

impl Archive {
    /// Returns the id by which it is found, which cannot be guessed.
    pub fn add(&self, log: &str) -> String {
        let (id, mut shelves) = (secret(), self.shelves());
        while shelves.bytes + log.len() > MOST_BYTES
            && let Some((_, oldest)) = shelves.logs.pop_back()
        {
            shelves.bytes -= oldest.len();
        }
        shelves.bytes += log.len();
        shelves.logs.push_front((id.clone(), log.into()));
        id
    }

    pub fn get(&self, id: &str) -> Option<Arc<str>> {
        self.shelves().logs.iter().find(|(own, _)| own == id).map(|(_, log)| log.clone())
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
