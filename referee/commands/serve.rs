//! `referee serve`: Battleship in a browser.

use std::time::Duration;

use anyhow::ensure;
use arena_games::distinct_names;
use arena_players::battleship::BuiltIn;
use arena_runner::{Bot, Result, RunConfig, bad_input, reserve_files};
use arena_server::{Event, Opponent, ServerConfig};
use strum::VariantArray;

use crate::options::{BotOptions, ListenOptions, count};
use crate::{console, fault_text, interrupt};

/// Play in a browser: against bots, at one screen, or online
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    listen: ListenOptions,
    /// Offer this bot as an opponent. It can be repeated
    #[arg(long = "bot", value_name = "NAME=COMMAND", value_parser = named_command)]
    named_commands: Vec<(String, String)>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value = "500", value_parser = count::<10_000>)]
    rooms: u64,
    /// Close a room when nobody has done anything in it for this long
    #[arg(long, value_name = "SECONDS", default_value = "1800", value_parser = count::<1_000_000>)]
    idle: u64,
    #[command(flatten)]
    bots: BotOptions,
}

pub fn run(args: &Args) -> Result<()> {
    let opponents = opponents(args)?;
    let bots: Vec<Bot> = opponents.iter().map(|opponent| opponent.bot.clone()).collect();
    // However busy the server is, they hand out no wins.
    let config = RunConfig { spares_built_ins: true, ..args.bots.config(&bots, &[])? };
    let max_rooms = args.rooms as usize;
    // Few rooms are full, so a lower limit on files is no reason not to start.
    let _ = (0..8).find(|halvings| reserve_files(4, max_rooms >> halvings).is_ok());
    interrupt::catch(&config.cancel)?;
    let is_quiet = args.bots.quiet;
    let on_event = Box::new(move |event: Event<'_>| match event {
        Event::BotPlayed(..) if is_quiet => {}
        Event::BotPlayed(bot, player) => console::say(&fault_text::of_game(bot, player)),
        Event::GameFailed(error) => console::say(&format!("{error:#}\n")),
    });
    let idle = Duration::from_secs(args.idle);
    let config = ServerConfig { opponents, run: config, max_rooms, idle, on_event };
    let listener = args.listen.listen(config.max_connections())?;
    arena_server::serve(listener, config, &args.listen.proxies)
}

fn opponents(args: &Args) -> Result<Vec<Opponent>> {
    if !args.bots.names.is_empty() {
        return Err(bad_input!("leave out --names; `--bot NAME=COMMAND` names a bot"));
    }
    let built_in = BuiltIn::VARIANTS.iter().map(|player| (player.to_string(), player.to_string()));
    let named_commands: Vec<_> = built_in.chain(args.named_commands.iter().cloned()).collect();
    let names = distinct_names(named_commands.iter().map(|(name, _)| name));
    let levels =
        BuiltIn::VARIANTS.iter().map(|player| Some(player.level())).chain(std::iter::repeat(None));
    let commands = Vec::from_iter(named_commands.iter().map(|(_, command)| command.as_str()));
    let bots = args.bots.find_named(&commands, &names)?;
    Ok(bots.into_iter().zip(levels).map(|(bot, level)| Opponent { bot, level }).collect())
}

fn named_command(text: &str) -> anyhow::Result<(String, String)> {
    let (name, command) = text.split_once('=').unwrap_or_default();
    ensure!(!name.trim().is_empty(), "expected NAME=COMMAND, such as \"heron=python3 bot.py\"");
    Ok((name.to_owned(), command.to_owned()))
}
