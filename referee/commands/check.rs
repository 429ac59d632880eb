//! `referee check BOT`: tries a bot under every rule, or under an event's, and says what to fix.

mod checklist;

use anyhow::anyhow;
use arena_competition::check::{OPPONENT, TrialGame};
use arena_games::{FaultKind, Game, Seat};
use arena_runner::{Bot, PlayerResult, Result, RunConfig, StderrMode, diagnosis, reserve_files};
use arena_text::counted;

use crate::console::{BAD, FAINT, GOOD, WARNING, print};
use crate::options::{BOT_HELP, BotOptions, MapOptions};
use crate::{fault_text, interrupt, watch};
use checklist::Item;

/// Try a bot under every rule, or under the rules that are given, and say what to fix
#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(help = BOT_HELP)]
    bot: String,
    /// Fail if any trial fails, and not only if the bot cannot play at all
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    bots: BotOptions,
}

pub fn run(args: &Args) -> Result<()> {
    let (spec, asked) = args.map.choose_with_spec(&[&args.bot])?;
    let items = checklist::of(spec, &args.map)?;
    let mut bots = args.bots.find_all(&[&args.bot])?;
    bots.extend(std::iter::repeat_n(Bot::find(OPPONENT)?, Seat::MAX - 1));
    // Its standard error would bury the list, and a fault shows the end of it anyway.
    let config = RunConfig { stderr: StderrMode::Tail, ..args.bots.config(&bots, &[])? };
    reserve_files(bots.len(), 1)?;
    interrupt::catch(&config.cancel)?;
    let seed = asked.seed.unwrap_or_else(rand::random);
    let (name, game) = (bots[0].name.clone(), checklist::game_name(&args.map));
    let mut check = Check { bots, config, seed, ..Check::default() };

    let mut failures = 0;
    for (index, item) in items.iter().enumerate() {
        let has_passed = check.run_trial(item, &*item.variation.as_ref().unwrap_or(&asked).game)?;
        failures += usize::from(!has_passed);
        if !has_passed && item.is_basic() {
            let rest = match items.len() - index - 1 {
                0 => String::new(),
                1 => ", then 1 trial follows".to_owned(),
                untried => format!(", then {untried} trials follow"),
            };
            return Err(anyhow!("{name} fails {game}; mend that{rest}").into());
        }
    }
    for advice in &check.advice {
        print(&format!("{WARNING}note{WARNING:#}  {advice}\n"))?;
    }
    let trials = counted(items.len(), "trial");
    let verdict = format!("{name} plays {game}, but fails {failures} of {trials}");
    match failures {
        0 => print(&format!("\n{name} passes all {trials} (seed {seed})\n")),
        _ if args.strict => Err(anyhow!(verdict).into()),
        _ => print(&format!("\n{verdict}\n")),
    }
}

#[derive(Default)]
struct Check {
    /// The bot, and enough opponents for a full table.
    bots: Vec<Bot>,
    config: RunConfig,
    seed: u64,
    games: u64,
    /// The faults that have been explained in full.
    explained: Vec<(FaultKind, String)>,
    /// What is no fault, but is worth knowing.
    advice: Vec<String>,
}

impl Check {
    /// Plays a trial, prints its item of the list, and says whether the bot passed.
    fn run_trial(&mut self, item: &Item, game: &dyn Game) -> Result<bool> {
        let Item { title, trial, .. } = item;
        let played = trial.play(game, &self.bots, &self.config, self.seed, self.games)?;
        self.games += played.len() as u64;
        for game in &played {
            if game.player.faults.total() > 0 {
                print(&format!("{BAD}FAIL{BAD:#}  {title}\n{}", self.explain(item, game)))?;
                return Ok(false);
            }
            self.advise(&game.player);
        }
        if (played.len() as u64) < trial.games {
            let reason = "it does not say `ready keep`, which makes matches much faster";
            print(&format!("{FAINT}skip{FAINT:#}  {title}: {reason}\n"))?;
        } else {
            print(&format!("{GOOD}ok{GOOD:#}    {title}\n"))?;
        }
        Ok(true)
    }

    fn explain(&mut self, item: &Item, game: &TrialGame) -> String {
        let TrialGame { player, log, .. } = game;
        let mut text = String::new();
        for report in &player.reports {
            let refusal = &report.fault.refusal;
            let key = (refusal.kind, refusal.problem.clone());
            text += &fault_text::row("fault", &refusal.kind.to_string());
            if self.explained.contains(&key) {
                text += &fault_text::row("problem", &refusal.problem);
            } else {
                let details = diagnosis::explain(&self.bots[0], report, player.exit.as_ref());
                text += &fault_text::rows(&details);
                self.explained.push(key);
            }
        }
        text.extend(item.cure_for(game).map(|cure| fault_text::row("to fix", cure)));
        text += &fault_text::row("watch", &watch::saved(log));
        text.lines().map(|line| format!("    {line}\n")).collect()
    }

    fn advise(&mut self, player: &PlayerResult) {
        let mut advice = player.warnings.clone();
        match player.exit.as_ref().map(|exit| exit.status) {
            Some(None) => advice.push(
                "it does not exit when its input ends, which costs a second each time".into(),
            ),
            Some(Some(status)) if !status.success() => {
                advice.push(format!("when its input ends, it does not exit cleanly ({status})"));
            }
            _ => {}
        }
        if self.config.limits.move_time.is_some_and(|limit| player.times.longest > limit / 2) {
            advice.push(
                "a move took over half the time limit, and may lose on a busy machine".into(),
            );
        }
        advice.retain(|advice| !self.advice.contains(advice));
        self.advice.extend(advice);
    }
}
