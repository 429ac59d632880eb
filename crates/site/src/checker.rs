//! Takes submissions from the queue, and has the league build and check them.

use std::fs;
use std::time::Duration;

use anyhow::anyhow;
use arena_competition::league::{self, Admission, Handin, Host, League, admit};
use arena_entries::{Builder, Sources};
use arena_files::free_bytes;
use arena_runner::{CancelToken, Failure, Result, catch_panic};
use arena_text::seconds;
use parking_lot::Mutex;

use crate::config::Event;
use crate::site::Site;
use crate::store::{Content, Outcome, Submission, Verdict};

/// A submission that failed through no fault of its own is tried again after this long.
const POSTPONEMENT: Duration = Duration::from_secs(10);

const ROOM_FOR_ANY_BUILD: u64 = 1536 << 20;

/// Goes on until it fails, or the `host` is cancelled.
pub fn check_all(site: &Site, host: &Host<'_>) -> Result<()> {
    let mut league = League::open(&site.folder)?;
    loop {
        host.builder.cancel.check()?;
        let cancel = host.builder.cancel.child();
        let Some(submission) = site.queue.take(&site.store, &cancel)? else { continue };
        let mut checker = Checker { site, host, league: &mut league, submission: &submission };
        match catch_panic(|| checker.conclude(&cancel)) {
            Ok(()) => site.queue.end_turn(&submission, Duration::ZERO),
            Err(Failure::Cancelled) => return Err(Failure::Cancelled),
            Err(failure) => {
                let Submission { id, name, .. } = &submission;
                site.report(&anyhow!("upload {id} of {name} must wait: {failure}").into());
                site.queue.end_turn(&submission, POSTPONEMENT);
            }
        }
    }
}

struct Checker<'a> {
    site: &'a Site,
    host: &'a Host<'a>,
    league: &'a mut League,
    submission: &'a Submission,
}

impl Checker<'_> {
    /// After a crash it can be done again, as the same contents make no second version.
    fn conclude(&mut self, cancel: &CancelToken) -> Result<()> {
        let Self { site, submission, .. } = *self;
        let Some(outcome) = self.judge(cancel)? else { return Ok(()) };
        // Whoever learns of the verdict must find its version in the table.
        site.snapshots.refresh()?;
        let is_stored = site.store.lock().conclude(submission.id, &outcome)?;
        site.uploads.remove(submission.id);
        // If not, the host removed the entry just as it was admitted.
        if is_stored { Ok(()) } else { self.league.remove_if_listed(&submission.name) }
    }

    /// Nothing if the host has rejected it meanwhile.
    fn judge(&mut self, cancel: &CancelToken) -> Result<Option<Outcome>> {
        let Self { site, host, submission, .. } = *self;
        let mut outcome = catch_panic(|| self.attempt(cancel));
        if let Err(failure) = &outcome
            && !cancel.is_cancelled()
        {
            site.report(failure);
            self.check_host()?;
            outcome = catch_panic(|| self.attempt(cancel));
        }
        let reason = match outcome {
            Ok(outcome) => return Ok(Some(outcome)),
            Err(_) if host.builder.cancel.is_cancelled() => return Err(Failure::Cancelled),
            Err(_) if !site.store.lock().is_waiting(submission.id)? => return Ok(None),
            Err(_) if cancel.is_cancelled() => {
                let time = seconds(site.config.limits.time);
                format!("building and checking it takes over {time}; make it quicker")
            }
            // Left to wait, it would do so for ever, and the final with it.
            Err(_) => {
                self.check_host()?;
                "the site fails on it, though it can build others; tell the host".to_owned()
            }
        };
        self.admit(&Handin::rejected(&submission.name, reason), &host.builder.cancel).map(Some)
    }

    fn attempt(&mut self, cancel: &CancelToken) -> Result<Outcome> {
        let Self { site, host, .. } = *self;
        let mut handin = self.handin()?;
        handin.make_storable()?;
        let outcome = site.builds.keep_during(handin.hash(), || self.admit(&handin, cancel));
        if let Some(hash) = handin.hash() {
            site.builds.delete_if_unused(self.league, &host.builder, hash)?;
        }
        outcome
    }

    /// Fails unless there is room for any build, and a trivial one works.
    fn check_host(&self) -> Result<()> {
        let Self { site, host, .. } = *self;
        let folders = [&site.folder, &std::env::temp_dir()];
        if folders.into_iter().flat_map(|it| free_bytes(it)).any(|free| free < ROOM_FOR_ANY_BUILD) {
            return Err(anyhow!("the league's disk or TMPDIR has under 1.5 GB free").into());
        }
        let folder = site.uploads.begin()?;
        let written = fs::write(folder.path().join("bot.sh"), format!("# {}", self.submission.id));
        written.map_err(|error| site.uploads.failure(&error))?;
        let sources = Sources::read(folder.path())?;
        host.builder.build(&sources).map(|_| host.builder.forget(&sources.hash))
    }

    fn handin(&self) -> Result<Handin> {
        let Submission { id, name, content, .. } = self.submission;
        match content {
            Content::File(file) => {
                let megabytes = self.site.config.limits.unpacked_megabytes();
                Ok(Handin::of_upload(name, &self.site.uploads.folder(*id).join(file), megabytes))
            }
            Content::Version(number) => Handin::of_version(self.league, name, *number),
        }
    }

    fn admit(&mut self, handin: &Handin, cancel: &CancelToken) -> Result<Outcome> {
        let Self { site, host, submission, .. } = *self;
        let outcome = Mutex::new(None);
        let on_event = &|event: league::Event<'_>| match event {
            league::Event::Checking { .. } => site.queue.begin_check(submission),
            league::Event::Admitted(admission) => {
                *outcome.lock() = Some(outcome_of(admission, handin));
                (site.config.on_event)(Event::Admitted(admission));
            }
            _ => {}
        };
        let builder = Builder { cancel: cancel.clone(), ..host.builder.clone() };
        let host = Host { builder, jobs: 1, on_event, game: host.game, configure: host.configure };
        admit(self.league, &host, std::slice::from_ref(handin))?;
        outcome.into_inner().ok_or_else(|| anyhow!("its check gave no verdict").into())
    }
}

fn outcome_of(Admission { version, verdict, is_new, .. }: &Admission, handin: &Handin) -> Outcome {
    let (verdict, rejection) = match verdict {
        league::Verdict::Accepted => (Verdict::Accepted, None),
        league::Verdict::Unchanged => (Verdict::Unchanged, None),
        league::Verdict::Restored => (Verdict::Restored, None),
        league::Verdict::Rejected(rejection) => (Verdict::Rejected, Some(rejection.clone())),
    };
    let bytes = if *is_new { handin.bytes() } else { 0 };
    Outcome { verdict, version: Some(version.number), rejection, bytes }
}
