//! The command line of `filler_vm`: that of both originals together.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use arena_games::{Seat, parse_seed, parse_time_limit};
use arena_text::printable;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};

/// The original's exit status after a wrong call.
const USAGE: u8 = 42;

const EXAMPLES: &str = "\
Examples:
  filler_vm -f maps/map00 -p1 ./me.filler -p2 ./rival.filler
  filler_vm -f map01 -p1 ./me.filler -p2 heat | visualizer -h

`referee match -f map01` plays many games, and says which bot is stronger.";

/// Plays Filler as the game master of the 42 or the 01-edu schools does, by the map's letters
#[derive(Debug, Parser)]
#[command(name = "filler_vm", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(args_override_self = true)]
pub struct Flags {
    /// A map file, or map00, map01, map02, edu-map00, edu-map01 or edu-map02
    #[arg(short, long, value_name = "MAP")]
    pub file: String,
    /// The first player, also as -p1: a path, a command line in quotes, random, heat or conqueror
    #[arg(long, value_name = "BOT")]
    player1: Option<String>,
    /// The second player, also as -p2. One player alone plays solo
    #[arg(long, value_name = "BOT")]
    player2: Option<String>,
    /// Fixes the sequence of pieces
    #[arg(short, long, value_parser = any_seed, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Seconds for one answer; 0 is no limit
    #[arg(short, long, value_name = "SECONDS", default_value = "10", value_parser = parse_time_limit)]
    pub time: Duration,
    /// Print only the result
    #[arg(short, long)]
    pub quiet: bool,
    /// Play yourself, on standard input, against one bot or alone; the default with no player
    #[arg(short, long)]
    interactive: bool,
    /// Wait 0.4 s at each turn
    #[arg(short = 'r', long)]
    pub throttle: bool,
    /// Forbid cells at a negative row or column, which 42 counts from the far side
    #[arg(long)]
    pub no_wrap: bool,
    /// Print each player as players/NAME.filler, for visualizers that expect such a path
    #[arg(long)]
    pub path_names: bool,
}

impl Flags {
    pub fn commands(&self) -> Vec<&str> {
        [&self.player1, &self.player2].into_iter().filter_map(Option::as_deref).collect()
    }

    /// The seat that a person takes: the first that is free.
    pub fn person(&self) -> Option<Seat> {
        let seat = if self.player1.is_none() { Seat::P1 } else { Seat::P2 };
        (self.interactive || self.commands().is_empty()).then_some(seat)
    }
}

/// Reads the command line, or prints the help or the error and returns the exit status.
pub fn parse() -> Result<Flags, u8> {
    let check = |flags: Flags| match flags.interactive && flags.commands().len() == 2 {
        true => Err(Flags::command()
            .error(ErrorKind::ArgumentConflict, "-i needs a free seat; leave out -p1 or -p2")),
        false => Ok(flags),
    };
    let words = without_unknown_flags(std::env::args_os().map(spell_out));
    Flags::try_parse_from(words).and_then(check).map_err(|error| {
        let _ = error.print();
        if error.use_stderr() { USAGE } else { 0 }
    })
}

/// Warns of each flag that is unknown, and drops it with its values. 42's game master ignores them,
/// so published commands have some. Any other stray word is more likely a command without quotes.
fn without_unknown_flags(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let (mut kept, mut follows_unknown) = (Vec::new(), false);
    for word in words {
        let shown = printable(&word.to_string_lossy(), 60);
        kept.push(word);
        let unknown = Flags::try_parse_from(&kept)
            .err()
            .filter(|error| error.kind() == ErrorKind::UnknownArgument);
        follows_unknown = unknown.is_some() && (follows_unknown || shown.starts_with('-'));
        match unknown {
            Some(error) if follows_unknown => {
                let meant = error.get(ContextKind::SuggestedArg);
                let cure =
                    meant.map_or("see --help".to_owned(), |it| format!("did you mean `{it}`?"));
                let _ = writeln!(io::stderr(), "filler_vm: ignoring the unknown `{shown}`; {cure}");
                kept.pop();
            }
            Some(_) => break,
            None => {}
        }
    }
    kept
}

/// 01-edu's flags have one dash however long they are, and clap would read `-p1` as `-p 1`.
fn spell_out(argument: OsString) -> OsString {
    let text = argument.to_string_lossy();
    let (flag, value) = text.split_at(text.find('=').unwrap_or(text.len()));
    let long = match flag {
        "-p1" | "--p1" => "--player1",
        "-p2" | "--p2" => "--player2",
        "-file" | "-player1" | "-player2" | "-seed" | "-time" | "-quiet" => &format!("-{flag}"),
        _ => return argument,
    };
    format!("{long}{value}").into()
}

fn any_seed(text: &str) -> Result<u64, String> {
    parse_seed(text).or_else(|problem| text.parse::<i64>().map(i64::cast_unsigned).or(Err(problem)))
}
