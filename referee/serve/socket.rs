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
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Instant, sleep_until, timeout};

use super::croupier;
use super::hall::{Hall, Shared};
use super::order::{Knock, Order};
use super::room::Room;
use super::round::Round;
use crate::catalogue::battleship::built_in_names;

pub const LARGEST_MESSAGE: usize = 16 * 1024;

/// Messages are read no faster than one in this time, after a burst of [`BURST`].
const SPACING: Duration = Duration::from_millis(50);
const BURST: u32 = 100;

/// A page pings more often than this, so a longer silence means that it is gone.
const SILENCE: Duration = Duration::from_secs(90);

/// How many messages may wait for a slow browser.
const OUTBOX: usize = 256;

/// Searches are made one at a time, so that they cannot hold up the games.
static SEARCHES: Semaphore = Semaphore::const_new(1);

pub async fn attend(mut socket: WebSocket, hall: &Arc<Hall>) {
    let Ok(Some(Ok(Message::Text(knock)))) = timeout(SILENCE, socket.recv()).await else { return };
    let (outbox, mail) = mpsc::channel(OUTBOX);
    let mine = outbox.downgrade();
    let visitor = match parse(&knock).and_then(|knock| Visitor::enter(knock, hall, outbox)) {
        Ok(visitor) => visitor,
        Err(error) => {
            send(&mut socket, json!({"type": "goodbye", "text": error.to_string()})).await;
            return;
        }
    };
    visitor.converse(&mut socket, mail).await;
    let _ = visitor.change(|room| {
        let member = room.member(&visitor.token)?;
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

struct Visitor {
    hall: Arc<Hall>,
    shared: Arc<Shared>,
    token: Arc<str>,
}

impl Visitor {
    fn enter(knock: Knock, hall: &Arc<Hall>, outbox: mpsc::Sender<String>) -> anyhow::Result<Self> {
        let (code, shared, token) = match knock {
            Knock::Create { mode, name, room } => {
                let (room, token) = Room::new(mode, &room, &name)?;
                let (code, shared) = hall.open(room)?;
                let (hall, room) = (hall.clone(), shared.clone());
                let spawned = thread::Builder::new().spawn(move || croupier::work(&hall, &room));
                shared.lock().is_closed = spawned.is_err();
                spawned.context("The server is too busy. Try again later.")?;
                (code, shared, token)
            }
            Knock::Join { code, name } => {
                let code = code.trim().to_uppercase();
                let shared = hall.find(&code)?;
                let token = shared.lock().admit(&name)?;
                (code, shared, token)
            }
            Knock::Resume { code, token } => (code.clone(), hall.find(&code)?, token.into()),
        };
        let bots = hall
            .house
            .opponents
            .iter()
            .map(|opponent| json!({"name": opponent.bot.name, "level": opponent.level}));
        let welcome = json!({"type": "welcome", "code": code, "token": *token, "bots": Vec::from_iter(bots), "maps": built_in_names()});
        let visitor = Self { hall: hall.clone(), shared, token };
        visitor.change(|room| {
            let member = room.member(&visitor.token)?;
            outbox.try_send(welcome.to_string())?;
            member.connect(outbox);
            Ok(())
        })?;
        Ok(visitor)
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
    async fn obey(&self, order: Order) -> anyhow::Result<Option<Value>> {
        let token = &self.token;
        match order {
            Order::Ping => return Ok(Some(json!({"type": "pong"}))),
            Order::Suggest => return self.suggest().await.map(Some),
            Order::Hint { target } => return self.hint(target).await.map(Some),
            Order::Host { order } => self.change(|room| room.obey(token, order, &self.hall.house)),
            Order::Design { design } => {
                self.shared.lock().check_host(token)?;
                let (generator, design) = search(move || (design.generator(), design)).await?;
                self.change(|room| {
                    ensure!(!room.is_playing(), "A game is on.");
                    (room.generator, room.design, room.round) = (generator?, design, None);
                    Ok(())
                })
            }
            Order::Place { seat, ships } => self.change(|room| {
                round(room)?.place(token, seat, &ships)?;
                room.member(token).map(|member| member.looks_at = None)
            }),
            Order::Fire { seat, target, cells } => {
                // Nobody is told until the shots have landed.
                let mut room = self.shared.lock();
                room.member(token)?;
                round(&mut room)?.fire(token, seat, target, &cells)?;
                self.shared.changed.notify_all();
                Ok(())
            }
            Order::Look { seat } => self.change(|room| {
                let seat = round(room)?.own_seat(token, seat)?;
                room.member(token).map(|member| member.looks_at = Some(seat))
            }),
            Order::Leave => self.change(|room| {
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
        room.broadcast(&self.hall.house);
        self.shared.changed.notify_all();
        Ok(changed)
    }

    async fn suggest(&self) -> anyhow::Result<Value> {
        let generator = self.shared.lock().generator.clone();
        search(move || {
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
        search(move || {
            let map = generator.map();
            let heat = Heat::new(&Evidence::new(map, generator.placements(), &observation), Effort::affordable_on(map), None);
            let heat = heat.map(|heat| heat_data(map.size, &heat.cells, observation.open()));
            json!({"type": "hint", "target": target, "marks": String::from_iter(observation.grid().rows()), "heat": heat})
        })
        .await
    }
}

fn round(room: &mut Room) -> anyhow::Result<&mut Round> {
    room.round.as_mut().filter(|round| !round.is_over()).context("No game is on.")
}

async fn search<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> anyhow::Result<T> {
    let _turn = SEARCHES.acquire().await?;
    Ok(tokio::task::spawn_blocking(work).await?)
}
