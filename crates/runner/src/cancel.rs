//! Stops work that is under way on any number of threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::{Failure, Result};

/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<State>);

#[derive(Debug, Default)]
struct State {
    is_cancelled: AtomicBool,
    parent: Option<CancelToken>,
}

impl CancelToken {
    /// A token that is cancelled with this one, and that can also be cancelled by itself.
    pub fn child(&self) -> Self {
        Self(Arc::new(State { parent: Some(self.clone()), ..State::default() }))
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Release);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Acquire) || self.0.parent.iter().any(Self::is_cancelled)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Failure::Cancelled) } else { Ok(()) }
    }
}
