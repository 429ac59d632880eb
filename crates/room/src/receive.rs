//! Carries out a member's messages.

use std::sync::Arc;

use anyhow::ensure;
use serde_json::{Value, json};

use crate::map_settings::MapChange;
use crate::message::ClientMessage;
use crate::state::Room;

/// What is left to do about a message, beyond what it has changed in the room.
pub enum Response {
    Nothing,
    /// For the sender alone.
    Reply(Value),
    /// It may take seconds, so it runs apart from the room. Its result is then given the room.
    Search(Search),
}

pub type Search = Box<dyn FnOnce() -> Conclusion + Send>;
type Conclusion = Box<dyn FnOnce(&mut Room) -> anyhow::Result<Response> + Send>;

impl Room {
    /// A message that is refused changes nothing. After any other the game may have to go on.
    pub fn receive(
        &mut self,
        token: &Arc<str>,
        message: ClientMessage,
    ) -> anyhow::Result<Response> {
        // A page that is merely open does not keep its room from being idle.
        if !matches!(message, ClientMessage::Ping) {
            self.member(token)?;
        }
        match message {
            ClientMessage::Ping => return Ok(Response::Reply(json!({"type": "pong"}))),
            ClientMessage::Suggest => return Ok(reply_with(self.suggestion())),
            ClientMessage::Hint { target } => return self.hint(target).map(reply_with),
            ClientMessage::ChangeMap { change } => return self.change_map(token, change),
            ClientMessage::Fire(choice) => {
                // Nobody is told until the shots have landed.
                return self.game_in_play()?.fire(token, &choice).map(|()| Response::Nothing);
            }
            // Either may cross the end of the turn on its way, which is no mistake.
            ClientMessage::Draft(_) | ClientMessage::Aim(_) if !self.is_playing() => {}
            ClientMessage::Draft(choice) => self.game_in_play()?.draft_fleet(token, &choice)?,
            ClientMessage::Aim(choice) => self.game_in_play()?.aim(token, &choice)?,
            ClientMessage::Host { command } => self.apply(token, command)?,
            ClientMessage::Place(choice) => {
                self.game_in_play()?.place(token, &choice)?;
                self.member(token)?.looks_at = None;
            }
            ClientMessage::Look { seat } => {
                let seat = self.game_in_play()?.own_seat(token, seat)?;
                self.member(token)?.looks_at = Some(seat);
            }
            ClientMessage::Dismiss { seat } => self.dismiss_absent(seat)?,
            ClientMessage::Leave => self.remove_member(token),
        }
        self.broadcast();
        Ok(Response::Nothing)
    }

    fn change_map(&self, token: &str, change: MapChange) -> anyhow::Result<Response> {
        self.check_host(token)?;
        ensure!(!self.is_playing(), "A game is on.");
        let settings = self.settings.clone().with(change)?;
        Ok(Response::Search(Box::new(move || {
            let generator = settings.generator();
            Box::new(move |room| {
                ensure!(!room.is_playing(), "A game is on.");
                (room.generator, room.settings, room.game) = (generator?, settings, None);
                room.broadcast();
                Ok(Response::Nothing)
            })
        })))
    }
}

fn reply_with(search: impl FnOnce() -> Value + Send + 'static) -> Response {
    Response::Search(Box::new(move || {
        let reply = search();
        Box::new(move |_| Ok(Response::Reply(reply)))
    }))
}
