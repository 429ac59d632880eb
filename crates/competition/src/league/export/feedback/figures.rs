//! The figures of one version's feedback, each beside something to compare it with.

use arena_games::battleship;
use arena_text::milliseconds;
use maud::{Markup, html};

use crate::league::export::page::{record, title};
use crate::league::standings::{Row, Standings};

pub fn against_baselines(standings: &Standings, row: &Row) -> Markup {
    let against = |baseline: &Row| (title(&baseline.version), standings.between(row, baseline));
    html! {
        h3 { "Against the baselines" }
        (record("Baseline", standings.baselines().map(against)))
    }
}

/// How it plays, in the terms of the league's game.
pub fn style(standings: &Standings, row: &Row) -> Markup {
    let [own, opponents] = row.results.sides;
    let mean = |score: u64| format!("{:.1}", score as f64 / row.results.games.max(1) as f64);
    html! {
        @if standings.game == battleship::NAME {
            (shooting_and_hiding(standings, row))
        } @else {
            h3 { "Scores" }
            p { "It scores " b { (mean(own.score)) } " in the mean game, and its opponent " b { (mean(opponents.score)) } "." }
        }
        @if let Some((mean, longest)) = own.times.mean_and_longest() {
            h3 { "Time" }
            p { "A move takes it " (milliseconds(mean)) " ms, and the longest took " (milliseconds(longest)) " ms." }
        }
    }
}

/// By the share of shots that hit. The shots that it takes to win would leave out every lost game.
fn shooting_and_hiding(standings: &Standings, row: &Row) -> Markup {
    let share =
        |rate: Option<f64>| rate.map_or("–".into(), |rate| format!("{:.1}%", 100.0 * rate));
    let (against_it, against_others) = hiding(standings, row).unzip();
    html! {
        h3 { "Shooting" }
        p {
            b { (share(row.results.sides[0].hit_rate())) } " of its shots hit. More is better."
            @for baseline in standings.baselines().filter(|baseline| baseline.results.games > 0) {
                " " (title(&baseline.version)) " hits with " (share(baseline.results.sides[0].hit_rate())) "."
            }
        }
        h3 { "Hiding" }
        p {
            b { (share(against_it.or(row.results.sides[1].hit_rate()))) } " of the shots at its fleets hit. Less is better."
            @if against_others.is_some() {
                " At other bots' fleets, the same opponents hit with " (share(against_others)) "."
            }
        }
    }
}

/// How often its opponents hit it, and how often they would at their rate against everybody else.
fn hiding(standings: &Standings, row: &Row) -> Option<(f64, f64)> {
    let (mut shots, mut hits, mut usual_hits) = (0.0, 0.0, 0.0);
    for opponent in &standings.rows {
        let (at_it, in_all) =
            (standings.between(opponent, row).sides[0], opponent.results.sides[0]);
        if in_all.score > at_it.score {
            let usual = (in_all.hits - at_it.hits) as f64 / (in_all.score - at_it.score) as f64;
            shots += at_it.score as f64;
            hits += at_it.hits as f64;
            usual_hits += usual * at_it.score as f64;
        }
    }
    (shots > 0.0).then(|| (hits / shots, usual_hits / shots))
}
