//! One browser's connection: lets it into a room, and carries out its messages.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use arena_http::{Connection, REQUEST_TIME};
use arena_room::{
    ClientMessage, ConnectionId, Hello, Response, Room, goodbye, parse_message, refusal,
};
use axum::extract::ws::{Message, WebSocket};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

use crate::game_loop;
use crate::rooms::{Rooms, SharedRoom};

pub const MAX_MESSAGE: usize = 16 * 1024;

/// Messages are read no faster than one in this time, after a burst of [`BURST`].
const SPACING: Duration = Duration::from_millis(50);
const BURST: u32 = 100;

/// A page pings more often than this, so a longer silence means that it is gone.
const SILENCE: Duration = Duration::from_secs(90);

/// How many messages may wait for a slow browser.
const OUTBOX: usize = 256;

const NO_SUCH_ROOM: &str = "There is no such room. Check the code, or make a new room.";
const ROOM_IS_GONE: &str =
    "That game is gone: the server was restarted, or the game was left alone for too long.";

pub async fn serve_client(mut socket: WebSocket, http: &Connection, rooms: &Arc<Rooms>) {
    let first = tokio::select! {
        first = timeout(REQUEST_TIME, socket.recv()) => first,
        () = http.evicted() => return,
    };
    let Ok(Some(Ok(Message::Text(hello)))) = first else { return };
    let _protection = http.protect();
    let (outbox, queued) = mpsc::channel(OUTBOX);
    let (client, connection) =
        match parse_message(&hello).and_then(|hello| Client::enter(hello, rooms, outbox)) {
            Ok(entered) => entered,
            Err(error) => {
                send(&mut socket, goodbye(&error.to_string())).await;
                return;
            }
        };
    client.exchange_messages(&mut socket, queued).await;
    client.shared.lock().disconnect(&client.token, connection);
}

/// `None` if the browser is gone, or has stopped reading.
async fn send(socket: &mut WebSocket, message: impl ToString) -> Option<()> {
    timeout(SILENCE, socket.send(Message::text(message.to_string()))).await.ok()?.ok()
}

struct Client {
    rooms: Arc<Rooms>,
    shared: Arc<SharedRoom>,
    token: Arc<str>,
}

impl Client {
    fn enter(
        hello: Hello,
        rooms: &Arc<Rooms>,
        outbox: mpsc::Sender<String>,
    ) -> anyhow::Result<(Self, ConnectionId)> {
        let (code, shared, token) = match hello {
            Hello::Create { mode, name, room } => {
                let (room, token) = Room::new(rooms.config.clone(), mode, &room, &name)?;
                let (code, shared) = rooms.open(room)?;
                let (rooms, room) = (rooms.clone(), shared.clone());
                let spawned = thread::Builder::new().spawn(move || game_loop::run(&rooms, &room));
                shared.lock().is_closed = spawned.is_err();
                spawned.context("The server is too busy. Try again later.")?;
                (code, shared, token)
            }
            Hello::Join { code, name, key } => {
                let code = code.trim().to_uppercase();
                let shared = rooms.find(&code).context(NO_SUCH_ROOM)?;
                let token = shared.lock().admit(&name, key)?;
                (code, shared, token)
            }
            Hello::Resume { code, token } => {
                let shared = rooms.find(&code).context(ROOM_IS_GONE)?;
                (code, shared, token.into())
            }
        };
        let outbox = Box::new(move |message| outbox.try_send(message).is_ok());
        let connection = shared.lock().connect(&code, &token, outbox)?;
        Ok((Self { rooms: rooms.clone(), shared, token }, connection))
    }

    /// Returns when either side hangs up.
    async fn exchange_messages(
        &self,
        socket: &mut WebSocket,
        mut queued: mpsc::Receiver<String>,
    ) -> Option<()> {
        let (mut last_heard, mut spent_until) = (Instant::now(), Instant::now());
        loop {
            let may_speak =
                spent_until.checked_sub(BURST * SPACING).filter(|&time| time > Instant::now());
            let hear = async {
                if let Some(time) = may_speak {
                    sleep_until(time).await;
                }
                socket.recv().await
            };
            let heard = tokio::select! {
                biased;
                message = queued.recv() => {
                    send(socket, message?).await?;
                    continue;
                }
                heard = hear => heard?.ok()?,
                () = sleep_until(last_heard + SILENCE) => return None,
            };
            last_heard = Instant::now();
            spent_until = spent_until.max(last_heard) + SPACING;
            let Message::Text(text) = heard else { continue };
            match async { self.apply(parse_message(&text)?).await }.await {
                Ok(None) => {}
                Ok(Some(reply)) => send(socket, reply).await?,
                Err(error) => send(socket, refusal(&error)).await?,
            }
        }
    }

    /// Returns the reply, if the message has one beyond what it changes in the room.
    async fn apply(&self, message: ClientMessage) -> anyhow::Result<Option<Value>> {
        let mut response = self.shared.lock().receive(&self.token, message)?;
        loop {
            response = match response {
                Response::Nothing => {
                    self.shared.changed.notify_all();
                    return Ok(None);
                }
                Response::Reply(reply) => return Ok(Some(reply)),
                Response::Search(search) => {
                    let _permit = self.rooms.searches.acquire().await?;
                    let conclude = tokio::task::spawn_blocking(search).await?;
                    conclude(&mut self.shared.lock())?
                }
            };
        }
    }
}
