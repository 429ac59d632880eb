//! Jobs on plain threads, which take tasks from one queue.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use anyhow::Context;
use arena_runner::{CancelToken, Failure, Result};
use parking_lot::Mutex;

/// The end of the queue at which tasks are submitted. Every task comes back as one output.
pub struct Pool<Task, Output> {
    tasks: Sender<Task>,
    outputs: Receiver<Output>,
    pending: usize,
    cancel: CancelToken,
    /// The first failure, with a real one taking the place of a mere cancellation.
    pub ending: Result<()>,
}

/// Runs `lead` with `jobs` threads, each of which makes its own job with `new_job` from its
/// number. A job must catch its panics and heed `cancel`, which is cancelled on a failure and when
/// `lead` returns.
pub fn with_pool<Task: Send, Output: Send, Job: FnMut(Task) -> Output>(
    jobs: usize,
    cancel: &CancelToken,
    new_job: impl Fn(usize) -> Job + Sync,
    lead: impl FnOnce(&mut Pool<Task, Output>),
) -> Result<()> {
    let (tasks, queue) = mpsc::channel();
    let (finished, outputs) = mpsc::channel();
    let queue = Mutex::new(queue);
    let work = |index| {
        let tasks = std::iter::from_fn(|| queue.lock().recv().ok());
        tasks.map(new_job(index)).try_for_each(|output| finished.send(output)).is_ok()
    };
    thread::scope(|scope| {
        // Dropping it closes the queue, which ends the threads.
        let mut pool = Pool { tasks, outputs, pending: 0, cancel: cancel.clone(), ending: Ok(()) };
        for index in 0..jobs {
            let spawned = thread::Builder::new().spawn_scoped(scope, move || work(index));
            spawned.context("cannot start a job; lower -j")?;
        }
        lead(&mut pool);
        std::mem::replace(&mut pool.ending, Ok(()))
    })
}

impl<Task, Output> Pool<Task, Output> {
    pub fn submit(&mut self, task: Task) {
        self.pending += usize::from(self.tasks.send(task).is_ok());
    }

    pub fn pending(&self) -> usize {
        self.pending
    }

    /// Waits for whichever task is done first, unless none is left.
    pub fn next_output(&mut self) -> Option<Output> {
        self.pending = self.pending.checked_sub(1)?;
        self.outputs.recv().ok()
    }

    /// As [`next_output`](Self::next_output), but gives nothing after `deadline`.
    pub fn output_before(&mut self, deadline: Instant) -> Option<Output> {
        let pending = self.pending.checked_sub(1)?;
        let output =
            self.outputs.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()?;
        self.pending = pending;
        Some(output)
    }

    pub fn stop_on_error(&mut self, result: Result<()>) {
        if result.is_err() && matches!(self.ending, Ok(()) | Err(Failure::Cancelled)) {
            self.cancel.cancel();
            self.ending = result;
        }
    }
}

impl<Task, Output> Drop for Pool<Task, Output> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
