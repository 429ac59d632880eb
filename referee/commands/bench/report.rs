//! A bench's result, for people and as JSON.

use std::collections::BTreeMap;

use arena_competition::json::{BotData, line};
use arena_competition::{CountedGame, RunData, SeriesPlan, SeriesResult};
use arena_runner::Bot;
use arena_stats::SampleStats;
use arena_text::{counted, milliseconds, push_line};
use serde::Serialize;

use crate::console::STRONG;
use crate::series_text::headline;

const MAX_BARS: u32 = 16;
const MAX_BAR_WIDTH: u64 = 40;

/// Scripts rely on these keys, so they may only be added to.
#[derive(Serialize)]
struct BenchData<'a> {
    #[serde(flatten)]
    run: RunData,
    #[serde(flatten)]
    bot: BotData<'a>,
    forfeits: u64,
    mean: Option<f64>,
    error: Option<f64>,
    median: Option<f64>,
    best: Option<u32>,
    worst: Option<u32>,
    histogram: &'a BTreeMap<u32, u64>,
}

pub fn json(bot: &Bot, plan: SeriesPlan, results: &SeriesResult) -> String {
    let tally = &results.tally.bots[0];
    let shots = results.tally.scores();
    line(&BenchData {
        run: RunData::new(plan, results, shots.map(|shots| shots.spread)),
        bot: BotData::timed(bot, tally),
        forfeits: tally.losses,
        mean: shots.map(|shots| shots.mean),
        error: shots.and_then(|shots| shots.error),
        median: shots.map(|shots| shots.median),
        best: shots.map(|shots| shots.least),
        worst: shots.map(|shots| shots.most),
        histogram: &tally.winning_scores,
    })
}

pub fn text(
    bot: &Bot,
    plan: SeriesPlan,
    results: &SeriesResult,
    watch: impl Fn(CountedGame) -> String,
) -> String {
    let (name, tally) = (&bot.name, &results.tally.bots[0]);
    let mut text = headline(plan, results) + "\n\n";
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
    push_line!(text, "\n{}", histogram(&tally.winning_scores, shots));
    if let Some((_, game)) = tally.highest_win {
        push_line!(text, "To watch its worst game:\n  {}", watch(game));
    }
    text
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
