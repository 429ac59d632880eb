//! Whether an entrant may submit now, and the submitting itself.

use arena_competition::league::{Status, has_room};
use arena_files::free_bytes;
use arena_runner::Result;
use arena_text::counted;
use axum::http::StatusCode;

use crate::config::{MAX_OWN_TOTAL, MAX_OWN_WAITING};
use crate::refusal::Refusal;
use crate::site::Site;
use crate::store::{Content, Usage};

/// Of all entrants together, without a verdict.
const MAX_WAITING: u64 = 500;

/// What is left for the games, the builds and the queue.
const MIN_FREE_BYTES: u64 = 256 << 20;

/// Asked before an upload is read, so that the refusal is quick.
pub fn check(site: &Site, name: &str) -> std::result::Result<(), Refusal> {
    let usage = site.store.lock().usage(name)?;
    refusal(site, &usage).or_else(|| lack_of_room(site, &usage)).map_or(Ok(()), Err)
}

/// Returns the submission's id, once it would outlast a crash. `place` is given that id.
pub fn submit(
    site: &Site,
    name: &str,
    content: &Content,
    place: impl FnOnce(u64) -> Result<()>,
) -> std::result::Result<u64, Refusal> {
    let mut store = site.store.lock();
    refusal(site, &store.usage(name)?).map_or(Ok(()), Err)?;
    let id = store.submit(name, content, place)?.ok_or_else(Refusal::unauthorized)?;
    site.queue.announce_arrival();
    Ok(id)
}

fn refusal(site: &Site, usage: &Usage) -> Option<Refusal> {
    let too_often = |message| Refusal::new(StatusCode::TOO_MANY_REQUESTS, message);
    let per_hour = site.config.limits.per_hour;
    Some(if let Some(deadline) = usage.deadline.filter(|deadline| deadline.has_passed()) {
        let message = format!("The deadline was {deadline}. Nothing more is taken.");
        Refusal::new(StatusCode::FORBIDDEN, message)
    } else if usage.own_total >= MAX_OWN_TOTAL {
        too_often(format!("You have made all {MAX_OWN_TOTAL} uploads that an entrant may."))
    } else if let Some(&wait) = usage.own_recent.get(per_hour as usize - 1) {
        let (uploads, minutes) =
            (counted(per_hour, "upload"), counted(wait.div_ceil(60), "minute"));
        too_often(format!("You may make {uploads} an hour. Try again in {minutes}."))
            .retry_after(wait)
    } else if usage.own_waiting >= MAX_OWN_WAITING {
        let message =
            format!("You have {MAX_OWN_WAITING} uploads in the queue. Wait for a verdict.");
        too_often(message).retry_after(10)
    } else if usage.waiting >= MAX_WAITING {
        let message = "The queue is full. Try again in a few minutes.";
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message).retry_after(60)
    } else {
        return None;
    })
}

/// Going back to a version needs none.
fn lack_of_room(site: &Site, usage: &Usage) -> Option<Refusal> {
    let (snapshot, to_come) = (site.snapshots.latest(), usage.waiting as usize + 1);
    let versions = || snapshot.standings.all();
    let rated = versions().filter(|row| row.version.status != Status::Rejected).count();
    let megabytes = site.config.limits.total_megabytes();
    let message = if usage.own_bytes >= megabytes << 20 {
        &format!("Your versions have taken all {megabytes} MB that an entrant gets. Tell the host.")
    } else if !has_room(versions().count() + to_come, rated + to_come) {
        "The league holds all the versions that it can. Tell the host."
    } else if free_bytes(&site.folder).is_some_and(|free| free < MIN_FREE_BYTES) {
        "The site's disk is nearly full. Tell the host."
    } else {
        return None;
    };
    Some(Refusal::new(StatusCode::INSUFFICIENT_STORAGE, message))
}
