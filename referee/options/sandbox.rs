//! The options that turn the sandbox on, and widen it.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use arena_entries::BuildSandbox;
use arena_runner::Bot;
use arena_sandbox::{Hidden, Limits, Sandbox};

use crate::console;

const DEFAULT_MEMORY: u64 = 1024;
const STRANGERS_TEMP_SPACE: u64 = 256;
/// In less, not even a shell starts.
const MIN_MEMORY: u64 = 16;
const MAX_MEGABYTES: u64 = 1 << 24;

#[derive(Debug, clap::Args)]
pub struct SandboxOptions {
    /// Keep the bots from the network, other processes and all files but their own. A tournament
    /// or a league does so unless told not to
    #[arg(long, overrides_with = "no_sandbox")]
    sandbox: bool,
    /// Let the bots do all that you can do
    #[arg(long, overrides_with = "sandbox")]
    no_sandbox: bool,
    /// Let sandboxed bots read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,
    /// The private memory of each process of a sandboxed bot [default: 1024]
    #[arg(long, value_name = "MB", value_parser = megabytes::<MIN_MEMORY>, allow_negative_numbers = true)]
    memory: Option<u64>,
    /// The memory of all the processes of a sandboxed bot together [default: no limit]
    #[arg(long, value_name = "MB", value_parser = megabytes::<MIN_MEMORY>)]
    #[arg(allow_negative_numbers = true)]
    total_memory: Option<u64>,
    /// The space for a sandboxed bot's temporary files [default: no limit]
    #[arg(long, value_name = "MB", value_parser = megabytes::<1>, allow_negative_numbers = true)]
    temp_space: Option<u64>,
    /// Keep sandboxed bots and their builds from the referee's own program, and so from borrowing a
    /// built-in player
    #[arg(long)]
    hide_referee: bool,
}

impl SandboxOptions {
    pub fn turn_on_by_default(&mut self) {
        self.sandbox = !self.no_sandbox;
    }

    pub fn guard_against_strangers(&mut self) {
        if self.is_on() {
            self.total_memory =
                self.total_memory.or(Some(MAX_MEGABYTES.min(2 * self.limits().memory)));
            self.temp_space = self.temp_space.or(Some(STRANGERS_TEMP_SPACE));
            self.hide_referee = true;
            for path in &mut self.allow {
                *path = path.canonicalize().unwrap_or_else(|_| path.clone());
            }
        }
    }

    pub fn is_on(&self) -> bool {
        self.sandbox
    }

    /// Its part of [`BotOptions::rules`](super::BotOptions::rules).
    pub fn rules(&self) -> String {
        if !self.is_on() {
            return "sandbox off".to_owned();
        }
        let Limits { memory, total_memory, temp_space } = self.limits();
        let limits =
            [("memory", Some(memory)), ("total-memory", total_memory), ("temp-space", temp_space)];
        let lines =
            limits.into_iter().filter_map(|(name, limit)| Some(format!("\n{name} {} MB", limit?)));
        let hiding = if self.hide_referee { "\nhide-referee" } else { "" };
        format!("sandbox on{}{hiding}", String::from_iter(lines))
    }

    pub fn limits(&self) -> Limits {
        let Self { memory, total_memory, temp_space, .. } = *self;
        Limits { memory: memory.unwrap_or(DEFAULT_MEMORY), total_memory, temp_space }
    }

    /// The limits that were given, each after its flag.
    fn given_limits(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let limits = [
            ("--memory", self.memory),
            ("--total-memory", self.total_memory),
            ("--temp-space", self.temp_space),
        ];
        limits.into_iter().filter_map(|(flag, limit)| Some((flag, limit?)))
    }

    /// The options in force, as they would be typed.
    pub fn words(&self, with_defaults: bool) -> Vec<String> {
        if !self.is_on() {
            return Vec::new();
        }
        let allowed = self.allow.iter().map(|path| ("--allow", path.display().to_string()));
        let limits =
            self.given_limits().filter(|&it| with_defaults || it != ("--memory", DEFAULT_MEMORY));
        let options = allowed.chain(limits.map(|(flag, limit)| (flag, limit.to_string())));
        let words = options.flat_map(|(flag, value)| [flag.to_owned(), value]);
        let hiding = self.hide_referee.then(|| "--hide-referee".to_owned());
        std::iter::once("--sandbox".to_owned()).chain(words).chain(hiding).collect()
    }

    /// The sandbox for builds, if it is on.
    pub fn for_builds(&self) -> Option<BuildSandbox> {
        let (allowed, hides_referee) = (self.allow.clone(), self.hide_referee);
        self.is_on().then_some(BuildSandbox { allowed, hides_referee })
    }

    /// The sandbox for `bots`, if it is on. If not, objects to the options that would act on it.
    ///
    /// `handed_in` are entries that the bots must not read, besides those that they come from.
    pub fn plan(
        &self,
        bots: &[Bot],
        private: &[&Path],
        handed_in: &[PathBuf],
    ) -> anyhow::Result<Option<Sandbox>> {
        if self.is_on() {
            let paths = Vec::from_iter(bots.iter().map(Bot::paths));
            let origins = bots.iter().filter_map(|bot| bot.origin.as_ref());
            let copies = origins.flat_map(|origin| origin.path.iter().chain([&origin.cache]));
            let hidden = Hidden {
                referee: self.hide_referee,
                paths: copies.chain(handed_in).cloned().collect(),
            };
            let (sandbox, warnings) =
                Sandbox::plan(&paths, &self.allow, private, &hidden, self.limits())?;
            // Even with `-q`: whoever asks for a sandbox must hear where it falls short.
            warnings.iter().for_each(|warning| console::warn(warning));
            return Ok(Some(sandbox));
        }
        let allow = self.allow.first().map(|_| "--allow");
        let hiding = self.hide_referee.then_some("--hide-referee");
        for flag in allow.into_iter().chain(hiding).chain(self.given_limits().map(|(flag, _)| flag))
        {
            ensure!(self.no_sandbox, "{flag} is a setting of the sandbox; add --sandbox");
            console::warn(&format!("{flag} does nothing beside --no-sandbox"));
        }
        Ok(None)
    }
}

fn megabytes<const MIN: u64>(text: &str) -> Result<u64, String> {
    let amount = text.parse().ok().filter(|amount| (MIN..=MAX_MEGABYTES).contains(amount));
    amount.ok_or_else(|| format!("expected megabytes from {MIN} to {MAX_MEGABYTES}"))
}
