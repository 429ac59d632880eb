//! An entrant's own page, and its forms.

use arena_competition::league::Status;
use arena_http::Connection;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, SET_COOKIE};
use axum::http::{HeaderMap, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use serde::Deserialize;

use super::context::Context;
use super::{session, upload};
use crate::intake;
use crate::pages::own::{self, OwnPage};
use crate::pages::sign_in;
use crate::progress::Progress;
use crate::refusal::Refusal;
use crate::store::Content;
use crate::token::Token;

const WRONG_TOKEN: &str = "unknown";

#[derive(Deserialize)]
pub struct SignIn {
    token: String,
}

#[derive(Deserialize)]
pub struct Restore {
    version: u64,
}

pub async fn own_page(
    State(context): State<Context>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let Some(name) = session::visitor(&context.site, &headers).await? else {
        let was_wrong = uri.query() == Some(WRONG_TOKEN);
        return Ok(private(context.frame("", |frame| sign_in::page(frame, was_wrong))));
    };
    let (site, address) = (context.site.clone(), context.origins.front_page(&headers));
    let page = site.blocking(move |site| {
        let (current, mut submissions) = (site.queue.current(&name), Vec::new());
        let store = site.store.lock();
        for submission in store.latest(&name, own::SUBMISSIONS_SHOWN)? {
            submissions.push((Progress::of(&submission, current, &store)?, submission));
        }
        drop(store);
        let (name, address, limits) = (&name, &address, site.config.limits);
        let left_out = site.left_out.lock().clone();
        Ok(context.frame("", |frame| {
            OwnPage { frame, name, submissions, address, limits, left_out }.html()
        }))
    });
    page.await.map(private)
}

pub async fn to_own_page() -> Redirect {
    Redirect::to("me")
}

pub async fn sign_in(
    State(context): State<Context>,
    headers: HeaderMap,
    Form(SignIn { token }): Form<SignIn>,
) -> Result<Response, Refusal> {
    session::require_origin(&headers)?;
    let (site, token) = (&context.site, Token::presented(&token));
    Ok(match site.blocking(move |site| Ok(site.store.lock().sign_in(&token)?)).await? {
        Some(session) => {
            let cookie = session::cookie(site, &headers, Some(&session));
            ([(SET_COOKIE, cookie)], to_own_page().await).into_response()
        }
        // A page in answer to the form could not be gone back to.
        None => Redirect::to(&format!("me?{WRONG_TOKEN}")).into_response(),
    })
}

pub async fn sign_out(
    State(Context { site, .. }): State<Context>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    session::require_origin(&headers)?;
    if let Some(session) = session::of_cookie(&site, &headers) {
        site.blocking(move |site| Ok(site.store.lock().sign_out(&session)?)).await?;
    }
    Ok(([(SET_COOKIE, session::cookie(&site, &headers, None))], to_own_page().await)
        .into_response())
}

pub async fn upload(
    State(context): State<Context>,
    Extension(connection): Extension<Connection>,
    headers: HeaderMap,
    body: Body,
) -> Result<Redirect, Refusal> {
    let entrant = session::sender(&context.site, &headers).await;
    upload::receive(&context, entrant, &connection, &headers, body).await?;
    Ok(to_own_page().await)
}

pub async fn restore(
    State(Context { site, .. }): State<Context>,
    headers: HeaderMap,
    Form(Restore { version }): Form<Restore>,
) -> Result<Redirect, Refusal> {
    let name = session::sender(&site, &headers).await?;
    let snapshot = site.snapshots.latest();
    let own = snapshot.standings.versions_of(&name).map(|row| &row.version);
    if !own.filter(|it| it.status != Status::Rejected).any(|it| it.number == version) {
        return Err(Refusal::not_found("You have no version of that number that has played."));
    }
    let content = Content::Version(version);
    site.blocking(move |site| intake::submit(site, &name, &content, |_| Ok(()))).await?;
    Ok(to_own_page().await)
}

/// Neither a proxy nor the browser's history may keep it.
fn private(page: String) -> Response {
    ([(CACHE_CONTROL, "no-store")], Html(page)).into_response()
}
