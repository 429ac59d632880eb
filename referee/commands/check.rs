//! `referee check BOT`: tries a bot under every rule, and says what to fix.

mod trials;

use anyhow::anyhow;
use arena_games::battleship::Battleship;
use arena_games::{FaultKind, GameNumber, game_seed, parse_seed};
use arena_runner::{
    Bot, GameRunner, PlayerResult, Result, RunConfig, ScheduledGame, StderrMode, diagnosis,
    reserve_files,
};
use arena_text::counted;

use crate::console::{BAD, FAINT, GOOD, WARNING, print};
use crate::options::{BotOptions, replay_command};
use crate::{fault_text, interrupt};
use trials::{TRIALS, Trial};

/// Try a Battleship bot under every rule, and say what to fix
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A program's path, a command line in quotes, or a built-in Battleship player
    bot: String,
    /// Decides the games; drawn at random if left out
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    bots: BotOptions,
}

pub fn run(args: &Args) -> Result<()> {
    let mut bots = args.bots.find_all(&[&args.bot])?;
    // It is slow to win, so the bot gets to see most of a game.
    let opponent = Bot::find("random")?;
    bots.extend(std::iter::repeat_n(opponent, 3));
    // Its standard error would bury the list, and a fault shows the end of it anyway.
    let config = RunConfig { stderr: StderrMode::Tail, ..args.bots.config(&bots, &[])? };
    reserve_files(bots.len(), 1)?;
    interrupt::catch(&config.cancel)?;
    let seed = args.seed.unwrap_or_else(rand::random);
    let mut check = Check { bots, config, options: args.bots.words(), seed, ..Check::default() };

    let mut failures = 0;
    for (index, trial) in TRIALS.iter().enumerate() {
        failures += usize::from(!check.run_trial(trial)?);
        if failures > 0 && trial.is_default_game {
            let untried = counted(TRIALS.len() - index - 1, "trial");
            let name = &check.bots[0].name;
            return Err(
                anyhow!("{name} fails the default game; mend that, then {untried} follow").into()
            );
        }
    }
    for advice in &check.advice {
        print(&format!("{WARNING}note{WARNING:#}  {advice}\n"))?;
    }
    let (name, trials) = (&check.bots[0].name, TRIALS.len());
    match failures {
        0 => print(&format!("\n{name} passes all {trials} trials (seed {seed})\n")),
        _ => print(&format!(
            "\n{name} plays the default game, but fails {failures} of {trials} trials\n"
        )),
    }
}

#[derive(Default)]
struct Check {
    /// The bot, and enough opponents for a full table.
    bots: Vec<Bot>,
    config: RunConfig,
    options: Vec<String>,
    seed: u64,
    games: u64,
    /// The faults that have been explained in full.
    explained: Vec<(FaultKind, String)>,
    /// What is no fault, but is worth knowing.
    advice: Vec<String>,
}

impl Check {
    /// Plays a trial, prints its item of the list, and says whether the bot passed.
    fn run_trial(&mut self, trial: &Trial) -> Result<bool> {
        let game = Battleship(trial.map().generator()?.0);
        let (bots, config) = (self.bots[..trial.seats].to_vec(), self.config.clone());
        let mut runner = GameRunner::new(&bots, &config);
        for index in 1..=trial.games {
            self.games += 1;
            let scheduled = ScheduledGame {
                seed: game_seed(self.seed, self.games),
                number: GameNumber { index, count: trial.games },
                serial: self.games,
                first: (trial.seats - trial.seat.index()) % trial.seats,
            };
            let player = runner.play(&game, &scheduled, None)?.players.swap_remove(0);
            if player.faults.total() > 0 {
                let problem = self.explain(trial, &scheduled, &player);
                print(&format!("{BAD}FAIL{BAD:#}  {}\n{problem}", trial.title))?;
                return Ok(false);
            }
            self.advise(&player);
            if player.exit.is_some() && index < trial.games {
                let reason = "it does not say `ready keep`, which makes matches much faster";
                print(&format!("{FAINT}skip{FAINT:#}  {}: {reason}\n", trial.title))?;
                return Ok(true);
            }
        }
        print(&format!("{GOOD}ok{GOOD:#}    {}\n", trial.title))?;
        Ok(true)
    }

    fn explain(
        &mut self,
        trial: &Trial,
        scheduled: &ScheduledGame,
        player: &PlayerResult,
    ) -> String {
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
        let cure = if scheduled.number.index > 1 { trials::START_AFRESH } else { trial.cure };
        text += &fault_text::row("to fix", cure);
        if scheduled.number.index == 1 {
            let options = [trial.words(), self.options.clone()].concat();
            let command = replay_command(&self.bots[..trial.seats], &options, scheduled);
            text += &fault_text::row("watch", &command);
        }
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
