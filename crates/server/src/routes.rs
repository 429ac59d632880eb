//! What is at each address.

use std::sync::Arc;

use arena_render::page::{BOARD_SCRIPT, BOARD_STYLE, Page, THEME, as_one_script};
use axum::Router;
use axum::extract::{Path, Request, State, WebSocketUpgrade};
use axum::http::header::{self, CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;

use crate::origin::Origins;
use crate::rooms::Rooms;
use crate::socket;

macro_rules! pages {
    ($($name:literal),*) => {
        [$(include_str!(concat!("page/", $name))),*]
    };
}

const SCRIPTS: [&str; 16] = pages![
    "connection.js",
    "dom_patch.js",
    "storage.js",
    "sound.js",
    "theme.js",
    "fleet_draft.js",
    "board.js",
    "home.js",
    "settings.js",
    "lobby.js",
    "placing.js",
    "shot_list.js",
    "banner.js",
    "battle.js",
    "result.js",
    "main.js"
];

/// A replay is one file, so it has its script and its styles inline.
const POLICY: &str = "default-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

/// A replay has no heat if that would take more steps, and so many seconds.
const HEAT_STEPS: u64 = 4_000_000_000;

pub fn router(rooms: Arc<Rooms>, origins: Origins) -> Router {
    let script = as_one_script(&[&[BOARD_SCRIPT], &SCRIPTS[..]].concat());
    let style = [THEME, BOARD_STYLE, include_str!("page/game.css")].concat();
    Router::new()
        .route("/", get(Html(include_str!("page/index.html"))))
        .route("/game.js", get(([(CONTENT_TYPE, "text/javascript; charset=utf-8")], script)))
        .route("/game.css", get(([(CONTENT_TYPE, "text/css; charset=utf-8")], style)))
        .route("/socket", get(connect))
        .route("/games/{file}", get(finished_game))
        .layer(middleware::from_fn_with_state(Arc::new(origins), guard))
        .with_state(rooms)
}

async fn guard(State(origins): State<Arc<Origins>>, request: Request, next: Next) -> Response {
    if !origins.admit(request.headers()) {
        let cure = "This server answers only its own page. Behind a proxy, start it with `--origin URL`.\n";
        return (StatusCode::FORBIDDEN, cure).into_response();
    }
    let mut response = next.run(request).await;
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ]);
    response
}

async fn connect(State(rooms): State<Arc<Rooms>>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(permit) = rooms.connections.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "The server is full.\n").into_response();
    };
    let largest = socket::MAX_MESSAGE;
    let upgrade = upgrade.max_message_size(largest).max_frame_size(largest).read_buffer_size(4096);
    upgrade.on_upgrade(|connection| async move {
        socket::serve_client(connection, &rooms).await;
        drop(permit);
    })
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
