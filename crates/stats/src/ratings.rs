//! Ratings for many players at once: the Bradley-Terry model, fitted by Newton's method.
//!
//! Each player is also given one drawn game against a player rated 0. That is too little to move
//! a rating that has games behind it, but keeps it finite for one that won or lost them all.

mod model;
mod residuals;

use crate::cholesky::{Factored, dot};
use crate::elo::ELO_PER_LOGIT;
use crate::quantile::Z_95;
use crate::sets::Spread;
use residuals::Residuals;

pub use model::Meeting;
pub(crate) use model::chance;

/// No step moves a strength by more than this, so that Newton's method cannot overshoot for ever.
const MAX_STEP_SIZE: f64 = 1.0;
const MAX_STEPS: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
    pub spread: Spread,
}

/// A rating for each player that has a game. Those that `anchor` the scale average 0.
pub fn fit(meetings: &[Meeting], anchor: &[bool]) -> Vec<Option<Rating>> {
    let mut meetings = meetings.to_vec();
    meetings.retain(|meeting| meeting.points != [0.0; 2]);
    let rated = in_order_of_leaving(&meetings, anchor.len());
    let mut places = vec![None; anchor.len()];
    rated.iter().enumerate().for_each(|(place, &player)| places[player] = Some(place));
    for meeting in &mut meetings {
        meeting.players = meeting.players.map(|player| places[player].unwrap_or_default());
    }
    let fitted = fit_all(&meetings, &Vec::from_iter(rated.iter().map(|&player| anchor[player])));
    places.into_iter().map(|place| Some(fitted[place?])).collect()
}

/// The players who have a game, by the last to join whom they met. A league's versions meet only
/// those of their own time, so in this order most of the matrix is zeros that cost nothing.
fn in_order_of_leaving(meetings: &[Meeting], players: usize) -> Vec<usize> {
    let mut last = vec![None; players];
    for &Meeting { players: [a, b], .. } in meetings {
        [a, b].into_iter().for_each(|player| last[player] = last[player].max(Some(a.max(b))));
    }
    let mut rated = Vec::from_iter((0..players).filter(|&player| last[player].is_some()));
    rated.sort_by_key(|&player| last[player]);
    rated
}

/// For players who all have a game.
fn fit_all(meetings: &[Meeting], anchor: &[bool]) -> Vec<Rating> {
    let players = anchor.len();
    let mut strengths = vec![0.0; players];
    let mut information = Factored::default();
    for _ in 0..MAX_STEPS {
        let gradient;
        (gradient, information) = slopes(meetings, &strengths);
        let step = information.solve(&gradient);
        let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        let scale = (MAX_STEP_SIZE / longest).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += scale * step);
        if longest < 1e-7 {
            break;
        }
    }

    let weights = Vec::from_iter(anchor.iter().copied().map(f64::from));
    let total = weights.iter().sum::<f64>().max(1.0);
    let dispersion = dispersion(meetings, &strengths, players.saturating_sub(1));
    let inverse = information.inverse();
    let residuals = Residuals::new(meetings, &strengths, &inverse);
    let on_mean = information.solve(&Vec::from_iter(weights.iter().map(|weight| weight / total)));
    let rating = |player: usize| {
        // The player's strength less the mean, as a weighted sum of all strengths.
        let mut contrast: Vec<f64> = weights.iter().map(|weight| -weight / total).collect();
        contrast[player] += 1.0;
        let influence =
            Vec::from_iter(inverse[player].iter().zip(&on_mean).map(|(own, mean)| own - mean));
        let variance = dispersion * dot(&contrast, &influence);
        let spread = residuals.spread(&influence, variance);
        let elo = ELO_PER_LOGIT * dot(&contrast, &strengths);
        Rating { elo, error: Z_95 * ELO_PER_LOGIT * (variance * spread.inflation()).sqrt(), spread }
    };
    (0..players).map(rating).collect()
}

/// How much the points of pairs vary, against those of as many independent games. It is 1 if there
/// are no pairs, and is drawn toward 1 while they are few.
fn dispersion(meetings: &[Meeting], strengths: &[f64], unknowns: usize) -> f64 {
    let (mut seen, mut foreseen, mut trials) = (0.0, 0.0, 0);
    for &Meeting { players: [a, b], pairs, .. } in meetings {
        let win = chance(strengths[a] - strengths[b]);
        for (half_points, count) in pairs.0.into_iter().enumerate() {
            seen += count as f64 * (half_points as f64 / 2.0 - 2.0 * win).powi(2);
            foreseen += count as f64 * 2.0 * win * (1.0 - win);
        }
        trials += pairs.count();
    }
    // The fit has taken up the spread of one pair for each unknown.
    let free = trials.saturating_sub(unknowns as u64) as f64 / trials.max(1) as f64;
    (seen + 1.0) / (free * foreseen + 1.0)
}

/// The points that each player has beyond those expected, and the Fisher information.
fn slopes(meetings: &[Meeting], strengths: &[f64]) -> (Vec<f64>, Factored) {
    let mut gradient: Vec<f64> = strengths.iter().map(|&own| 0.5 - chance(own)).collect();
    // Each row from its diagonal backwards, for as far as it has anything.
    let mut information =
        Vec::from_iter(strengths.iter().map(|&own| vec![chance(own) * chance(-own)]));
    for &Meeting { players: [a, b], points, .. } in meetings {
        let lead = strengths[a] - strengths[b];
        let beyond = points[0] * chance(-lead) - points[1] * chance(lead);
        let weight = (points[0] + points[1]) * chance(lead) * chance(-lead);
        gradient[a] += beyond;
        gradient[b] -= beyond;
        information[a][0] += weight;
        information[b][0] += weight;
        let (row, distance) = (&mut information[a.max(b)], a.abs_diff(b));
        row.resize(row.len().max(distance + 1), 0.0);
        row[distance] -= weight;
    }
    information.iter_mut().for_each(|row| row.reverse());
    (gradient, Factored::new(information))
}

#[cfg(test)]
mod tests {
    use arena_games::{Purpose, Rng};

    use super::super::elo::score_of;
    use super::*;
    use crate::{Pairs, SetSums};

    fn rate(meetings: &[(usize, usize, f64, f64)], players: usize) -> Vec<Rating> {
        let meeting = |&(a, b, won, lost)| Meeting {
            players: [a, b],
            points: [won, lost],
            pairs: Pairs::default(),
            sets: SetSums::default(),
        };
        let meetings: Vec<_> = meetings.iter().map(meeting).collect();
        fit(&meetings, &vec![true; players]).into_iter().flatten().collect()
    }

    #[test]
    fn two_players_are_as_far_apart_as_in_a_match() {
        let [a, b] = rate(&[(0, 1, 5600.0, 4400.0)], 2)[..] else { panic!() };
        assert_eq!(format!("{:.1} {:.1} {:.1}", a.elo, b.elo, a.error), "20.9 -20.9 3.4");
    }

    #[test]
    fn winning_or_losing_everything_is_finite_and_no_game_is_no_rating() {
        let chain: Vec<_> = (0..49).map(|player| (player, player + 1, 1e9, 0.0)).collect();
        let ratings = rate(&chain, 51);
        assert_eq!(ratings.len(), 50);
        assert!(ratings.iter().all(|rating| rating.elo.is_finite() && rating.error.is_finite()));
        assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo));
    }

    #[test]
    fn the_order_of_the_players_changes_no_rating() {
        let mut rng = Rng::new(1, Purpose::Search);
        let near = (0..60).flat_map(|a| [1, 2, 5].map(|gap| (a, a + gap)));
        let meetings = near.chain((7..65).step_by(3).map(|a| (0, a)));
        let meetings =
            Vec::from_iter(meetings.map(|(a, b)| (a, b, 1.0 + 40.0 * rng.fraction(), 20.0)));
        let mut order = Vec::from_iter(0..65);
        rng.shuffle(&mut order);
        let shuffled = meetings.iter().map(|&(a, b, won, lost)| (order[a], order[b], won, lost));
        let (ratings, shuffled) = (rate(&meetings, 65), rate(&Vec::from_iter(shuffled), 65));
        for (one, other) in ratings.iter().zip(order.iter().map(|&place| shuffled[place])) {
            assert!((one.elo - other.elo).abs() < 1e-6 && (one.error - other.error).abs() < 1e-6);
        }
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100_in_any_order_of_games() {
        let truth = [-200.0, -90.0, -10.0, 40.0, 110.0, 150.0];
        let mut rng = Rng::new(1, Purpose::Search);
        let mut held = 0;
        for _ in 0..500 {
            let mut meetings = Vec::new();
            for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let won = (0..40).filter(|_| rng.fraction() < score_of(truth[a] - truth[b]));
                let won = won.count() as f64;
                meetings.push((a, b, won, 40.0 - won));
            }
            let ratings = rate(&meetings, 6);
            held +=
                (0..6).filter(|&i| (ratings[i].elo - truth[i]).abs() < ratings[i].error).count();
            rng.shuffle(&mut meetings);
            assert!((rate(&meetings, 6)[0].elo - ratings[0].elo).abs() < 1e-6);
        }
        assert!((2800..=2900).contains(&held), "{held} of 3000");
    }

    #[test]
    fn the_interval_also_holds_the_truth_95_times_in_100_where_pairs_share_their_luck() {
        let truth = [-120.0, -30.0, 40.0, 110.0];
        let mut rng = Rng::new(1, Purpose::Search);
        // The luck of a pair goes with the seat, and so cancels out, or else with the player.
        let seconds: [fn(f64) -> f64; 2] = [|luck| 1.0 - luck, |luck| luck];
        for second in seconds {
            let mut held = 0;
            for _ in 0..500 {
                let mut meet = |(a, b): (usize, usize)| {
                    let mut meeting = Meeting {
                        players: [a, b],
                        points: [0.0; 2],
                        pairs: Pairs::default(),
                        sets: SetSums::default(),
                    };
                    for luck in std::iter::repeat_with(|| rng.fraction()).take(40) {
                        let wins =
                            [luck, second(luck)].map(|luck| luck < score_of(truth[a] - truth[b]));
                        wins.iter().for_each(|&wins| meeting.points[usize::from(!wins)] += 1.0);
                        meeting.pairs.0[2 * wins.iter().filter(|&&wins| wins).count()] += 1;
                    }
                    meeting
                };
                let meetings =
                    Vec::from_iter((0..4).flat_map(|a| (0..a).map(move |b| (a, b))).map(&mut meet));
                let ratings = fit(&meetings, &[true; 4]).into_iter().flatten().zip(truth);
                held +=
                    ratings.filter(|(rating, elo)| (rating.elo - elo).abs() < rating.error).count();
            }
            assert!((1850..=1950).contains(&held), "{held} of 2000");
        }
    }
}
