//! The options that mean the same in every command that plays.

mod file;
mod listen;
mod map;
mod publish;
mod sandbox;
mod series;
mod to_toml;
mod values;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use arena_entries::{BuildSandbox, Builder, Prepared, default_cache};
use arena_games::{Limits, OnFault, parse_time_limit};
use arena_runner::{Bot, CancelToken, Failure, Result, RunConfig, StderrMode, bad_input};
use arena_text::{cause, seconds};

use crate::console::{self, FAINT};
use crate::progress::BuildsProgress;
use sandbox::SandboxOptions;

pub use file::{Key, OptionsFile, Value};
pub use listen::ListenOptions;
pub use map::MapOptions;
pub use publish::{PublishOptions, has_extension};
pub use series::{MAX_JOBS, SeriesOptions, cores};
pub use to_toml::{to_toml, toml_string};
pub use values::{count, named, positive};

pub const BOT_HELP: &str = "A program, a source file, a folder, a .zip or .tar.gz, a command \
                            line in quotes, or a built-in player: \
                            random, hunter, parity, density or admiral; for Filler, \
                            random, heat or conqueror; for Escape, random or runner";

const MOVE_TIME: &str = "2";
const STARTUP_TIME: &str = "10";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The bots")]
pub struct BotOptions {
    /// Seconds for one answer; 0 is no limit
    #[arg(short, long, value_name = "SECONDS", default_value = MOVE_TIME, value_parser = parse_time_limit)]
    #[arg(allow_negative_numbers = true)]
    time: Duration,
    /// Seconds for a bot to start and say `ready`; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = STARTUP_TIME, value_parser = parse_time_limit)]
    #[arg(allow_negative_numbers = true)]
    startup: Duration,
    /// Seconds for all of a bot's answers in one game; 0 is no limit
    #[arg(long, value_name = "SECONDS", value_parser = parse_time_limit, allow_negative_numbers = true)]
    budget: Option<Duration>,
    /// What a fault costs: the game, a random move in its place, or another try
    #[arg(long, value_name = "MODE", default_value = "forfeit", value_parser = named::<OnFault>())]
    on_fault: OnFault,
    /// Names for the bots, in their order
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub names: Vec<String>,
    /// Keep each bot's input, output and standard error in this folder
    #[arg(long, value_name = "DIR")]
    pub transcripts: Option<PathBuf>,
    /// Print no summary, fault, progress or bots' output on standard error
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl BotOptions {
    /// The bots for these commands, named. Entries among them are built.
    pub fn find_all(&self, commands: &[&str]) -> Result<Vec<Bot>> {
        let names = arena_entries::name_all(commands, &self.names).map_err(Failure::BadInput)?;
        self.find_named(commands, &names)
    }

    /// As [`find_all`](Self::find_all), under these `names`.
    pub fn find_named(&self, commands: &[&str], names: &[String]) -> Result<Vec<Bot>> {
        arena_entries::find_all(commands, names, |paths| self.build(paths, cores() as usize))
    }

    /// Builds the entries at these `paths` in the user's cache, `jobs` at a time.
    pub fn build(&self, paths: &[PathBuf], jobs: usize) -> Result<Vec<Prepared>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        // Ctrl-C still ends the referee at once, and the supervisors then end the builds.
        let (sandbox, cancel) = (self.build_sandbox(), CancelToken::default());
        let builder = Builder { cache: default_cache()?, sandbox, cancel };
        builder.prepare_all(paths, jobs, &BuildsProgress::new(paths, self.quiet))
    }

    /// Turns the sandbox on, unless `--no-sandbox` was typed.
    pub fn sandbox_by_default(&mut self) {
        self.sandbox.turn_on_by_default();
    }

    /// For a league: if the sandbox is on, so is all of it that is off by default. Its paths become
    /// absolute, as they must hold in any folder.
    pub fn guard_against_strangers(&mut self) {
        self.sandbox.guard_against_strangers();
    }

    pub fn build_sandbox(&self) -> Option<BuildSandbox> {
        self.sandbox.for_builds()
    }

    pub fn is_sandboxed(&self) -> bool {
        self.sandbox.is_on()
    }

    pub fn sandbox_limits(&self) -> arena_sandbox::Limits {
        self.sandbox.limits()
    }

    pub fn limits(&self) -> Limits {
        let limit = |time: Duration| (!time.is_zero()).then_some(time);
        let (move_time, startup_time) = (limit(self.time), limit(self.startup));
        Limits {
            move_time,
            startup_time,
            budget: self.budget.and_then(limit),
            on_fault: self.on_fault,
        }
    }

    /// The limits in a line each, by which a stored event is compared. One that is not set has no
    /// line, so that an event from before it existed is still the same.
    pub fn rules(&self) -> String {
        let Limits { move_time, startup_time, budget, on_fault } = self.limits();
        let [time, startup] =
            [move_time, startup_time].map(|limit| limit.map_or("unlimited".into(), seconds));
        let budget =
            budget.map(|budget| format!("budget {}\n", seconds(budget))).unwrap_or_default();
        let sandbox = self.sandbox.rules();
        format!("time {time}\nstartup {startup}\n{budget}on-fault {on_fault}\n{sandbox}")
    }

    /// The options that bear on how a game goes, as they would be typed. Defaults are left out.
    pub fn words(&self) -> Vec<String> {
        self.to_words(false)
    }

    /// As [`words`](Self::words), with the defaults, so that they override a file's values.
    pub fn all_words(&self) -> Vec<String> {
        self.to_words(true)
    }

    fn to_words(&self, with_defaults: bool) -> Vec<String> {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let options = [
            ("-t", seconds(self.time), MOVE_TIME.to_owned()),
            ("--startup", seconds(self.startup), STARTUP_TIME.to_owned()),
            ("--on-fault", self.on_fault.to_string(), OnFault::default().to_string()),
        ];
        let shown =
            options.into_iter().filter(|(_, value, default)| with_defaults || value != default);
        let budget = self.budget.map(|budget| ("--budget", seconds(budget)));
        let shown = shown.map(|(flag, value, _)| (flag, value)).chain(budget);
        let words = shown.flat_map(|(flag, value)| [flag.to_owned(), value]);
        words.chain(self.sandbox.words(with_defaults)).collect()
    }

    /// How the bots are to be run. This makes the folder for transcripts.
    ///
    /// `private` are the files and folders, made yet or not, that no sandboxed bot may read.
    pub fn config(&self, bots: &[Bot], private: &[&Path]) -> Result<RunConfig> {
        self.config_hiding(bots, private, &[])
    }

    /// As [`config`](Self::config). No sandboxed bot can read what was `handed_in`, though it may
    /// lie in its folder.
    pub fn config_hiding(
        &self,
        bots: &[Bot],
        private: &[&Path],
        handed_in: &[PathBuf],
    ) -> Result<RunConfig> {
        let private = [private, self.transcripts.as_deref().as_slice()].concat();
        let sandbox = self.sandbox.plan(bots, &private, handed_in).map_err(Failure::BadInput)?;
        self.transcripts.as_deref().map_or(Ok(()), make_transcripts_folder)?;
        Ok(RunConfig {
            limits: self.limits(),
            spares_built_ins: false,
            transcripts: self.transcripts.clone(),
            stderr: if self.quiet {
                StderrMode::Tail
            } else {
                StderrMode::Show(Arc::new(show_stderr))
            },
            sandbox: sandbox.map(Arc::new),
            cancel: CancelToken::default(),
        })
    }
}

pub fn make_transcripts_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| {
        bad_input!("--transcripts {}: {}; name another folder", folder.display(), cause(&error))
    })
}

/// Each flag that has a value, and then that value, as they would be typed.
pub fn given_words<const N: usize>(
    options: [(&str, Option<String>); N],
) -> impl Iterator<Item = String> {
    options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten()
}

fn show_stderr(label: &str, lines: &[String]) {
    let labelled = lines.iter().map(|line| format!("{FAINT}{label} |{FAINT:#} {line}\n"));
    console::say(&labelled.collect::<String>());
}
