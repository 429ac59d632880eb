//! Takes what is handed in: builds it, checks it under the league's rules, and stores the verdict.

use arena_runner::{Bot, Failure, Result, RunConfig, bad_input, catch_panic, diagnosis};

use super::folder::League;
use super::handin::{Contents, Handin};
use super::host::{Event, Host};
use super::roster::{Build, build_all};
use super::store::NewVersion;
use super::version::{Admission, Verdict, Version};
use crate::check::{OPPONENT, Trial};
use crate::pool::with_pool;
use crate::tournament::Withdrawal;

const TRIALS: [(Trial, &str); 3] = [
    (Trial::AS_P1, "as p1"),
    (Trial::AS_P2, "as p2"),
    (Trial::IN_ONE_PROCESS, "in further games of one process"),
];

const COPIED_ALONE: &str =
    "only the files that were named are copied; if it needs more, add its folder";

/// Each of the `handins` is stored as soon as its verdict is known, and the host is told.
pub fn admit(league: &mut League, host: &Host<'_>, handins: &[Handin]) -> Result<()> {
    let mut known = Vec::new();
    for handin in handins {
        let versions = league.store.versions_of(&handin.name)?;
        if versions.iter().any(|version| version.is_baseline) {
            let name = &handin.name;
            return Err(bad_input!(
                "{name} is a baseline's name; give the entry another with --name"
            ));
        }
        let new = new_version(handin, None, &[]);
        known.push(versions.iter().any(|version| version.is_playing() && new.is_same_as(version)));
    }
    let sources = Vec::from_iter(handins.iter().filter_map(|it| Some((&*it.name, it.sources()?))));
    let mut builds = build_all(host, &sources)?.into_iter();
    let build_of = |handin: &Handin| match &handin.contents {
        Contents::BuiltIn(player) => Build::of_built_in(&handin.name, player),
        Contents::Files(_) => builds.next().expect("each has been built"),
        Contents::Unreadable(reason) => Build::failed(Withdrawal::new(reason.clone())),
    };
    let builds = Vec::from_iter(handins.iter().map(build_of));

    let opponent = Bot::find(OPPONENT)?;
    let config = &host.config_for(builds.iter().flat_map(|it| &it.bot).chain([&opponent]))?;
    let seed = league.definition.seed;
    let verdict_on = |index: usize| match &builds[index].bot {
        Err(rejection) => Ok(Some(rejection.clone())),
        Ok(_) if known[index] => Ok(None),
        Ok(bot) => catch_panic(|| check(host, &[bot.clone(), opponent.clone()], config, seed)),
    };
    let new_job = |job| {
        config.share_cores(job, host.jobs);
        |index| (index, verdict_on(index))
    };
    with_pool(host.jobs, &config.cancel, new_job, |pool| {
        (0..handins.len()).for_each(|index| pool.submit(index));
        let of = handins.len();
        (host.on_event)(Event::Checking { done: 0, of });
        while let Some((index, rejection)) = pool.next_output() {
            let stored =
                config.cancel.check().and(rejection).and_then(|rejection| {
                    store(league, &handins[index], rejection, &builds[index])
                });
            pool.stop_on_error(stored.map(|it| (host.on_event)(Event::Admitted(&it))));
            (host.on_event)(Event::Checking { done: of - pool.pending(), of });
        }
    })
}

/// Why the first of the `bots` may not play, if it may not.
fn check(
    host: &Host<'_>,
    bots: &[Bot],
    config: &RunConfig,
    seed: u64,
) -> Result<Option<Withdrawal>> {
    for (earlier_games, (trial, title)) in (0..).zip(TRIALS) {
        config.cancel.check()?;
        let played = match trial.play(host.game, bots, config, seed, earlier_games) {
            Err(Failure::BadInput(error)) => {
                return Ok(Some(Withdrawal::new(format!("{error:#}"))));
            }
            played => played?,
        };
        for player in played.iter().map(|game| &game.player) {
            if let Some(report) = player.reports.first() {
                let reason = format!("it fails the check {title} ({})", report.fault.refusal.kind);
                let details = diagnosis::explain(&bots[0], report, player.exit.as_ref());
                return Ok(Some(Withdrawal { reason, details }));
            }
        }
    }
    Ok(None)
}

fn store(
    league: &mut League,
    handin: &Handin,
    mut rejection: Option<Withdrawal>,
    build: &Build,
) -> Result<Admission> {
    if let Some(rejection) = &mut rejection
        && handin.is_part_of_folder
        && build.bot.is_ok()
    {
        rejection.details.add("note", COPIED_ALONE);
    }
    let new = new_version(handin, rejection.as_ref(), &build.output);
    let (id, [before, after]) = league.add_version(&new, handin.sources())?;
    let was = before.iter().find(|version| version.id == id);
    let verdict = match (rejection, was) {
        (Some(rejection), _) => Verdict::Rejected(rejection),
        (None, None) => Verdict::Accepted,
        (None, Some(was)) if was.is_playing() => Verdict::Unchanged,
        (None, Some(_)) => Verdict::Restored,
    };
    let is_previous = |version: &Version| version.is_playing() && version.id != id;
    let version = after.into_iter().find(|version| version.id == id).expect("it has been stored");
    Ok(Admission {
        version,
        verdict,
        is_new: was.is_none(),
        previous: before.into_iter().find(is_previous),
    })
}

fn new_version<'a>(
    handin: &'a Handin,
    rejection: Option<&'a Withdrawal>,
    build_output: &'a [String],
) -> NewVersion<'a> {
    let (name, built_in, hash) = (&handin.name, handin.built_in(), handin.hash());
    NewVersion { name, built_in, hash, rejection, build_output }
}
