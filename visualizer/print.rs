//! Prints a position.

use std::io::{self, Write};

use arena_render::load::{self, HeatCache};
use arena_text::cause;

use crate::cli::Cli;
use crate::failure::{Failure, Outcome};
use crate::input::Input;

pub fn position(input: Input, cli: &Cli) -> Outcome {
    let mut shown = None;
    let outcome = input.read(|reader| {
        let title = reader.seek_game(cli.game())?;
        let (replay, damage) = load::read_game(reader, &title, &HeatCache::default())?;
        shown = Some(replay);
        damage.map_or(Ok(()), Err)
    });
    let Some(replay) = shown else { return outcome };
    if outcome.is_ok() {
        cli.check(&*replay)?;
    }
    let at = cli.at.map_or(replay.moves(), |at| at.min(replay.moves()));
    print(&if cli.json { replay.json(at, cli.view()) } else { replay.text(at, cli.view()) })?;
    outcome
}

pub fn print(text: &str) -> Outcome {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Work(format!("cannot write to standard output: {}", cause(&error))))
        }
        _ => Ok(()),
    }
}
