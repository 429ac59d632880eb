//! `referee -p1 BOT -p2 BOT`: one game.

use std::io::{self, IsTerminal, Write};

use arena_games::{Question, Seat};
use arena_runner::bot::HUMAN;
use arena_runner::{
    Failure, GameRunner, Observer, Result, ScheduledGame, StderrMode, bad_input, reserve_files,
};

use crate::console::{self, STRONG, print};
use crate::keyboard::Keyboard;
use crate::options::{BOT_HELP, BotOptions, MapOptions};
use crate::registry::LoadedGame;
use crate::{fault_text, interrupt, names_text};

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
    let most = game.max_seats();
    if commands.len() > most {
        return Err(bad_input!("this game has {most} seats; leave out -p{}", most + 1));
    }
    let names = arena_entries::name_all(&commands, &args.bots.names).map_err(Failure::BadInput)?;
    let (person_seats, bot_seats): (Vec<Seat>, Vec<Seat>) =
        Seat::all(commands.len()).partition(|seat| commands[seat.index()] == HUMAN);
    let of_seat = |seat: &Seat| (commands[seat.index()], names[seat.index()].clone());
    let (bot_commands, bot_names): (Vec<_>, Vec<_>) = bot_seats.iter().map(of_seat).unzip();
    if person_seats.is_empty() {
        console::watch_for_viewer();
    }
    let bots = args.bots.find_named(&bot_commands, &bot_names)?;
    let mut config = args.bots.config(&bots, &[])?;
    reserve_files(bots.len(), 1)?;
    interrupt::catch(&config.cancel)?;

    let seed = seed.unwrap_or_else(rand::random);
    let scheduled = ScheduledGame::single(seed);
    let record = if person_seats.is_empty() {
        GameRunner::new(&bots, &config).play(&*game, &scheduled, Some(&mut LogPrinter))?
    } else {
        // What a bot says to itself could give its secrets away.
        config.stderr = StderrMode::Tail;
        let keyboard = Keyboard::new(&names, game.has_secrets(), config.cancel.clone());
        let people = person_seats.iter().map(|&seat| keyboard.seat(seat)).collect();
        let mut runner = GameRunner::new(&bots, &config);
        let record = runner.play_with(&*game, &scheduled, people, Some(&mut &keyboard));
        drop(runner);
        let log = keyboard.finish();
        // On the screen, it would push the last position out of sight.
        if !io::stdout().is_terminal() {
            print(&log)?;
        }
        config.cancel.check().and(record)?
    };
    if !args.bots.quiet {
        for (bot, player) in bots.iter().zip(&record.players) {
            console::say(&fault_text::of_game(bot, player));
        }
        console::say(&names_text::of_bots(&bots));
        console::say(&format!("{STRONG}{}{STRONG:#} (seed {seed})\n", record.summary));
    }
    Ok(())
}

/// Prints the log as the game goes on.
struct LogPrinter;

impl Observer for LogPrinter {
    fn update(&mut self, log: &str, _: &[Question]) -> Result<()> {
        io::stdout().write_all(log.as_bytes()).map_err(|error| Failure::writing("the log", &error))
    }

    fn while_waiting(&mut self) -> Result<()> {
        console::check_reader()
    }
}
