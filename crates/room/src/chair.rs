//! A place in a room. Each chair becomes a seat when a game starts, perhaps in another order.

use std::sync::Arc;

use crate::config::RoomConfig;

#[derive(Clone, Default, PartialEq, Eq)]
pub enum Chair {
    #[default]
    Empty,
    /// By its index among the opponents.
    Bot(usize),
    Person {
        token: Arc<str>,
        name: String,
    },
}

impl Chair {
    pub fn belongs_to(&self, member: &str) -> bool {
        matches!(self, Self::Person { token, .. } if **token == *member)
    }

    /// How strong its bot is, if that is built in.
    pub fn level(&self, config: &RoomConfig) -> Option<&'static str> {
        if let Self::Bot(index) = self { config.opponents[*index].level } else { None }
    }

    pub fn name<'a>(&'a self, config: &'a RoomConfig) -> &'a str {
        match self {
            Self::Empty => "",
            Self::Bot(index) => &config.opponents[*index].name,
            Self::Person { name, .. } => name,
        }
    }
}
