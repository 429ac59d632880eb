//! Whoever follows a game as it is played.

use arena_games::Question;

use crate::failure::Result;

pub trait Observer {
    /// The `log` has gained these lines, and these `questions` are about to be asked.
    fn update(&mut self, log: &str, questions: &[Question]) -> Result<()>;

    /// May hold the game up for people to follow it. Returns `false` to give the game up.
    fn before_bot_move(&mut self) -> bool {
        true
    }

    /// Called many times a second while a slow bot thinks. An error ends the game.
    fn while_waiting(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Collects the log.
impl Observer for String {
    fn update(&mut self, log: &str, _: &[Question]) -> Result<()> {
        self.push_str(log);
        Ok(())
    }
}
