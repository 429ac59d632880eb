//! What is at each address. Every link is relative, so the site works below any path.

mod api;
mod context;
mod entrant;
mod files;
mod public;
mod session;
mod upload;

use std::sync::Arc;
use std::time::Duration;

use arena_http::{Origins, guarded};
use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, post};
use tokio::time::timeout;

use crate::pages;
use crate::refusal::Refusal;
use crate::site::Site;
use context::{Context, HTML};

/// Even if some text were taken for markup, no script in it would run.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// For any request but an upload.
const MAX_TIME: Duration = Duration::from_secs(30);
const MAX_FORM_BYTES: usize = 4096;

pub fn router(site: Arc<Site>, origins: Origins, max_connections: usize) -> Router {
    // Those that send a file cannot be evicted, so most must be left for the others.
    let max_uploading = max_connections / 4;
    let context = Context { site, origins: Arc::new(origins.clone()), max_uploading };
    let routes = Router::new()
        .route("/", get(public::front))
        .route("/entries/{id}", get(public::entry))
        .route("/replays/{number}", get(public::replay))
        .route("/rules", get(public::rules))
        .route("/protocol", get(public::protocol))
        .route("/packing", get(public::packing))
        .route("/me", get(entrant::own_page))
        .route("/sign-in", get(entrant::to_own_page).post(entrant::sign_in))
        .route("/sign-out", post(entrant::sign_out))
        .route("/restore", get(entrant::to_own_page).post(entrant::restore))
        .route("/api/standings", get(api::standings))
        .route("/api/submissions/{id}", get(api::submission))
        .merge(files::router())
        .layer(DefaultBodyLimit::max(MAX_FORM_BYTES))
        .layer(middleware::from_fn(limit_time))
        .route("/upload", get(entrant::to_own_page).post(entrant::upload))
        .route("/api/submissions", post(api::submit))
        .fallback(async || Refusal::not_found("There is nothing at this address."))
        .layer(middleware::from_fn_with_state(context.clone(), explain_refusal))
        .with_state(context);
    guarded(routes, origins, POLICY)
}

async fn limit_time(request: Request, next: Next) -> Result<Response, Refusal> {
    timeout(MAX_TIME, next.run(request)).await.map_err(|_| Refusal::busy())
}

/// Tells the host of what went wrong, and outside the API makes a page of a refusal.
async fn explain_refusal(State(context): State<Context>, request: Request, next: Next) -> Response {
    let path = request.uri().path().to_owned();
    let mut response = next.run(request).await;
    let Some(refusal) = response.extensions_mut().remove::<Refusal>() else { return response };
    refusal.cause.iter().for_each(|failure| context.site.report(failure));
    if !path.starts_with("/api/") {
        let root = "../".repeat(path.matches('/').count().saturating_sub(1));
        *response.body_mut() = context.frame(&root, |frame| pages::refusal(frame, &refusal)).into();
        response.headers_mut().remove(axum::http::header::CONTENT_LENGTH);
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(HTML));
    }
    response
}
