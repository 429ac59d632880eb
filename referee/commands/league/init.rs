//! `referee league init DIR`: makes a league, and fixes its rules.

use std::path::PathBuf;

use anyhow::ensure;
use arena_competition::league::{Definition, League};
use arena_competition::publish::write_file;
use arena_competition::whole_pairs;
use arena_runner::{Failure, Result, bad_input};
use arena_text::{one_of, printable, printable_path};

use super::new_folder;
use super::settings::{FILE, Rules, Settings};
use super::text::command_for;
use crate::console;
use crate::registry::{self, GameSpec};

const HEADER: &str = "\
# How this league's games are played. Only `allow` may be changed: ratings from games under
# different rules could not be compared.
";

/// Make a league in a new folder. Its rules cannot be changed later
#[derive(Debug, clap::Args)]
#[command(mut_arg("names", |names| names.hide(true)))]
#[command(mut_arg("transcripts", |transcripts| transcripts.hide(true)))]
#[command(after_help = "A league is sandboxed unless told not to, with --hide-referee, \
                        --temp-space 256, and a --total-memory of twice --memory.")]
pub struct Args {
    /// The league's folder, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The built-in players whose mean rating is 0 [default: hunter,parity,density; for Filler,
    /// heat; for Escape, runner]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    baselines: Vec<String>,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(Args { folder, mut baselines, settings }: Args) -> Result<()> {
    if !settings.bots.names.is_empty() || settings.bots.transcripts.is_some() {
        return Err(bad_input!("a league takes neither --names nor --transcripts; leave them out"));
    }
    let mut typed = Rules::new(settings)?;
    let Rules { settings, spec, game } = &mut typed;
    settings.set = whole_pairs(settings.set, game.game.is_paired());
    settings.bots.guard_against_strangers();
    if baselines.is_empty() {
        baselines = spec.baselines.iter().map(|&name| name.to_owned()).collect();
    }
    check_baselines(&baselines, spec).map_err(Failure::BadInput)?;
    // This finds out now whether there is a sandbox, and whether bots could read the league.
    settings.bots.config(&[], &[&folder])?;

    // A log that gives the map may be known to all, so its seed is not taken.
    let (seed, set) = (settings.map.seed.unwrap_or_else(rand::random), settings.set);
    let definition = Definition { game: spec.name.to_owned(), rules: typed.text(), set, seed };
    new_folder::fill(&folder, || {
        let keys = typed.export_to(&folder)?;
        write_file(&folder.join(FILE), &format!("{HEADER}{keys}"))?;
        if !Rules::read(&folder).is_ok_and(|copied| copied.text() == definition.rules) {
            return Err(bad_input!(
                "the map cannot be read twice; save it in a file, and name that"
            ));
        }
        League::create(&folder, &definition, &baselines)
    })?;
    if !typed.settings.bots.quiet {
        let (name, game, baselines) =
            (printable_path(&folder), definition.game, baselines.join(", "));
        let [add, run, serve] =
            ["add", "run", "serve"].map(|command| command_for(command, &folder));
        let site = match typed.settings.bots.is_sandboxed() {
            true => format!("Or, for a site at which entrants upload:\n  {serve}\n"),
            false => String::new(),
        };
        console::say(&format!(
            "Made the {game} league {name}, measured against {baselines}. Next:\n  {add} BOT…\n  {run}\n{site}"
        ));
    }
    Ok(())
}

fn check_baselines(baselines: &[String], game: &GameSpec) -> anyhow::Result<()> {
    let players = game.players.names;
    for (index, name) in baselines.iter().enumerate() {
        registry::check_players(game, &[name])?;
        ensure!(
            players.contains(&name.as_str()),
            "--baselines: `{}` is no built-in player; take {}, and `league add` other bots",
            printable(name, 80),
            one_of(players)
        );
        ensure!(!baselines[..index].contains(name), "--baselines has {name} twice; name it once");
    }
    Ok(())
}
