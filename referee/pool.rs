//! Jobs on plain threads, which take orders from one queue.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use anyhow::Context;

use crate::failure::{Failure, Result};
use crate::interrupt;

/// The leader's end of the queue. Every order comes back as one delivery.
pub struct Pool<Order, Delivery> {
    orders: Sender<Order>,
    deliveries: Receiver<Delivery>,
    undelivered: usize,
}

/// Runs `lead` with `jobs` threads at its command. Each makes its own job with `new_job`.
pub fn with_pool<Order: Send, Delivery: Send, Job: FnMut(Order) -> Delivery, T>(
    jobs: usize,
    new_job: impl Fn() -> Job + Sync,
    lead: impl FnOnce(&mut Pool<Order, Delivery>) -> T,
) -> Result<T> {
    let (orders, queue) = mpsc::channel();
    let (deliver, deliveries) = mpsc::channel();
    let queue = Mutex::new(queue);
    let next_order = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    let work = || {
        std::iter::from_fn(next_order)
            .map(new_job())
            .try_for_each(|done| deliver.send(done))
            .is_ok()
    };
    thread::scope(|scope| {
        // Dropping it closes the queue, which ends the threads.
        let mut pool = Pool { orders, deliveries, undelivered: 0 };
        for _ in 0..jobs {
            let spawned = thread::Builder::new().spawn_scoped(scope, work);
            spawned.context("cannot start a job; lower -j")?;
        }
        Ok(lead(&mut pool))
    })
}

impl<Order, Delivery> Pool<Order, Delivery> {
    pub fn order(&mut self, order: Order) {
        self.undelivered += usize::from(self.orders.send(order).is_ok());
    }

    pub fn undelivered(&self) -> usize {
        self.undelivered
    }

    /// Waits for whichever order is done first, unless none is left.
    pub fn next_delivery(&mut self) -> Option<Delivery> {
        self.undelivered = self.undelivered.checked_sub(1)?;
        self.deliveries.recv().ok()
    }

    /// As [`next_delivery`](Self::next_delivery), but gives nothing after `deadline`.
    pub fn delivery_before(&mut self, deadline: Instant) -> Option<Delivery> {
        let left = deadline.checked_duration_since(Instant::now());
        let delivery = self.deliveries.recv_timeout(left.filter(|_| self.undelivered > 0)?).ok()?;
        self.undelivered -= 1;
        Some(delivery)
    }
}

/// Keeps in `ending` the first failure that says what happened, and stops every job.
pub fn note_failure(ending: &mut Result<()>, result: Result<()>) {
    if result.is_err() && matches!(ending, Ok(()) | Err(Failure::CalledOff)) {
        interrupt::call_off();
        *ending = result;
    }
}
