//! The sequential probability ratio test, in the generalised form of Michel Van den Bergh that
//! fastchess uses too: each hypothesis fixes the expected score, and leaves the share of draws free.

use std::str::FromStr;

use crate::elo::{Record, score_of};

/// How often the test may accept the wrong hypothesis: α and β.
const RISK: f64 = 0.05;

/// Stands for a count of zero, so that a clean sweep has a finite likelihood under any score.
const TRACE: f64 = 1e-3;

const MAX_ELO: f64 = 1000.0;

/// Whether a player is `elo0` stronger than its opponent (H0), or `elo1` (H1).
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Verdict {
    H0,
    H1,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from 0.
    pub fn bound() -> f64 {
        ((1.0 - RISK) / RISK).ln()
    }

    /// The log-likelihood ratio. Games that depend on each other count for less, in proportion.
    pub fn llr(self, record: Record) -> f64 {
        self.llr_of(&record.counts()) / record.spread().inflation()
    }

    /// There is none until there are sets enough to show how much they differ.
    pub fn verdict(self, record: Record) -> Option<Verdict> {
        let llr = self.llr(record);
        let is_clear = llr.abs() >= Self::bound() && !record.spread().has_too_few_sets();
        is_clear.then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 })
    }

    /// For independent trials. `counts` are for evenly spaced scores from 0 to 1: the losses, draws
    /// and wins of single games, or the five results of a pair.
    fn llr_of(self, counts: &[u64]) -> f64 {
        if counts.iter().all(|&count| count == 0) {
            return 0.0;
        }
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }
}

/// Up to a constant, under the likeliest distribution whose mean is `score`.
///
/// That gives each result its observed share divided by `1 + tilt × gap`, where the gap is from
/// its points to `score`, and the tilt is the one at which the mean gap is zero.
fn log_likelihood(counts: &[u64], score: f64) -> f64 {
    let step = 1.0 / (counts.len() - 1) as f64;
    let results = || {
        let result = |(index, &count)| (f64::max(count as f64, TRACE), index as f64 * step - score);
        counts.iter().enumerate().map(result)
    };
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    while high - low > 1e-12 {
        let tilt = f64::midpoint(low, high);
        let drift: f64 = results().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        *(if drift > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    let tilt = f64::midpoint(low, high);
    results().map(|(count, gap)| -count * (tilt * gap).max(f64::EPSILON - 1.0).ln_1p()).sum()
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO);
        match text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            Some(_) => Err("ELO0 must be below ELO1, as in 0,10".to_owned()),
            None => Err(format!("expected two Elo differences within ±{MAX_ELO}, such as 0,10")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ratio_agrees_with_those_of_fastchess_and_cutechess() {
        let cases: [(&[u64], _, _, f64); 5] = [
            (&[21184, 40708, 21404], 0.5, 2.5, -1.57),
            (&[57030, 106593, 57433], 0.0, 2.0, -2.59),
            (&[1351, 2942, 1477], 0.0, 10.0, 2.52),
            (&[223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07),
            (&[871, 26175, 55983, 26678, 821], 0.0, 2.0, -4.98),
        ];
        for (counts, elo0, elo1, expected) in cases {
            let llr = Sprt { elo0, elo1 }.llr_of(counts);
            assert!((llr / expected - 1.0).abs() < 0.01, "{counts:?}: {llr}, not {expected}");
        }
        assert_eq!(format!("{:.2}", Sprt::bound()), "2.94");
    }

    #[test]
    fn a_clean_sweep_has_the_ratio_of_a_coin_that_is_tossed() {
        let sprt = Sprt { elo0: 0.0, elo1: 10.0 };
        for games in [1, 100, 10_000_000] {
            for (counts, chance) in [([0, 0, games], 0.514387), ([games, 0, 0], 0.485613)] {
                let expected = games as f64 * f64::ln(chance / 0.5);
                assert!((sprt.llr_of(&counts) / expected - 1.0).abs() < 0.01, "{counts:?}");
            }
        }
    }
}
