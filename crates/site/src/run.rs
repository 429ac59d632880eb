//! Starts the site, and keeps its ladder and its checkers going.

use std::sync::Arc;
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::Context;
use arena_competition::league::{self, Host, Ladder, League};
use arena_http::{Listener, Origins};
use arena_runner::{CancelToken, Failure, Result, allowed_cores, catch_panic, keep_to_cores};

use crate::config::{Event, SiteConfig};
use crate::deadline::Deadline;
use crate::site::Site;
use crate::{checker, routes};

pub const MAX_CONNECTIONS: usize = 2048;

const TICK: Duration = Duration::from_millis(100);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(10);

pub struct Server<'a> {
    site: Arc<Site>,
    ladder: Ladder<'a>,
}

impl<'a> Server<'a> {
    pub fn open(league: &'a mut League, config: SiteConfig) -> Result<Self> {
        let folder = league.folder.clone();
        let ladder = Ladder::open(league)?;
        Ok(Self { site: Arc::new(Site::open(&folder, config)?), ladder })
    }

    /// Takes the deadline that the host starts it with, if that is new. Returns the one in force.
    pub fn propose_deadline(&self, deadline: Option<Deadline>) -> Result<Option<Deadline>> {
        deadline.map_or(Ok(()), |deadline| self.site.store.lock().propose_deadline(deadline))?;
        self.site.refresh().map(|()| self.site.deadline())
    }

    /// Until the `host` is cancelled. No other failure ends it.
    pub fn run(self, listener: Listener, host: &Host<'_>) -> Result<()> {
        let Self { site, mut ladder } = self;
        let origins = Origins::new(listener.address.ip(), &site.config.proxies);
        let router = routes::router(site.clone(), origins, listener.max_connections);
        let _serving = listener.serve(router);

        let (site, cancel) = (&*site, &host.builder.cancel);
        let on_event = &|event: league::Event<'_>| {
            if let league::Event::LeftOut(version, reason) = event {
                site.left_out.lock().insert(version.id);
                (site.config.on_event)(Event::LeftOut(version, reason));
            }
        };
        let host = &Host { builder: host.builder.clone(), on_event, ..*host };
        // Each checker has cores of its own, and the games have the rest.
        let (cores, checkers) = (allowed_cores().unwrap_or(0), site.config.checkers);
        let each = (cores / (checkers + host.jobs)).max(1);
        thread::scope(|scope| {
            for index in 0..checkers {
                spawn(scope, cancel, move || {
                    keep_to_cores(index * each..(index + 1) * each);
                    repeat(site, cancel, || checker::check_all(site, host));
                })?;
            }
            spawn(scope, cancel, || {
                keep_to_cores(checkers * each..cores);
                let tidy = |league: &League| site.builds.delete_retired(league, &host.builder);
                repeat(site, cancel, || {
                    site.left_out.lock().clear();
                    ladder.play_and_rest(host, tidy)
                });
            })?;
            repeat(site, cancel, || {
                thread::sleep(TICK);
                site.queue.stop_overdue_or_rejected(&site.store, site.config.limits.time)?;
                site.refresh()
            });
            Err(Failure::Cancelled)
        })
    }
}

/// If it fails, the threads that have started are stopped.
fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    cancel: &CancelToken,
    work: impl FnOnce() + Send + 'scope,
) -> Result<()> {
    let spawned = thread::Builder::new().spawn_scoped(scope, work).inspect_err(|_| cancel.cancel());
    Ok(spawned.map(drop).context("cannot start a thread")?)
}

/// Does `work` again and again. A failure, such as a full disk, is reported and waited out.
fn repeat(site: &Site, cancel: &CancelToken, mut work: impl FnMut() -> Result<()>) {
    while !cancel.is_cancelled() {
        if let Err(failure) = catch_panic(&mut work)
            && !cancel.is_cancelled()
        {
            site.report(&failure);
            let failed = Instant::now();
            while failed.elapsed() < PAUSE_AFTER_FAILURE && !cancel.is_cancelled() {
                thread::sleep(TICK);
            }
        }
    }
}
