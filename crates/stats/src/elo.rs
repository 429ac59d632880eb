//! The Elo difference between two players, by the normal approximation that cutechess and
//! fastchess use, widened by the [variance between sets](crate::sets).

use crate::quantile::Z_95;
use crate::sets::{SetSums, Spread};

pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// One player's results against another.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// Where games share their luck in pairs, how many gave the player each number of half points.
    pub pairs: Option<[u64; 5]>,
    /// Of the player's half points.
    pub sets: SetSums,
}

impl Record {
    /// How much stronger the player is, unless it won or lost everything.
    pub fn elo(self) -> Option<f64> {
        finite(elo_of(self.score()))
    }

    /// Half the width of the 95% interval, unless that has no end or no width.
    pub fn elo_error(self) -> Option<f64> {
        let (score, reach) = (self.score(), Z_95 * self.standard_error()?);
        let independent = (elo_of(score + reach) - elo_of(score - reach)) / 2.0;
        finite(independent * self.spread().inflation().sqrt())
    }

    /// The likelihood of superiority: that the player is the stronger one. Draws alone say nothing.
    pub fn superiority(self) -> Option<f64> {
        if self.draws == 0 && (self.wins == 0) != (self.losses == 0) {
            // A clean sweep has no spread, which would make even one game a certainty. This is the
            // exact figure if any chance of winning was as likely as another beforehand.
            let doubt = 0.5_f64.powf(self.sure_trials() + 1.0);
            return Some(if self.wins > 0 { 1.0 - doubt } else { doubt });
        }
        let z = (self.score() - 0.5) / self.standard_error()? / self.spread().inflation().sqrt();
        finite(libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0)
    }

    /// After a clean sweep, the difference at which one that long would come once in twenty. Too
    /// few sets would say nothing, so then the games are taken as independent.
    pub fn least_elo_of_sweep(self) -> f64 {
        let trials =
            if self.spread().has_too_few_sets() { self.trials() } else { self.sure_trials() };
        elo_of(0.05_f64.powf(1.0 / trials))
    }

    pub fn spread(self) -> Spread {
        // A half point is half of a score of 1.
        let error = 2.0 * self.standard_error().unwrap_or(0.0);
        self.sets.spread(error * error, self.trials() as u64)
    }

    /// How often each score came in a game or a pair, from the worst up.
    pub fn counts(self) -> Vec<u64> {
        self.pairs.map_or(vec![self.losses, self.draws, self.wins], Vec::from)
    }

    fn trials(self) -> f64 {
        self.counts().iter().sum::<u64>() as f64
    }

    /// Sets that all ended alike may each have been decided by its first game. Of a single set,
    /// as everywhere, the games are counted.
    fn sure_trials(self) -> f64 {
        let spread = self.spread();
        if spread.is_unknown() { self.trials() } else { self.trials().min(spread.freedom + 1.0) }
    }

    /// The sum of `term` over the score of every trial.
    fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        let counts = self.counts();
        let best = (counts.len() - 1) as f64;
        let counts = counts.iter().enumerate();
        counts.map(|(points, &count)| count as f64 * term(points as f64 / best)).sum()
    }

    fn score(self) -> f64 {
        self.sum(|score| score) / self.trials()
    }

    /// Trials that all ended alike do not show how much they can vary.
    fn standard_error(self) -> Option<f64> {
        let is_spread = self.counts().iter().filter(|&&count| count > 0).count() > 1;
        is_spread.then(|| self.sum(|score| (score - self.score()).powi(2)).sqrt() / self.trials())
    }
}

/// The share of the points that a player gets who is `elo` stronger.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

fn finite(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(wins: u64, losses: u64, draws: u64) -> [Option<String>; 3] {
        let record = Record { wins, losses, draws, pairs: None, sets: SetSums::default() };
        let percent = record.superiority().map(|likelihood| likelihood * 100.0);
        [record.elo(), record.elo_error(), percent].map(|value| Some(format!("{:.2}", value?)))
    }

    #[test]
    fn figures_agree_with_those_of_fastchess_and_cutechess() {
        let some = |texts: [&str; 3]| texts.map(|text| Some(text.to_owned()));
        assert_eq!(figures(76, 89, 123), some(["-15.69", "30.46", "15.53"]));
        assert_eq!(figures(136, 96, 111), some(["40.70", "30.43", "99.60"]));
        assert_eq!(figures(34, 356, 0), some(["-407.99", "63.16", "0.00"]));
    }

    #[test]
    fn pairs_are_counted_as_one_trial_each() {
        for (pairs, expected) in [
            ([34, 54, 63, 64, 75], "55.58 27.65 100.00"),
            ([332, 433, 498, 333, 334], "-8.64 10.33 5.05"),
        ] {
            let record = Record {
                wins: 1,
                losses: 1,
                draws: 0,
                pairs: Some(pairs),
                sets: SetSums::default(),
            };
            let [elo, error, los] =
                [record.elo(), record.elo_error(), record.superiority()].map(Option::unwrap);
            assert_eq!(format!("{elo:.2} {error:.2} {:.2}", 100.0 * los), expected);
        }
    }

    #[test]
    fn what_is_infinite_or_undefined_is_left_out() {
        assert_eq!(figures(20, 0, 0), [None, None, Some("100.00".into())]);
        assert_eq!(figures(0, 20, 0), [None, None, Some("0.00".into())]);
        assert_eq!(figures(1, 0, 0), [None, None, Some("75.00".into())]);
        assert_eq!(figures(0, 0, 0), [None, None, None]);
        assert_eq!(figures(0, 0, 9), [Some("0.00".into()), None, None]);
        for pairs in [[0, 0, 2, 0, 0], [0, 0, 0, 2, 0]] {
            let alike = Record {
                wins: 2,
                losses: 0,
                draws: 2,
                pairs: Some(pairs),
                sets: SetSums::default(),
            };
            assert_eq!([alike.elo_error(), alike.superiority()], [None; 2]);
        }
        assert_eq!(figures(19, 1, 0)[..2], [Some("511.50".into()), None]);
    }
}
