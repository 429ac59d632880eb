//! Who has a seat. Only a process is on the clock.

use arena_games::Endpoint;

use crate::process::Process;

pub enum Occupant<'a> {
    Process(&'a mut Process),
    Local(&'a mut dyn Endpoint),
}

impl Occupant<'_> {
    pub fn endpoint(&mut self) -> &mut dyn Endpoint {
        match self {
            Self::Process(process) => *process,
            Self::Local(endpoint) => *endpoint,
        }
    }

    pub fn process(&mut self) -> Option<&mut Process> {
        if let Self::Process(process) = self { Some(process) } else { None }
    }
}
