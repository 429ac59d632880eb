//! The pages that anybody may see.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};

use super::context::Context;
use super::session;
use crate::pages::{self, document};
use crate::refusal::Refusal;

/// A replay is one file, with its script and its styles inline. It can send nothing anywhere.
const REPLAY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; \
    script-src 'unsafe-inline'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'";

pub async fn front(State(context): State<Context>, headers: HeaderMap) -> Response {
    let live_part = &context.site.snapshots.latest().front;
    if_changed(&headers, context.frame("", |frame| pages::front::page(frame, live_part)))
}

pub async fn entry(
    State(context): State<Context>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let page = id.parse().ok().and_then(|id| context.frame("../", |it| pages::entry::page(it, id)));
    Ok(if_changed(&headers, page.ok_or_else(|| Refusal::not_found("There is no such entry."))?))
}

/// Whoever it was kept for sees their own notes in it.
pub async fn replay(
    State(Context { site, .. }): State<Context>,
    Path(number): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let gone = || Refusal::not_found("That game is not kept.");
    let visitor = session::visitor(&site, &headers).await?;
    let (replay, is_own) = {
        let (standings, number) = (&site.snapshots.latest().standings, number.parse());
        let replay = standings.replays().find(|it| Ok(it.number) == number).ok_or_else(gone)?;
        let owner = standings.row(replay.id).map(|row| &row.version.name);
        (replay.clone(), owner.is_some() && owner == visitor.as_ref())
    };
    let reader = is_own.then_some(replay.seat);
    let page = site.replays.page(replay, reader).await?.ok_or_else(gone)?;
    let headers = [(CONTENT_SECURITY_POLICY, REPLAY_POLICY), (CACHE_CONTROL, "no-store")];
    Ok((headers, Html(page)).into_response())
}

pub async fn rules(State(context): State<Context>) -> Html<String> {
    Html(context.frame("", |frame| pages::rules::page(frame, &context.site.config)))
}

pub async fn protocol(State(context): State<Context>) -> Html<String> {
    let protocol = context.site.config.briefing.protocol;
    Html(context.frame("", |frame| document::page(frame, "protocol", protocol)))
}

pub async fn packing(State(context): State<Context>) -> Html<String> {
    let packing = context.site.config.briefing.packing;
    Html(context.frame("", |frame| document::page(frame, "packing", packing)))
}

/// A page that asks for itself every few seconds is sent only when it has changed.
fn if_changed(headers: &HeaderMap, page: String) -> Response {
    let mut hasher = DefaultHasher::new();
    page.hash(&mut hasher);
    // It is weak, so that a proxy that compresses leaves it as it is.
    let tag = format!("W/\"{:x}\"", hasher.finish());
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == *tag) {
        return (StatusCode::NOT_MODIFIED, [(ETAG, tag)]).into_response();
    }
    ([(ETAG, tag)], Html(page)).into_response()
}
