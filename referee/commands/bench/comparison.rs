//! Several bots' results, each against the first one's, for people.

use arena_competition::SeriesPlan;
use arena_runner::{Bot, Failure};
use arena_stats::Estimate;
use arena_text::{counted, milliseconds, push_line};

use super::report::{whose_fleets, worst_games};
use super::result::Bench;
use crate::console::{FAINT, STRONG};
use crate::{names_text, table};

const COLUMNS: [&str; 9] =
    ["name", "games", "shots", "±", "median", "best", "worst", "forfeits", "ms a move"];

pub fn write(
    plan: SeriesPlan,
    bots: &[Bot],
    benches: &[Bench<'_>],
    placed_by: Option<&str>,
) -> String {
    let mut text = format!("{}{}\n\n", headline(plan, benches), whose_fleets(placed_by));
    text += &names_text::of_bots(bots);
    text += &table::aligned(COLUMNS, &["name"], benches.iter().map(cells));
    text += "\n";
    for bench in &benches[1..] {
        push_line!(text, "{}", against(&bots[0].name, bench));
    }
    let method = "± is one standard error. The differences are taken fleet by fleet.";
    push_line!(text, "{FAINT}{method}{FAINT:#}");
    text + &String::from_iter(benches.iter().map(worst_games))
}

fn headline(plan: SeriesPlan, benches: &[Bench<'_>]) -> String {
    let games = match benches.iter().find_map(|bench| bench.result.ending.as_ref().err()) {
        None => format!("{} each", counted(plan.games, "game")),
        Some(Failure::Cancelled) => "Interrupted".to_owned(),
        Some(_) => "Stopped by an error".to_owned(),
    };
    let seconds: f64 = benches.iter().map(|bench| bench.result.elapsed.as_secs_f64()).sum();
    format!("{games}, {seconds:.2} s, seed {}", plan.seed)
}

fn cells(Bench { bot, result, .. }: &Bench<'_>) -> [String; 9] {
    let (tally, shots) = (&result.tally.bots[0], result.tally.scores());
    [
        Some(bot.name.clone()),
        Some(result.tally.games.to_string()),
        shots.map(|shots| format!("{:.2}", shots.mean)),
        shots.and_then(|shots| shots.error).map(|error| format!("{error:.2}")),
        shots.map(|shots| shots.median.to_string()),
        shots.map(|shots| shots.least.to_string()),
        shots.map(|shots| shots.most.to_string()),
        Some(tally.losses.to_string()),
        tally.times.mean_and_longest().map(|(mean, _)| milliseconds(mean)),
    ]
    .map(|cell| cell.unwrap_or("-".to_owned()))
}

fn against(first: &str, Bench { bot, result, difference, .. }: &Bench<'_>) -> String {
    let name = &bot.name;
    let Some(difference @ Estimate { mean, error, spread, games }) = *difference else {
        return format!("{name} against {first}: no fleet was sunk by both");
    };
    let verdict = match error {
        Some(0.0) if mean == 0.0 => "the same in every game",
        Some(_) if !difference.differs_from_zero() => "too close to tell",
        Some(_) if spread.is_unknown() && mean < 0.0 => "better, if the games are independent",
        Some(_) if spread.is_unknown() => "worse, if the games are independent",
        Some(_) if mean < 0.0 => "better",
        Some(_) => "worse",
        None => "too few games to tell",
    };
    let error = error.map(|error| format!(" ± {error:.2}")).unwrap_or_default();
    let shared = match games == result.tally.games {
        true => String::new(),
        false => format!(" on the {} that both sank", counted(games, "fleet")),
    };
    format!("{name} against {first}: {STRONG}{mean:+.2}{error} shots{STRONG:#}{shared}, {verdict}")
}
