//! One bot's result, for people.

use std::collections::BTreeMap;

use arena_competition::SeriesPlan;
use arena_stats::SampleStats;
use arena_text::{counted, milliseconds, printable, push_line};

use super::result::Bench;
use crate::console::STRONG;
use crate::series_text::headline;

const MAX_BARS: u32 = 16;
const MAX_BAR_WIDTH: u64 = 40;

pub fn write(plan: SeriesPlan, bench: &Bench<'_>, placed_by: Option<&str>) -> String {
    let Bench { bot, result: results, .. } = bench;
    let (name, tally) = (&bot.name, &results.tally.bots[0]);
    let mut text = format!("{}{}\n\n", headline(plan, results), whose_fleets(placed_by));
    let Some(shots) = results.tally.scores() else {
        return text + &format!("{name} sank no fleet\n");
    };
    let SampleStats { mean, median, least, most, .. } = shots;
    let at_least = if shots.spread.is_unknown() { "at least " } else { "" };
    let error = shots.error.map(|error| format!(" ± {error:.2}")).unwrap_or_default();
    push_line!(
        text,
        "{name} needs {STRONG}{mean:.2}{error} shots{STRONG:#} (± {at_least}one standard error)"
    );
    push_line!(text, "Median {median}, best {least}, worst {most}");
    if let Some((mean, longest)) = tally.times.mean_and_longest() {
        let (mean, longest) = (milliseconds(mean), milliseconds(longest));
        push_line!(text, "{mean} ms a move, {longest} at most");
    }
    if tally.losses > 0 {
        push_line!(text, "It forfeited {}, left out here", counted(tally.losses, "game"));
    }
    text + "\n" + &histogram(&tally.winning_scores, shots) + &worst_games(bench)
}

/// The end of a headline.
pub fn whose_fleets(placed_by: Option<&str>) -> String {
    placed_by.map(|name| format!(", at the fleets of {}", printable(name, 100))).unwrap_or_default()
}

/// A paragraph, which is empty if it sank no fleet.
pub fn worst_games(bench: &Bench<'_>) -> String {
    let mut text = String::new();
    for (shots, game) in &bench.result.tally.bots[0].highest_wins {
        let (shots, serial) = (counted(*shots, "shot"), game.serial);
        push_line!(text, "  game {serial}, {shots}:\n    {}", bench.watch(game));
    }
    if text.is_empty() {
        return text;
    }
    format!("\nTo watch the worst games of {}:\n{text}", bench.bot.name)
}

fn histogram(counts: &BTreeMap<u32, u64>, SampleStats { least, most, .. }: SampleStats) -> String {
    let fits = |width: &u32| most / width - least / width < MAX_BARS;
    let width = [1, 2, 5, 10, 20].into_iter().find(fits).unwrap_or(50);
    let bars: Vec<(u32, u64)> = (least / width..=most / width)
        .map(|bar| {
            (bar * width, counts.range(bar * width..(bar + 1) * width).map(|(_, n)| n).sum())
        })
        .collect();
    let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or(1);
    let mut text = format!("{:>7} {:>8}\n", "shots", "games");
    for (from, games) in bars {
        let label =
            if width == 1 { from.to_string() } else { format!("{from}-{}", from + width - 1) };
        let bar = "█".repeat((games * MAX_BAR_WIDTH).div_ceil(tallest) as usize);
        push_line!(text, "{}", format!("{label:>7} {games:>8}  {bar}").trim_end());
    }
    text
}
