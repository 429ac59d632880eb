//! Turns versions into bots that can be started.

use std::sync::atomic::{AtomicUsize, Ordering};

use arena_entries::{Outcome, Sources};
use arena_runner::{Bot, Result};

use super::folder::League;
use super::host::{Event, Host};
use super::version::{Program, Version};
use crate::tournament::Withdrawal;

pub struct Build {
    pub bot: std::result::Result<Bot, Withdrawal>,
    /// The compiler's last lines, if it did not fail.
    pub output: Vec<String>,
}

impl Build {
    pub fn of_built_in(name: &str, player: &str) -> Self {
        Self::of_bot(Bot::named(name, player), Vec::new())
    }

    pub fn failed(rejection: Withdrawal) -> Self {
        Self { bot: Err(rejection), output: Vec::new() }
    }

    fn of(name: &str, built: Outcome) -> Self {
        match built {
            Ok(built) => Self::of_bot(built.bot(name, name), built.output),
            Err(failure) => Self::failed(Withdrawal::of_build(&failure)),
        }
    }

    fn of_bot(bot: anyhow::Result<Bot>, output: Vec<String>) -> Self {
        Self { bot: bot.map_err(|error| Withdrawal::of_start(&error)), output }
    }
}

/// Builds all the `sources` side by side, each for a bot of the name that comes with it.
pub fn build_all(host: &Host<'_>, sources: &[(&str, &Sources)]) -> Result<Vec<Build>> {
    let (done, of) = (AtomicUsize::new(0), sources.len());
    let on_done = |_| {
        (host.on_event)(Event::Building { done: done.fetch_add(1, Ordering::Relaxed) + 1, of });
    };
    (host.on_event)(Event::Building { done: 0, of });
    let (names, sources): (Vec<_>, Vec<_>) = sources.iter().copied().unzip();
    let built = host.builder.build_all(&sources, host.jobs, &on_done)?;
    Ok(names.into_iter().zip(built).map(|(name, built)| Build::of(name, built)).collect())
}

/// The build of each of the `versions` that plays. Those that are missing are made again. If it
/// `goes_on`, one whose files are damaged gets a build that has failed.
pub fn of_playing(
    league: &League,
    host: &Host<'_>,
    versions: &[Version],
    goes_on: bool,
) -> Result<Vec<(usize, Build)>> {
    let (mut builds, mut missing) = (Vec::new(), Vec::new());
    for version in versions.iter().filter(|version| version.is_playing()) {
        // Replays show it, and a log has no spaces in names.
        let name = version.title().replace(' ', "-");
        let build = match &version.program {
            Program::BuiltIn(player) => Some(Build::of_built_in(&name, player)),
            Program::Files { hash, folder } if league.versions().join(folder).is_dir() => {
                host.builder.cached(hash).map(|built| Build::of(&name, Ok(built)))
            }
            _ => None,
        };
        match build {
            Some(build) => builds.push((version.id, build)),
            None => match league.sources(version) {
                Err(damage) if goes_on => {
                    builds.push((version.id, Build::failed(Withdrawal::new(damage.to_string()))));
                }
                sources => missing.extend(sources?.map(|it| (version.id, name, it))),
            },
        }
    }
    let sources = Vec::from_iter(missing.iter().map(|(_, name, sources)| (&**name, sources)));
    builds.extend(missing.iter().map(|&(id, ..)| id).zip(build_all(host, &sources)?));
    Ok(builds)
}
