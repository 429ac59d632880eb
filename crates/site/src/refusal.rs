//! Why a request is not carried out, in words for whoever sent it.

use std::sync::Arc;

use arena_runner::Failure;
use axum::Extension;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{AppendHeaders, IntoResponse, Response};

#[derive(Clone)]
pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
    /// In seconds.
    retry_after: Option<u64>,
    /// For the host alone.
    pub cause: Option<Arc<Failure>>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), retry_after: None, cause: None }
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }

    pub fn unauthorized() -> Self {
        let message = "That needs your token: sign in, or send `Authorization: Bearer TOKEN`. If \
                       the token is lost or no longer works, ask the host for a new one.";
        Self::new(StatusCode::UNAUTHORIZED, message)
    }

    pub fn not_found(message: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn busy() -> Self {
        let message = "The site is busy. Try again in a moment.";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message).retry_after(10)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        let message = "The site could not do that. Try again, and tell the host if it lasts.";
        let refusal = Self::new(StatusCode::INTERNAL_SERVER_ERROR, message);
        Self { cause: Some(Arc::new(failure)), ..refusal }
    }
}

/// As JSON. The response carries the refusal too, so that a page can be made of it.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let retry = self.retry_after.map(|seconds| (RETRY_AFTER, seconds.to_string()));
        let is_unauthorized = self.status == StatusCode::UNAUTHORIZED;
        let scheme = is_unauthorized.then(|| (WWW_AUTHENTICATE, "Bearer".to_owned()));
        let body = format!("{}\n", serde_json::json!({"error": self.message}));
        let headers = AppendHeaders(retry.into_iter().chain(scheme));
        (self.status, [(CONTENT_TYPE, "application/json")], headers, Extension(self), body)
            .into_response()
    }
}
