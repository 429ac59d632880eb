//! What is at each address.

use std::sync::Arc;

use arena_http::{Connection, Origins, guarded};
use arena_render::page::Page;
use arena_room::page;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};

use crate::rooms::Rooms;
use crate::socket;

/// A replay is one file, so it has its script and its styles inline.
const POLICY: &str = "default-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

/// A replay has no heat if that would take more steps, and so many seconds.
const HEAT_STEPS: u64 = 4_000_000_000;

pub fn router(rooms: Arc<Rooms>, origins: Origins) -> Router {
    let (script, style) = (page::script(&[include_str!("page/backend.js")]), page::style());
    let routes = Router::new()
        .route("/", get(Html(page::HTML)))
        .route("/game.js", get(([(CONTENT_TYPE, "text/javascript; charset=utf-8")], script)))
        .route("/game.css", get(([(CONTENT_TYPE, "text/css; charset=utf-8")], style)))
        .route("/socket", get(connect))
        .route("/games/{file}", get(finished_game))
        .with_state(rooms);
    guarded(routes, origins, POLICY)
}

async fn connect(
    State(rooms): State<Arc<Rooms>>,
    Extension(connection): Extension<Connection>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let largest = socket::MAX_MESSAGE;
    let upgrade = upgrade.max_message_size(largest).max_frame_size(largest).read_buffer_size(4096);
    upgrade.on_upgrade(async move |socket| socket::serve_client(socket, &connection, &rooms).await)
}

/// `ID.log` or `ID.html`.
async fn finished_game(State(rooms): State<Arc<Rooms>>, Path(file): Path<String>) -> Response {
    let (id, kind) = file.rsplit_once('.').unwrap_or_default();
    let page = match (rooms.archive.get(id), kind) {
        (Some(log), "log") => {
            let saved_as = "attachment; filename=\"battleship.log\"";
            let headers =
                [(CONTENT_TYPE, "text/plain; charset=utf-8"), (CONTENT_DISPOSITION, saved_as)];
            return (headers, log.to_string()).into_response();
        }
        (Some(log), "html") => {
            let permit = rooms.replays.clone().acquire_owned().await;
            let make =
                move || (Page::of_log(&log, HEAT_STEPS).map(|(page, _)| page.html()), permit).0;
            tokio::task::spawn_blocking(make).await.ok().flatten()
        }
        _ => None,
    };
    page.map(Html)
        .ok_or((StatusCode::NOT_FOUND, "The server no longer has that game.\n"))
        .into_response()
}
