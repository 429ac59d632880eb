//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{Parser, Subcommand};

use crate::commands;

const EXAMPLES: &str = "\
Play a game:
  referee -p1 hunter -p2 density | visualizer -h
  referee -p1 human -p2 admiral
  referee --game filler -p1 heat -p2 random | visualizer

Write a bot, and improve it:
  referee new python mybot
  referee -p1 \"python3 mybot/bot.py\" -p2 hunter -s 9 | visualizer
  referee check mybot
  referee match -p1 mybot -p2 hunter --logs match.log
  visualizer match.log --analyse

Hold a competition:
  referee tournament handins/* --db event.db --report results.html
  referee league init term
  referee league add term handins/*
  referee league run term

The source and each release's archive have the manual in docs/, and protocol.md for a first bot.";

/// Plays Battleship, Filler or Escape between bots, and prints the game's log.
#[derive(Debug, Parser)]
#[command(name = "referee", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(arg_required_else_help = true, subcommand_negates_reqs = true)]
// Or `--seed 7 verify` would drop the seed without a word.
#[command(args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: commands::play::Args,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    New(commands::new::Args),
    Check(commands::check::Args),
    Match(commands::r#match::Args),
    Bench(commands::bench::Args),
    Tournament(Box<commands::tournament::Args>),
    Standings(commands::standings::Args),
    Merge(commands::standings::MergeArgs),
    League(Box<commands::league::Args>),
    Serve(commands::serve::Args),
    Verify(commands::verify::Args),
    Bot(commands::bot::Args),
}

/// Reads the command line, or prints the help or the error and returns the exit status.
pub fn parse() -> Result<Cli, ExitCode> {
    Cli::try_parse_from(arena_terminal::arguments().map(double_the_dash)).map_err(|error| {
        let text: String = error.render().ansi().to_string().lines().map(halve_the_dash).collect();
        let text = text + tip(&error).unwrap_or_default();
        // With the pipe closed there is nobody left to tell.
        let _ = match error.use_stderr() {
            true => anstream::stderr().write_all(text.as_bytes()),
            false => anstream::stdout().write_all(text.as_bytes()),
        };
        ExitCode::from(error.exit_code() as u8)
    })
}

/// The cure for the usual slips, where clap's message does not point to it.
fn tip(error: &clap::Error) -> Option<&'static str> {
    let word = |kind| error.get(kind).map(ToString::to_string);
    let stray = word(ContextKind::InvalidSubcommand).or_else(|| word(ContextKind::InvalidArg))?;
    let is_stray = matches!(error.kind(), ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict);
    match stray.as_str() {
        _ if !is_stray || Command::has_subcommand(&stray) => None,
        "-n" | "-j" | "--json" | "--logs" => Some("tip: `referee match` plays many games\n"),
        option if option.starts_with('-') => None,
        _ => Some("tip: a bot's command goes in quotes: -p1 \"python3 bot.py\"\n"),
    }
}

/// clap would read `-p1` as `-p 1`, so it is given `--p1`.
fn double_the_dash(argument: OsString) -> OsString {
    let flag = argument.as_encoded_bytes().split(|&byte| byte == b'=').next();
    if !matches!(flag, Some([b'-', b'p', b'0'..=b'9'])) {
        return argument;
    }
    OsString::from_iter(["-".into(), argument])
}

/// Has a line of clap's say `-p1` again, and keeps the columns of the help in line.
fn halve_the_dash(line: &str) -> String {
    let is_in_list = anstream::adapter::strip_str(line).to_string().starts_with("      --p");
    let halved = arena_manuals::with_seat_flags(line);
    let indent = if is_in_list && halved != line { " " } else { "" };
    format!("{indent}{halved}\n")
}
