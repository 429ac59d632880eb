//! `filler_vm`: stands in for the Filler game masters of the 42 and 01-edu schools, with their
//! flags, output and exit statuses.

mod entries;
mod flags;
mod stdio;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::anyhow;
use arena_games::filler::{BUILT_IN_MAPS, Dialect, Filler, Map, OriginalOptions, OutputFormat};
use arena_games::{Limits, Person, Seat};
use arena_players::filler::BuiltIn;
use arena_players::registry;
use arena_runner::bot::HUMAN;
use arena_runner::{
    Failure, GameRunner, LocalSeat, RunConfig, ScheduledGame, StderrMode, supervisor,
};
use arena_text::{cause, one_of};
use clap::CommandFactory;
use strum::VariantNames;

use flags::Flags;
use stdio::{Printer, print};

const BANNER: &str = "\
# -------------- VM  version 1.1 ------------- #
#                                              #
#  Filler, as refereed by the Battleship Arena #
#                                              #
# -------------------------------------------- #
";

const TRACE: &str = "filler.trace";

/// Why no game was played: the original's exit status and words, and then what to do about it.
struct Refusal(u8, &'static str, String);

fn main() -> ExitCode {
    // It starts itself as a supervisor and as a built-in player, just as the referee does.
    if let Some(status) = supervisor::run_if_asked() {
        return status;
    }
    if let Some(status) = arena_manuals::write_if_asked(Flags::command) {
        return status;
    }
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [command, name] if command == "bot" => play_as(&name.to_string_lossy()),
        _ => run().into(),
    }
}

fn play_as(name: &str) -> ExitCode {
    match registry::serve(name, io::stdin().lock(), io::stdout().lock()).map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(failure) => {
            let _ = writeln!(io::stderr(), "error: {failure}");
            2.into()
        }
    }
}

/// Returns the exit status.
fn run() -> u8 {
    let flags = match flags::parse() {
        Ok(flags) => flags,
        Err(status) => return status,
    };
    play(&flags).unwrap_or_else(|Refusal(status, words, cure)| {
        let _ = print(&format!("error:\n{words}\n"));
        let _ = writeln!(io::stderr(), "filler_vm: {cure}");
        status
    })
}

fn play(flags: &Flags) -> Result<u8, Refusal> {
    let (commands, person) = (flags.commands(), flags.person());
    let seats = commands.len() + usize::from(person.is_some());
    let mut map = read_map(&flags.file, seats).inspect_err(|_| {
        let _ = print(BANNER);
    })?;
    map.wraps &= !flags.no_wrap;
    let is_42 = map.dialect == Dialect::FortyTwo;
    print(if is_42 { BANNER } else { "" }).or_else(check_output)?;
    let bad_player = |error: anyhow::Error| Refusal(253, "bad player", format!("{error:#}"));
    if commands.contains(&HUMAN) {
        return Err(bad_player(anyhow!("to play yourself, say -i in place of that player")));
    }
    if let Some(name) = commands
        .iter()
        .find(|name| registry::all_names().contains(name) && !BuiltIn::VARIANTS.contains(name))
    {
        let players = one_of(BuiltIn::VARIANTS);
        return Err(bad_player(anyhow!("`{name}` plays another game; take {players}")));
    }
    let bots =
        entries::find_all(&commands, flags.quiet).map_err(|error| bad_player(error.into()))?;
    let write_trace = |trace: &str| {
        let refuse = |error| {
            Refusal(252, "can not write in filler.trace", format!("{TRACE}: {}", cause(&error)))
        };
        if is_42 { fs::write(TRACE, trace).map_err(refuse) } else { Ok(()) }
    };
    write_trace("")?;

    let time = (!flags.time.is_zero()).then_some(flags.time);
    let limits = Limits { move_time: time, startup_time: time, ..Limits::default() };
    let config = RunConfig { limits, stderr: StderrMode::Inherit, ..RunConfig::default() };
    let options = OriginalOptions { is_quiet: flags.quiet, has_path_names: flags.path_names };
    let game = Filler { map, format: OutputFormat::Original(options) };
    let mut printer = Printer::new(flags.throttle);
    let at_keyboard = |seat: Seat| {
        LocalSeat::person(seat, seat.name(), Person::new(|_| Some(stdio::read_answer())))
    };
    let people = Vec::from_iter(person.map(at_keyboard));
    let seed = flags.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let scheduled = ScheduledGame::single(seed);
    let record = match GameRunner::new(&bots, &config).play_with(
        &game,
        &scheduled,
        people,
        Some(&mut printer),
    ) {
        Ok(record) => record,
        Err(Failure::BadInput(error) | Failure::Work(error)) => return Err(bad_player(error)),
        Err(_) => return Ok(0),
    };

    // In the originals' format, the summary is their trace or their standard error.
    write_trace(&record.summary)?;
    printer.finish().or_else(check_output)?;
    if !is_42 {
        let _ = io::stderr().write_all(record.summary.as_bytes());
    }
    let winner = record.winner.filter(|_| is_42 && seats == 2);
    Ok(winner.map_or(0, |seat| seat.index() as u8 + 1))
}

/// A reader may leave when it has seen enough. Any other failure must not pass for a tie.
fn check_output(error: io::Error) -> Result<(), Refusal> {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(Refusal(
            252,
            "can not write",
            format!("cannot write to standard output: {}", cause(&error)),
        )),
    }
}

/// A file of that name comes first, as students have the schools' own under these names.
fn read_map(name: &str, seats: usize) -> Result<Map, Refusal> {
    let wrong = |problem: String| Refusal(251, "wrong map file", format!("{name}: {problem}"));
    let map = match (File::open(name), Map::built_in(name)) {
        (Ok(file), _) if !Path::new(name).is_dir() => {
            Map::read(file).map_err(|error| wrong(error.to_string()))?
        }
        (_, Some(map)) => map,
        (opened, None) => {
            let problem =
                opened.map_or_else(|error| cause(&error), |_| "it is a folder".to_owned());
            let cure = format!("{name}: {problem}; name a file, or {}", one_of(&BUILT_IN_MAPS));
            return Err(Refusal(255, "can not read the file", cure));
        }
    };
    map.check(seats).map(|()| map).map_err(wrong)
}
