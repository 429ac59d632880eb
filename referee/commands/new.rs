//! `referee new LANGUAGE DIR`: a working bot to start from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use arena_files::on_path;
use arena_players::kits::{Kit, Launch};
use arena_runner::{Result, bad_input};
use arena_text::{cause, one_of};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::console::{self, print};
use crate::registry::{self, GAMES, GameSpec};

/// Write a working bot to start from, and print the command that plays it
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The bot's language
    #[arg(value_name = "LANGUAGE", value_parser = kit(), ignore_case = true)]
    kit: Kit,
    /// The folder to put it in; it is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The game that it plays
    #[arg(long, default_value = GAMES[0].name, value_parser = registry::parser(), ignore_case = true)]
    game: &'static GameSpec,
}

fn kit() -> impl TypedValueParser<Value = Kit> {
    let name = |kit: &Kit| PossibleValue::new(kit.language).aliases(kit.aliases);
    PossibleValuesParser::new(GAMES[0].kits.iter().map(name)).try_map(move |chosen| {
        let mut kits = GAMES[0].kits.iter().copied();
        kits.find(|kit| name(kit).matches(&chosen, true)).ok_or("no such kit")
    })
}

pub fn run(Args { kit, folder, game }: &Args) -> Result<()> {
    let kit = game.kits.iter().find(|own| own.language == kit.language).ok_or_else(|| {
        let languages: Vec<&str> = game.kits.iter().map(|kit| kit.language).collect();
        bad_input!("{} has no kit in {}; take {}", game.name, kit.language, one_of(&languages))
    })?;
    // The `./` keeps a folder called `-x` from being read as an option.
    let folder = if folder.starts_with(".") { folder.clone() } else { Path::new(".").join(folder) };
    let source = folder.join(kit.file);
    write(kit, &folder, &source).map_err(|error| {
        let problem = match error.kind() {
            io::ErrorKind::AlreadyExists if source.exists() => "it is there already".to_owned(),
            _ => cause(&error),
        };
        let source = source.display();
        bad_input!("cannot write {source}: {problem}; name another folder")
    })?;
    let (Launch::Interpreter(tool) | Launch::Compiler(tool)) = kit.launch;
    let tool = tool.split(' ').next().unwrap_or(tool);
    let missing = on_path(tool).map_or(format!(", once `{tool}` is installed"), |_| String::new());
    let source_name = source.display();
    console::say(&format!("Wrote {source_name}; look for EDIT in it. To play it{missing}:\n"));
    print(&format!("{}\n", play_line(game, kit, &folder, &source)))
}

fn write(kit: &Kit, folder: &Path, source: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mode = if kit.source.starts_with("#!") { 0o777 } else { 0o666 };
    let mut file = File::options().write(true).create_new(true).mode(mode).open(source)?;
    file.write_all(kit.source.as_bytes())
}

/// One shell line that builds the bot and prints a game's log.
fn play_line(game: &GameSpec, kit: &Kit, folder: &Path, source: &Path) -> String {
    let (referee, source) = (referee(), quote(source));
    let choice =
        if game.name == GAMES[0].name { String::new() } else { format!(" --game {}", game.name) };
    let opponent = format!("-p2 {}{choice}", game.players.names[1]);
    match kit.launch {
        Launch::Interpreter(program) => {
            let command = format!("{program} {source}");
            format!("{referee} -p1 {} {opponent}", shell_words::quote(&command))
        }
        Launch::Compiler(build) => {
            let bot = quote(&folder.join("bot"));
            format!("{build} {bot} {source} && {referee} -p1 {bot} {opponent}")
        }
    }
}

/// `referee` if that starts this program, else its path.
fn referee() -> String {
    let installed = on_path("referee").and_then(|path| path.canonicalize().ok());
    match std::env::current_exe() {
        Ok(running) if Some(&running) != installed.as_ref() => quote(&running),
        _ => "referee".to_owned(),
    }
}

fn quote(path: &Path) -> String {
    shell_words::quote(&path.to_string_lossy()).into_owned()
}
