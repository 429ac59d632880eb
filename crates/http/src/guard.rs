//! What every request goes through before it reaches its route.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;

use crate::origin::Origins;

const OTHER_ORIGIN: &str =
    "This server answers only its own page. Behind a proxy, start it with `--origin URL`.\n";

struct Guard {
    origins: Origins,
    policy: &'static str,
    routes: TowerToHyperService<Router>,
}

/// Refuses other origins, and gives each response a content security `policy` unless it has one.
pub fn guarded(routes: Router, origins: Origins, policy: &'static str) -> Router {
    let guard =
        Arc::new(Guard { origins, policy, routes: TowerToHyperService::new(routes.clone()) });
    let fallback = axum::routing::any(below_proxy_path).with_state(guard.clone());
    routes.fallback_service(fallback).layer(middleware::from_fn_with_state(guard, check))
}

async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    if !guard.origins.admit(request.headers()) {
        return (StatusCode::FORBIDDEN, OTHER_ORIGIN).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, guard.policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// For a proxy that leaves its own path at the start of ours.
async fn below_proxy_path(State(guard): State<Arc<Guard>>, mut request: Request) -> Response {
    let whole = request.uri().to_string();
    for path in guard.origins.proxies.iter().map(|proxy| &proxy.path) {
        match whole.strip_prefix(path) {
            // The pages' links are relative, and need the slash.
            Some("") => return Redirect::to(&format!("{path}/")).into_response(),
            Some(rest) if rest.starts_with('/') && !path.is_empty() => {
                *request.uri_mut() = Uri::try_from(rest).unwrap_or_default();
                break;
            }
            _ => {}
        }
    }
    guard.routes.call(request).await.into_response()
}
