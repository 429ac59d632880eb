//! A match's result, for people.

use arena_competition::{CountedGame, SeriesPlan, SeriesResult};
use arena_runner::Bot;
use arena_stats::{MIN_SETS, Record, Sprt, Verdict};
use arena_text::{counted, joined, milliseconds, push_line};

use crate::console::{FAINT, STRONG, aligned};
use crate::names_text;
use crate::series_text::headline;

pub fn write(
    bots: &[Bot],
    plan: SeriesPlan,
    results: &SeriesResult,
    sprt: Option<Sprt>,
    watch: impl Fn(&CountedGame) -> String,
) -> String {
    let tally = &results.tally;
    let names = aligned([""].into_iter().chain(bots.iter().map(|bot| bot.name.as_str())));
    let mut text = headline(plan, results) + "\n\n" + &names_text::of_bots(bots);
    let columns = "    wins   share  losses   draws  faults  ms a move";
    push_line!(text, "{FAINT}{}{columns}{FAINT:#}", names[0]);
    for (name, bot) in names[1..].iter().zip(&tally.bots) {
        let share = 100.0 * bot.wins as f64 / tally.games.max(1) as f64;
        let times =
            bot.times.mean_and_longest().map_or("-".to_owned(), |(mean, _)| milliseconds(mean));
        let (wins, losses, draws, faults) = (bot.wins, bot.losses, bot.draws, bot.faults.total());
        push_line!(text, "{name}{wins:8}{share:7.1}%{losses:8}{draws:8}{faults:8}{times:>11}");
    }
    let record = tally.record();
    push_line!(text, "\n{}", strength(&bots[0].name, &bots[1].name, record));
    if let Some(pairs) = record.pairs {
        let (name, counts) = (&bots[0].name, joined(pairs, ", "));
        push_line!(text, "Pairs that gave {name} 0, ½, 1, 1½ and 2 points: {counts}");
    }
    if let Some(sprt) = sprt {
        push_line!(text, "{}", test_result(&bots[0].name, sprt, record));
    }
    if let both_lost @ 1.. = tally.games - record.wins - record.losses - record.draws {
        push_line!(text, "Both forfeited {}, left out here", counted(both_lost, "game"));
    }
    for (Bot { name, .. }, bot) in bots.iter().zip(&tally.bots) {
        if let Some(game) = &bot.first_loss {
            let serial = game.serial;
            push_line!(text, "\nTo watch {name} lose game {serial}:\n  {}", watch(game));
        }
    }
    text
}

fn test_result(first: &str, sprt @ Sprt { elo0, elo1 }: Sprt, record: Record) -> String {
    let nearer = |verdict, near: f64, far: f64| {
        format!("{STRONG}{verdict}{STRONG:#}, {first} is nearer to {near:+} Elo than to {far:+}")
    };
    let verdict = match sprt.verdict(record) {
        Some(Verdict::H1) => nearer("H1", elo1, elo0),
        Some(Verdict::H0) => nearer("H0", elo0, elo1),
        None if record.spread().has_too_few_sets() => {
            format!("no verdict between {elo0:+} and {elo1:+} Elo before {MIN_SETS} sets")
        }
        None => format!("no verdict between {elo0:+} and {elo1:+} Elo"),
    };
    let (llr, bound) = (sprt.llr(record), Sprt::bound());
    format!("SPRT: {verdict} (LLR {llr:+.2}, bounds ±{bound:.2})")
}

fn strength(first: &str, second: &str, record: Record) -> String {
    let spread = record.spread();
    let level = |is_sure| if is_sure { "95%" } else { "95%, if the games are independent" };
    let elo = match (record.elo(), record.elo_error()) {
        (Some(elo), Some(error)) => {
            format!("{STRONG}{elo:+.1} ± {error:.1}{STRONG:#} ({})", level(!spread.is_unknown()))
        }
        (Some(elo), None) => {
            format!("{STRONG}{elo:+.1}{STRONG:#}, from results too few or too alike for an error")
        }
        (None, _) if record.wins + record.losses == 0 => return "Elo: no game was decided".into(),
        (None, _) => match (record.least_elo_of_sweep(), level(!spread.has_too_few_sets())) {
            (..=0.0, _) => "too few games to tell".to_owned(),
            (least, level) if record.wins > 0 => {
                format!("a clean sweep, so above {least:+.0} ({level})")
            }
            (least, level) => format!("no win at all, so below {:+.0} ({level})", -least),
        },
    };
    let likelihood = record.superiority().filter(|_| !spread.is_unknown()).map(|likelihood| {
        let percent = likelihood * 100.0;
        format!("\nLikelihood of superiority (that {first} is stronger): {percent:.2}%")
    });
    format!("Elo of {first} against {second}: {elo}{}", likelihood.unwrap_or_default())
}
