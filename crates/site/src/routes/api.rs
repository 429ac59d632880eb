//! The routes for programs. Scripts rely on their keys, so those may only be added to.

use arena_competition::json::line;
use arena_http::Connection;
use axum::Extension;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, LOCATION};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::context::Context;
use super::{session, upload};
use crate::progress::Progress;
use crate::queue::Stage;
use crate::refusal::Refusal;
use crate::store::Verdict;

const JSON: &str = "application/json";

#[derive(Serialize)]
struct Receipt {
    id: u64,
    status: &'static str,
}

#[derive(Serialize)]
struct SubmissionData {
    id: u64,
    status: &'static str,
    version: Option<u64>,
    reason: Option<String>,
    ahead: Option<u64>,
    checking: bool,
}

pub async fn standings(State(Context { site, .. }): State<Context>) -> Response {
    ([(CONTENT_TYPE, JSON)], site.snapshots.latest().json.clone()).into_response()
}

pub async fn submit(
    State(context): State<Context>,
    Extension(connection): Extension<Connection>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let entrant = session::bearer(&context.site, &headers).await;
    let id = upload::receive(&context, entrant, &connection, &headers, body).await?;
    let headers = [(CONTENT_TYPE, JSON.to_owned()), (LOCATION, format!("submissions/{id}"))];
    Ok((StatusCode::ACCEPTED, headers, line(&Receipt { id, status: "queued" })).into_response())
}

pub async fn submission(
    State(Context { site, .. }): State<Context>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let name = session::bearer(&site, &headers).await?;
    let unknown = || Refusal::not_found("You have no submission with that id.");
    let id = id.parse().map_err(|_| unknown())?;
    let data = site.blocking(move |site| {
        let current = site.queue.current(&name);
        let store = site.store.lock();
        let submission = store.submission(&name, id)?.ok_or_else(unknown)?;
        Ok(data(submission.id, &Progress::of(&submission, current, &store)?))
    });
    Ok(([(CONTENT_TYPE, JSON), (CACHE_CONTROL, "no-store")], line(&data.await?)).into_response())
}

fn data(id: u64, progress: &Progress) -> SubmissionData {
    let (version, reason, ahead, checking) = (None, None, None, false);
    let data = SubmissionData { id, status: "building", version, reason, ahead, checking };
    match progress {
        Progress::Queued { ahead } => {
            SubmissionData { status: "queued", ahead: Some(*ahead), ..data }
        }
        Progress::Taken(stage) => SubmissionData { checking: *stage == Stage::Checking, ..data },
        Progress::Done(outcome) => SubmissionData {
            status: if outcome.verdict == Verdict::Rejected { "rejected" } else { "playing" },
            version: outcome.version,
            reason: outcome.rejection.as_ref().map(ToString::to_string),
            ..data
        },
    }
}
