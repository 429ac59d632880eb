//! One browser's connection: lets it into a room, and carries out its orders.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use arena_games::battleship::{Effort, Evidence, Heat};
use arena_games::rng::{Purpose, Rng};
use arena_games::text::printable;
use arena_render::battleship::{cell_numbers, heat_data};
use axum::extract::ws::{Message, WebSocket};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

use super::game::RoomGame;
use super::game_loop;
use super::message::{ClientMessage, Hello};
use super::room::Room;
use super::rooms::{Rooms, SharedRoom};
use crate::registry::battleship::built_in_names;

pub const LARGEST_MESSAGE: usize = 16 * 1024;

/// Messages are read no faster than one in this time, after a burst of [`BURST`].
const SPACING: Duration = Duration::from_millis(50);
const BURST: u32 = 100;

/// A page pings more often than this, so a longer silence means that it is gone.
const SILENCE: Duration = Duration::from_secs(90);

/// How many messages may wait for a slow browser.
const OUTBOX: usize = 256;

pub async fn attend(mut socket: WebSocket, rooms: &Arc<Rooms>) {
    let Ok(Some(Ok(Message::Text(hello)))) = timeout(SILENCE, socket.recv()).await else { return };
    let (outbox, mail) = mpsc::channel(OUTBOX);
    let mine = outbox.downgrade();
    let client = match parse(&hello).and_then(|hello| Client::enter(hello, rooms, outbox)) {
        Ok(client) => client,
        Err(error) => {
            send(&mut socket, json!({"type": "goodbye", "text": error.to_string()})).await;
            return;
        }
    };
    client.converse(&mut socket, mail).await;
    let _ = client.change(|room| {
        let member = room.member(&client.token)?;
        mine.upgrade().inspect(|mine| member.disconnect(mine));
        Ok(())
    });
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
    ) -> anyhow::Result<Self> {
        let (code, shared, token) = match hello {
            Hello::Create { mode, name, room } => {
                let (room, token) = Room::new(mode, &room, &name)?;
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
        let bots = rooms
            .server
            .opponents
            .iter()
            .map(|opponent| json!({"name": opponent.bot.name, "level": opponent.level}));
        let welcome = json!({"type": "welcome", "code": code, "token": *token, "bots": Vec::from_iter(bots), "maps": built_in_names()});
        let client = Self { rooms: rooms.clone(), shared, token };
        client.change(|room| {
            let member = room.member(&client.token)?;
            outbox.try_send(welcome.to_string())?;
            member.connect(outbox);
            Ok(())
        })?;
        Ok(client)
    }

    /// Returns when either side hangs up.
    async fn converse(
        &self,
        socket: &mut WebSocket,
        mut mail: mpsc::Receiver<String>,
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
                letter = mail.recv() => {
                    send(socket, letter?).await?;
                    continue;
                }
                heard = hear => heard?.ok()?,
                () = sleep_until(last_heard + SILENCE) => return None,
            };
            last_heard = Instant::now();
            spent_until = spent_until.max(last_heard) + SPACING;
            let Message::Text(text) = heard else { continue };
            match async { self.obey(parse(&text)?).await }.await {
                Ok(None) => {}
                Ok(Some(reply)) => send(socket, reply).await?,
                Err(error) => {
                    send(socket, json!({"type": "refusal", "text": error.to_string()})).await?
                }
            }
        }
    }

    /// Returns the reply, if the order has one beyond what it changes in the room.
    async fn obey(&self, order: ClientMessage) -> anyhow::Result<Option<Value>> {
        let token = &self.token;
        match order {
            ClientMessage::Ping => return Ok(Some(json!({"type": "pong"}))),
            ClientMessage::Suggest => return self.suggest().await.map(Some),
            ClientMessage::Hint { target } => return self.hint(target).await.map(Some),
            ClientMessage::Host { order } => {
                self.change(|room| room.obey(token, order, &self.rooms.server))
            }
            ClientMessage::MapSettings { design } => {
                self.shared.lock().check_host(token)?;
                let (generator, design) = self.search(move || (design.generator(), design)).await?;
                self.change(|room| {
                    ensure!(!room.is_playing(), "A game is on.");
                    (room.generator, room.design, room.round) = (generator?, design, None);
                    Ok(())
                })
            }
            ClientMessage::Place { seat, ships } => self.change(|room| {
                round(room)?.place(token, seat, &ships)?;
                room.member(token).map(|member| member.looks_at = None)
            }),
            ClientMessage::Fire { seat, target, cells } => {
                // Nobody is told until the shots have landed.
                let mut room = self.shared.lock();
                room.member(token)?;
                round(&mut room)?.fire(token, seat, target, &cells)?;
                self.shared.changed.notify_all();
                Ok(())
            }
            ClientMessage::Look { seat } => self.change(|room| {
                let seat = round(room)?.own_seat(token, seat)?;
                room.member(token).map(|member| member.looks_at = Some(seat))
            }),
            ClientMessage::Leave => self.change(|room| {
                room.see_out(token);
                Ok(())
            }),
        }
        .map(|()| None)
    }

    /// Changes the room if the visitor is still in it, and tells everybody.
    fn change<T>(&self, change: impl FnOnce(&mut Room) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let mut room = self.shared.lock();
        room.member(&self.token)?;
        let changed = change(&mut room)?;
        room.broadcast(&self.rooms.server);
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

    async fn suggest(&self) -> anyhow::Result<Value> {
        let generator = self.shared.lock().generator.clone();
        self.search(move || {
            let layout = generator.generate(&mut Rng::new(rand::random(), Purpose::Search));
            let ships = layout.hulls().iter().map(|&hull| cell_numbers(generator.map().size, hull));
            json!({"type": "suggestion", "ships": Vec::from_iter(ships)})
        })
        .await
    }

    /// The true heat of a board, from what everybody has been told of it and nothing else.
    async fn hint(&self, target: usize) -> anyhow::Result<Value> {
        let (generator, observation) = {
            let room = self.shared.lock();
            ensure!(room.habits.allows_hints, "Hints are off in this room.");
            let round = room.round.as_ref().context("No game is on.")?;
            let board =
                round.state().board(round.seat(target)?).context("That board has no fleet yet.")?;
            (round.generator.clone(), board.told().clone())
        };
        self.search(move || {
            let map = generator.map();
            let heat = Heat::new(&Evidence::new(map, generator.placements(), &observation), Effort::affordable_on(map), None);
            let heat = heat.map(|heat| heat_data(map.size, &heat.cells, observation.open()));
            json!({"type": "hint", "target": target, "marks": String::from_iter(observation.grid().rows()), "heat": heat})
        })
        .await
    }
}

fn round(room: &mut Room) -> anyhow::Result<&mut RoomGame> {
    room.round.as_mut().filter(|round| !round.is_over()).context("No game is on.")
}
