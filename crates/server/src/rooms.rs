//! All the rooms, by their codes.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use anyhow::ensure;
use arena_room::{OpponentInfo, Room, RoomConfig};
use parking_lot::{Condvar, Mutex, MutexGuard};
use rand::seq::IndexedRandom;
use tokio::sync::Semaphore;

use crate::archive::Archive;
use crate::config::{Opponent, ServerConfig};

/// With no letters or digits that look alike, and no vowels to make words of.
const CODE_ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";
const CODE_LENGTH: usize = 5;

pub struct Rooms {
    pub server: ServerConfig,
    pub config: Arc<RoomConfig>,
    pub archive: Archive,
    /// One search at a time, and one replay page, so that they cannot hold up the games.
    pub searches: Semaphore,
    pub replays: Arc<Semaphore>,
    /// In all rooms, so that their transcripts stay apart.
    pub games_started: AtomicU64,
    rooms: Mutex<HashMap<String, Arc<SharedRoom>>>,
}

/// A room, as its sockets and its thread share it.
pub struct SharedRoom {
    room: Mutex<Room>,
    /// Wakes its thread.
    pub changed: Condvar,
}

impl SharedRoom {
    pub fn lock(&self) -> MutexGuard<'_, Room> {
        self.room.lock()
    }
}

impl Rooms {
    pub fn new(server: ServerConfig) -> Self {
        let info = |Opponent { bot, level }: &Opponent| OpponentInfo {
            name: bot.name.clone(),
            level: *level,
        };
        let opponents = server.opponents.iter().map(info).collect();
        Self {
            config: Arc::new(RoomConfig { opponents, idle: server.idle }),
            server,
            archive: Archive::default(),
            searches: Semaphore::new(1),
            replays: Arc::new(Semaphore::new(1)),
            games_started: AtomicU64::new(0),
            rooms: Mutex::default(),
        }
    }

    /// Adds a room, and returns its code.
    pub fn open(&self, room: Room) -> anyhow::Result<(String, Arc<SharedRoom>)> {
        let mut rooms = self.rooms.lock();
        let has_space = rooms.len() < self.server.max_rooms;
        ensure!(has_space, "All the server's rooms are taken. Try again later.");
        let code = std::iter::repeat_with(new_code)
            .find(|code| !rooms.contains_key(code))
            .unwrap_or_default();
        let shared = Arc::new(SharedRoom { room: Mutex::new(room), changed: Condvar::new() });
        rooms.insert(code.clone(), shared.clone());
        Ok((code, shared))
    }

    pub fn find(&self, code: &str) -> Option<Arc<SharedRoom>> {
        self.rooms.lock().get(code).cloned()
    }

    /// Closes idle rooms, and replaces hosts who have gone.
    pub fn close_idle(&self) {
        self.rooms.lock().retain(|_, shared| {
            let mut room = shared.lock();
            if room.replace_absent_host() {
                room.broadcast();
            }
            if room.is_idle() {
                room.close("The room was closed, as nothing had happened in it for a long time.");
                shared.changed.notify_all();
            }
            !room.is_closed
        });
    }
}

fn new_code() -> String {
    let letter = |_| CODE_ALPHABET.choose(&mut rand::rng()).copied().map(char::from);
    (0..CODE_LENGTH).filter_map(letter).collect()
}
