//! `referee -p1 BOT -p2 BOT`: one game.

use std::io::{self, IsTerminal};

use anyhow::anyhow;
use arena_games::seat::Seat;
use arena_games::session::GameNumber;

use crate::bot::{self, Bot, HUMAN};
use crate::console::{self, STRONG};
use crate::failure::{Failure, Result, print};
use crate::host::{Host, ScheduledGame, reserve_files};
use crate::options::{BOT_HELP, BotOptions, MapOptions};
use crate::people::{Keyboard, Party};
use crate::registry::LoadedGame;
use crate::{diagnosis, interrupt};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_name = "BOT", required = true, help = BOT_HELP)]
    p1: Option<String>,
    /// Its opponent. In any seat, `human` is you at the keyboard
    #[arg(long, value_name = "BOT", required = true)]
    p2: Option<String>,
    /// A third player
    #[arg(long, value_name = "BOT")]
    p3: Option<String>,
    /// A fourth player
    #[arg(long, value_name = "BOT", requires = "p3")]
    p4: Option<String>,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    bots: BotOptions,
}

pub fn run(args: &Args) -> Result<()> {
    let seats = [&args.p1, &args.p2, &args.p3, &args.p4];
    let commands: Vec<&str> = seats.into_iter().filter_map(Option::as_deref).collect();
    let LoadedGame { game, seed, .. } = args.map.choose(&commands)?;
    if commands.len() > game.most_seats() {
        let most = game.most_seats();
        return Err(Failure::BadInput(anyhow!(
            "this game has {most} seats; leave out -p{}",
            most + 1
        )));
    }
    let names = bot::name_all(&commands, &args.bots.names).map_err(Failure::BadInput)?;
    let bot_seats: Vec<Seat> =
        Seat::all(commands.len()).filter(|seat| commands[seat.index()] != HUMAN).collect();
    let find = |seat: &Seat| Bot::named(&names[seat.index()], commands[seat.index()]);
    let bots: Vec<Bot> =
        bot_seats.iter().map(find).collect::<anyhow::Result<_>>().map_err(Failure::BadInput)?;
    let mut config = args.bots.config(&bots, &[])?;
    reserve_files(bots.len(), 1)?;
    interrupt::catch()?;

    let seed = seed.unwrap_or_else(rand::random);
    let scheduled = ScheduledGame { seed, number: GameNumber::ONLY, serial: 1, first: 0 };
    let record = if bots.len() == names.len() {
        console::watch_for_viewer();
        Host::new(&bots, &config).play(&*game, &scheduled, Some(&mut io::stdout().lock()))?
    } else {
        // What a bot says to itself could give its secrets away.
        config.shows_stderr = false;
        let keyboard = Keyboard::new(&names);
        let party = Party { game: &*game, people: &keyboard, names: &names, bot_seats: &bot_seats };
        let record = Host::new(&bots, &config).play_in_seats(&party, &scheduled, &bot_seats);
        let log = keyboard.finish();
        // On the screen, it would push the last position out of sight.
        if !io::stdout().is_terminal() {
            print(&log)?;
        }
        interrupt::check().and(record)?
    };
    if !args.bots.quiet {
        for (bot, player) in bots.iter().zip(&record.players) {
            console::say(&diagnosis::describe(bot, player));
        }
        console::say(&format!("{STRONG}{}{STRONG:#} (seed {seed})\n", record.summary));
    }
    Ok(())
}
