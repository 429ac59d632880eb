//! A room, driven as the page drives it.

use arena_wasm::LocalRoom;
use serde_json::{Value, json};

pub const ADMIRAL: usize = 4;

pub struct Client {
    pub room: LocalRoom,
    /// The hello that returns to it.
    pub resume: String,
    /// The last snapshot.
    pub shown: Value,
}

impl Client {
    /// Its bots do not wait.
    pub fn create(mode: &str) -> Self {
        let hello = json!({"do": "create", "mode": mode, "name": "Anne"}).to_string();
        let mut client = Self::open(&hello, None);
        client.command(json!({"to": "set", "habits": {"pace": 0}}));
        client
    }

    pub fn open(hello: &str, saved: Option<String>) -> Self {
        let room = LocalRoom::open(hello, saved).unwrap();
        let mut client = Self { room, resume: String::new(), shown: Value::Null };
        let Value::Object(mut welcome) = client.read().remove(0) else { panic!("no welcome") };
        welcome.insert("do".into(), json!("resume"));
        client.resume = json!(welcome).to_string();
        client
    }

    pub fn reloaded(&self) -> Self {
        Self::open(&self.resume, self.room.save())
    }

    /// Returns the messages that have come.
    pub fn send(&mut self, message: Value) -> Vec<Value> {
        self.room.receive(&message.to_string());
        self.read()
    }

    pub fn command(&mut self, order: Value) {
        self.send(json!({"do": "host", "order": order}));
    }

    pub fn seat_bot(&mut self, index: usize, bot: usize) {
        self.command(json!({"to": "seat", "index": index, "with": {"bot": bot}}));
    }

    /// A room draws its seeds, so this one is put into what it has saved.
    pub fn start(&mut self, seed: u64) {
        self.command(json!({"to": "start"}));
        let mut saved: Value = serde_json::from_str(&self.room.save().unwrap()).unwrap();
        saved["game"]["seed"] = json!(seed);
        *self = Self::open(&self.resume, Some(saved.to_string()));
    }

    /// Lets up to this many replies of bots come.
    pub fn advance(&mut self, replies: usize) {
        for _ in 0..replies {
            if self.room.delay().is_none() {
                break;
            }
            self.room.advance();
            self.read();
        }
    }

    fn read(&mut self) -> Vec<Value> {
        let parse = |text: String| serde_json::from_str::<Value>(&text).unwrap();
        let messages = Vec::from_iter(self.room.take_messages().into_iter().map(parse));
        if let Some(snapshot) = messages.iter().rfind(|message| message["type"] == "room") {
            self.shown = snapshot.clone();
        }
        messages
    }
}
