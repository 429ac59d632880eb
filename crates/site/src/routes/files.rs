//! The pages' own files, and what entrants download.

use arena_competition::league::export::page;
use arena_competition::publish;
use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::context::Context;
use crate::config::MAP_FILE;
use crate::refusal::Refusal;

pub fn router() -> Router<Context> {
    let style = [publish::STYLE, page::STYLE, include_str!("../page/site.css")].concat();
    let (script, icon) = (include_str!("../page/site.js"), include_str!("../page/icon.svg"));
    Router::new()
        .route("/site.css", get(([(CONTENT_TYPE, "text/css; charset=utf-8")], style)))
        .route("/site.js", get(([(CONTENT_TYPE, "text/javascript; charset=utf-8")], script)))
        .route("/icon.svg", get(([(CONTENT_TYPE, "image/svg+xml")], icon)))
        .route("/kits/{file}", get(kit))
        .route(&format!("/{MAP_FILE}"), get(map))
}

async fn kit(
    State(context): State<Context>,
    Path(file): Path<String>,
) -> Result<Response, Refusal> {
    let kit = context.site.config.briefing.kits.iter().find(|kit| kit.file == file);
    let kit = kit.ok_or_else(|| Refusal::not_found("There is no such starter kit."))?;
    Ok(download(kit.file, kit.source.into()))
}

async fn map(State(context): State<Context>) -> Result<Response, Refusal> {
    let map = context.site.config.briefing.map_file.clone();
    let map = map.ok_or_else(|| Refusal::not_found("This contest's map is built in."))?;
    Ok(download(MAP_FILE, map.into()))
}

/// As text, some browsers would add `.txt` to its `name`.
fn download(name: &str, contents: Body) -> Response {
    let saved_as = format!("attachment; filename=\"{name}\"");
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, &saved_as)];
    (headers, contents).into_response()
}
