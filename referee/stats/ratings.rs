//! Ratings for many players at once: the Bradley-Terry model, fitted by Newton's method.
//!
//! Each player is also given one drawn game against a player rated 0. That is too little to move
//! a rating that has games behind it, but keeps it finite for one that won or lost them all.

use super::elo::{ELO_PER_LOGIT, Z_95};

/// No step moves a strength by more than this, so that Newton's method cannot overshoot for ever.
const LONGEST_STEP: f64 = 1.0;
const MOST_STEPS: usize = 200;

/// Games between two players. A draw is half a point for each.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub players: [usize; 2],
    pub points: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

/// A rating for each player that has a game. Those that `anchor` the scale average 0.
pub fn fit(meetings: &[Meeting], anchor: &[bool]) -> Vec<Option<Rating>> {
    let players = anchor.len();
    let mut strengths = vec![0.0; players];
    let mut information = Factored(Vec::new());
    for _ in 0..MOST_STEPS {
        let surprise;
        (surprise, information) = slopes(meetings, &strengths);
        let step = information.solve(&surprise);
        let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        let scale = (LONGEST_STEP / longest).min(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += scale * step);
        if longest < 1e-7 {
            break;
        }
    }

    let mut has_played = vec![false; players];
    let played = meetings.iter().filter(|meeting| meeting.points != [0.0; 2]);
    played.flat_map(|meeting| meeting.players).for_each(|player| has_played[player] = true);
    let weights: Vec<f64> = (0..players).map(|i| f64::from(anchor[i] && has_played[i])).collect();
    let total = weights.iter().sum::<f64>().max(1.0);
    let rating = |player: usize| {
        // The player's strength less the mean, as a weighted sum of all strengths.
        let mut contrast: Vec<f64> = weights.iter().map(|weight| -weight / total).collect();
        contrast[player] += 1.0;
        let variance = dot(&contrast, &information.solve(&contrast));
        let elo = ELO_PER_LOGIT * dot(&contrast, &strengths);
        Rating { elo, error: Z_95 * ELO_PER_LOGIT * variance.sqrt() }
    };
    (0..players).map(|player| has_played[player].then(|| rating(player))).collect()
}

/// The points that each player has beyond those expected, and the Fisher information.
fn slopes(meetings: &[Meeting], strengths: &[f64]) -> (Vec<f64>, Factored) {
    let chance = |lead: f64| 1.0 / (1.0 + (-lead).exp());
    let mut surprise: Vec<f64> = strengths.iter().map(|&own| 0.5 - chance(own)).collect();
    let mut information: Vec<Vec<f64>> = (1..=strengths.len()).map(|n| vec![0.0; n]).collect();
    for (player, &own) in strengths.iter().enumerate() {
        information[player][player] = chance(own) * chance(-own);
    }
    for &Meeting { players: [a, b], points } in meetings {
        let lead = strengths[a] - strengths[b];
        let beyond = points[0] * chance(-lead) - points[1] * chance(lead);
        let weight = (points[0] + points[1]) * chance(lead) * chance(-lead);
        surprise[a] += beyond;
        surprise[b] -= beyond;
        information[a][a] += weight;
        information[b][b] += weight;
        information[a.max(b)][a.min(b)] -= weight;
    }
    (surprise, Factored::new(information))
}

/// The Cholesky factor of a positive definite matrix. Each row ends at the diagonal.
struct Factored(Vec<Vec<f64>>);

impl Factored {
    fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for index in 0..rows.len() {
            let (done, rest) = rows.split_at_mut(index);
            let (left, diagonal) = rest[0].split_at_mut(index);
            substitute(done, left);
            diagonal[0] = (diagonal[0] - dot(left, left)).sqrt();
        }
        Self(rows)
    }

    /// The vector that the matrix turns into `product`.
    fn solve(&self, product: &[f64]) -> Vec<f64> {
        let mut vector = product.to_vec();
        substitute(&self.0, &mut vector);
        for (index, row) in self.0.iter().enumerate().rev() {
            vector[index] /= row[index];
            let solved = vector[index];
            vector.iter_mut().zip(&row[..index]).for_each(|(x, factor)| *x -= factor * solved);
        }
        vector
    }
}

/// Forward substitution, in place.
fn substitute(rows: &[Vec<f64>], vector: &mut [f64]) {
    for (index, row) in rows.iter().enumerate() {
        vector[index] = (vector[index] - dot(&row[..index], vector)) / row[index];
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
mod tests {
    use arena_games::chance::{Chance, Purpose};

    use super::super::elo::score_of;
    use super::*;

    fn rate(meetings: &[(usize, usize, f64, f64)], players: usize) -> Vec<Rating> {
        let meeting = |&(a, b, won, lost)| Meeting { players: [a, b], points: [won, lost] };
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
    fn the_interval_holds_the_truth_95_times_in_100_in_any_order_of_games() {
        let truth = [-200.0, -90.0, -10.0, 40.0, 110.0, 150.0];
        let mut chance = Chance::new(1, Purpose::Search);
        let mut held = 0;
        for _ in 0..500 {
            let mut meetings = Vec::new();
            for (a, b) in (0..6).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let won = (0..40).filter(|_| chance.fraction() < score_of(truth[a] - truth[b]));
                let won = won.count() as f64;
                meetings.push((a, b, won, 40.0 - won));
            }
            let ratings = rate(&meetings, 6);
            held +=
                (0..6).filter(|&i| (ratings[i].elo - truth[i]).abs() < ratings[i].error).count();
            chance.shuffle(&mut meetings);
            assert!((rate(&meetings, 6)[0].elo - ratings[0].elo).abs() < 1e-6);
        }
        assert!((2800..=2900).contains(&held), "{held} of 3000");
    }
}
