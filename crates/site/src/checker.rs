//! Takes submissions from the queue, and has the league build and check them.

use std::time::Duration;

use arena_competition::league::{self, Admission, Handin, Host, League, admit};
use arena_entries::Builder;
use arena_runner::{CancelToken, Failure, Result, catch_panic};
use arena_text::seconds;
use parking_lot::Mutex;

use crate::config::Event;
use crate::site::Site;
use crate::store::{Content, Outcome, Submission, Verdict};

/// A submission that failed through no fault of its own is tried again after this long.
const POSTPONEMENT: Duration = Duration::from_secs(10);

/// Goes on until it fails, or the `host` is cancelled.
pub fn check_all(site: &Site, host: &Host<'_>) -> Result<()> {
    let mut league = League::open(&site.folder)?;
    loop {
        host.builder.cancel.check()?;
        let cancel = host.builder.cancel.child();
        let Some(submission) = site.queue.take(&site.store, &cancel)? else { continue };
        let mut checker = Checker { site, host, league: &mut league, submission: &submission };
        match catch_panic(|| checker.conclude(cancel)) {
            Ok(()) => site.queue.finish(&submission),
            Err(Failure::Cancelled) => return Err(Failure::Cancelled),
            Err(failure) => {
                let Submission { id, name, .. } = &submission;
                site.report(&anyhow::anyhow!("upload {id} of {name} must wait: {failure}").into());
                site.queue.postpone(&submission, POSTPONEMENT);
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
    fn conclude(&mut self, cancel: CancelToken) -> Result<()> {
        let Self { site, host, submission, .. } = *self;
        let handin = self.handin()?;
        let outcome = match site.builds.keep_during(handin.hash(), || self.admit(&handin, cancel)) {
            Err(Failure::Cancelled) if !host.builder.cancel.is_cancelled() => {
                let time = seconds(site.config.limits.time);
                let reason = format!("building and checking it takes over {time}; make it quicker");
                self.admit(&Handin::rejected(&submission.name, reason), host.builder.cancel.child())
            }
            outcome => outcome,
        }?;
        if let (Verdict::Rejected, Some(hash)) = (outcome.verdict, handin.hash()) {
            site.builds.delete_rejected(self.league, &host.builder, hash)?;
        }
        // Whoever learns of the verdict must find its version in the table.
        site.snapshots.refresh()?;
        let is_stored = site.store.lock().conclude(submission.id, &outcome)?;
        site.uploads.remove(submission.id);
        // If not, the host has removed the entry meanwhile.
        if is_stored { Ok(()) } else { self.league.remove_if_listed(&submission.name) }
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

    fn admit(&mut self, handin: &Handin, cancel: CancelToken) -> Result<Outcome> {
        let Self { site, host, submission, .. } = *self;
        let outcome = Mutex::new(None);
        let on_event = &|event: league::Event<'_>| match event {
            league::Event::Checking { .. } => site.queue.begin_check(submission),
            league::Event::Admitted(admission) => {
                *outcome.lock() = Some(outcome_of(admission));
                (site.config.on_event)(Event::Admitted(admission));
            }
            _ => {}
        };
        let builder = Builder { cancel, ..host.builder.clone() };
        let host = Host { builder, jobs: 1, on_event, game: host.game, configure: host.configure };
        admit(self.league, &host, std::slice::from_ref(handin))?;
        outcome.into_inner().ok_or_else(|| anyhow::anyhow!("its check gave no verdict").into())
    }
}

fn outcome_of(Admission { version, verdict, .. }: &Admission) -> Outcome {
    let (verdict, rejection) = match verdict {
        league::Verdict::Accepted => (Verdict::Accepted, None),
        league::Verdict::Unchanged => (Verdict::Unchanged, None),
        league::Verdict::Restored => (Verdict::Restored, None),
        league::Verdict::Rejected(rejection) => (Verdict::Rejected, Some(rejection.clone())),
    };
    Outcome { verdict, version: Some(version.number), rejection }
}
