//! One browser's connection: lets it into a room, and carries out its messages.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use arena_http::{Connection, REQUEST_TIME};
use arena_room::{ClientMessage, ConnectionId, Hello, Room};
use arena_text::printable;
use axum::extract::ws::{Message, WebSocket};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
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

pub async fn serve_client(mut socket: WebSocket, http: &Connection, rooms: &Arc<Rooms>) {
    let first = tokio::select! {
        first = timeout(REQUEST_TIME, socket.recv()) => first,
        () = http.evicted() => return,
    };
    let Ok(Some(Ok(Message::Text(hello)))) = first else { return };
    let _protection = http.protect();
    let (outbox, queued) = mpsc::channel(OUTBOX);
    let (client, connection) =
        match parse(&hello).and_then(|hello| Client::enter(hello, rooms, outbox)) {
            Ok(entered) => entered,
            Err(error) => {
                send(&mut socket, json!({"type": "goodbye", "text": error.to_string()})).await;
                return;
            }
        };
    client.exchange_messages(&mut socket, queued).await;
    let _ = client
        .change(|room| room.member(&client.token).map(|member| member.disconnect(connection)));
}

fn parse<T: DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    serde_json::from_str(text).map_err(|error| {
        anyhow!("That message makes no sense: {}", printable(&error.to_string(), 200))
    })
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
            Hello::Join { code, name } => {
                let code = code.trim().to_uppercase();
                let shared = rooms.find(&code)?;
                let token = shared.lock().admit(&name)?;
                (code, shared, token)
            }
            Hello::Resume { code, token } => (code.clone(), rooms.find(&code)?, token.into()),
        };
        let opponents = rooms.server.opponents.iter();
        let bots = opponents.map(|each| json!({"name": each.bot.name, "level": each.level}));
        let (bots, maps) =
            (Vec::from_iter(bots), Vec::from_iter(rooms.config.maps.iter().map(|(name, _)| name)));
        let welcome =
            json!({"type": "welcome", "code": code, "token": *token, "bots": bots, "maps": maps});
        let client = Self { rooms: rooms.clone(), shared, token };
        let connection = client.change(|room| {
            let member = room.member(&client.token)?;
            outbox.try_send(welcome.to_string())?;
            Ok(member.connect(Box::new(move |message| outbox.try_send(message).is_ok())))
        })?;
        Ok((client, connection))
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
            match async { self.apply(parse(&text)?).await }.await {
                Ok(None) => {}
                Ok(Some(reply)) => send(socket, reply).await?,
                Err(error) => {
                    send(socket, json!({"type": "refusal", "text": error.to_string()})).await?
                }
            }
        }
    }

    /// Returns the reply, if the message has one beyond what it changes in the room.
    async fn apply(&self, message: ClientMessage) -> anyhow::Result<Option<Value>> {
        let token = &self.token;
        match message {
            ClientMessage::Ping => return Ok(Some(json!({"type": "pong"}))),
            ClientMessage::Suggest => {
                let search = self.shared.lock().suggestion();
                return self.search(search).await.map(Some);
            }
            ClientMessage::Hint { target } => {
                let search = self.shared.lock().hint(target)?;
                return self.search(search).await.map(Some);
            }
            ClientMessage::Host { command } => self.change(|room| room.apply(token, command)),
            ClientMessage::MapSettings { settings } => {
                self.shared.lock().check_host(token)?;
                let config = self.rooms.config.clone();
                let (generator, settings) =
                    self.search(move || (settings.generator(&config), settings)).await?;
                self.change(|room| {
                    ensure!(!room.is_playing(), "A game is on.");
                    (room.generator, room.settings, room.game) = (generator?, settings, None);
                    Ok(())
                })
            }
            ClientMessage::Place { seat, ships } => self.change(|room| {
                room.game_in_play()?.place(token, seat, &ships)?;
                room.member(token).map(|member| member.looks_at = None)
            }),
            ClientMessage::Fire { seat, target, cells } => {
                // Nobody is told until the shots have landed.
                let mut room = self.shared.lock();
                room.member(token)?;
                room.game_in_play()?.fire(token, seat, target, &cells)?;
                self.shared.changed.notify_all();
                Ok(())
            }
            ClientMessage::Look { seat } => self.change(|room| {
                let seat = room.game_in_play()?.own_seat(token, seat)?;
                room.member(token).map(|member| member.looks_at = Some(seat))
            }),
            ClientMessage::Leave => self.change(|room| {
                room.remove_member(token);
                Ok(())
            }),
        }
        .map(|()| None)
    }

    /// Changes the room if the client is still in it, and tells everybody.
    fn change<T>(&self, change: impl FnOnce(&mut Room) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let mut room = self.shared.lock();
        room.member(&self.token)?;
        let changed = change(&mut room)?;
        room.broadcast();
        self.shared.changed.notify_all();
        Ok(changed)
    }

    async fn search<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> anyhow::Result<T> {
        let _permit = self.rooms.searches.acquire().await?;
        Ok(tokio::task::spawn_blocking(work).await?)
    }
}
