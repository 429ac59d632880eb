//! Has a [`Player`] speak the bot protocol.

use std::io::{BufRead, Write};

use arena_games::battleship::{Cue, Listener};
use arena_games::chance::{Chance, Purpose};
use arena_games::push_line;

use super::Player;
use crate::wire::{WireError, converse};

/// Plays every game that comes on `input`.
pub fn serve(
    player: &mut dyn Player,
    input: impl BufRead,
    output: impl Write,
) -> Result<(), WireError> {
    let mut listener = Listener::default();
    let mut chance = Chance::new(0, Purpose::Player);
    converse(input, output, |line, answer| {
        match listener.hear(line)? {
            None => {}
            Some(Cue::Hello) => *answer += "ready keep brief\n",
            Some(Cue::Place(view)) => {
                chance = view.chance();
                match player.place(view, &mut chance) {
                    Some(layout) => push_line!(answer, "{layout}"),
                    None => *answer += "random\n",
                }
            }
            Some(Cue::Fire(view, count)) => {
                let chosen = player.fire(view, count, &mut chance);
                if let Some(heat) = chosen.heat {
                    push_line!(answer, "heat {heat}");
                }
                push_line!(answer, "{}", chosen.volley);
            }
            Some(Cue::End(view)) => player.learn(view),
        }
        Ok(())
    })
}
