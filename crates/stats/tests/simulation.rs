//! Seeded simulations of how often the figures are right. `--nocapture` prints the rates.
//!
//! Each kind of dependence is a way to draw the chance of winning anew for every set.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use arena_games::{Purpose, Rng};
use arena_stats::ratings::{self, Meeting};
use arena_stats::{Pairs, Record, SampleStats, SetSums, Sprt, Verdict};

const SET: u64 = 100;

#[derive(Clone, Copy, Debug)]
enum Games {
    Independent,
    /// In each set the chance is off by up to 0.2, as with bots that learn.
    Drifting,
    /// The first game decides its whole set, as between bots that keep one fleet.
    Locked,
}

const ALL: [Games; 3] = [Games::Independent, Games::Drifting, Games::Locked];

impl Games {
    /// The wins in one set, for a player that is `elo` stronger on average.
    fn wins(self, elo: f64, rng: &mut Rng) -> u64 {
        let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        let chance = match self {
            Self::Independent => mean,
            Self::Drifting => mean + 0.4 * (rng.fraction() - 0.5),
            Self::Locked => f64::from(rng.fraction() < mean),
        };
        (0..SET).filter(|_| rng.fraction() < chance).count() as u64
    }
}

fn no_games() -> Record {
    Record { wins: 0, losses: 0, draws: 0, pairs: None, sets: SetSums::default() }
}

fn add_set(record: &mut Record, wins: u64) {
    record.wins += wins;
    record.losses += SET - wins;
    record.sets += SetSums::of_points(wins, SET - wins, 0);
}

/// Makes sure of the percentage of `runs` in which `trial` holds.
#[track_caller]
fn assert_rate(
    name: String,
    runs: u32,
    expected: RangeInclusive<f64>,
    mut trial: impl FnMut(&mut Rng) -> bool,
) {
    let mut rng = Rng::new(1, Purpose::Search);
    let rate = 100.0 * (0..runs).filter(|_| trial(&mut rng)).count() as f64 / f64::from(runs);
    println!("{name}: {rate:.1}%");
    assert!(expected.contains(&rate), "{name}: {rate:.1}%");
}

#[test]
fn the_interval_of_a_match_holds_the_truth() {
    for games in ALL {
        for (sets, expected) in [(10, 94.0..=99.9), (100, 94.0..=97.0)] {
            assert_rate(format!("match, {games:?}, {sets} sets"), 2000, expected, |rng| {
                let mut record = no_games();
                (0..sets).for_each(|_| add_set(&mut record, games.wins(40.0, rng)));
                let figures = record.elo().zip(record.elo_error());
                figures.is_some_and(|(elo, error)| (elo - 40.0).abs() < error)
            });
        }
    }
}

#[test]
fn the_interval_of_a_few_sets_is_wide_enough() {
    for sets in [2, 3, 5] {
        assert_rate(format!("match, Drifting, {sets} sets"), 2000, 92.0..=98.0, |rng| {
            let mut record = no_games();
            (0..sets).for_each(|_| add_set(&mut record, Games::Drifting.wins(40.0, rng)));
            (record.elo().unwrap() - 40.0).abs() < record.elo_error().unwrap()
        });
    }
}

#[test]
fn the_interval_of_a_bench_holds_the_truth() {
    // The shots are even from 30 to 60, and with a bias all those of a set are up to 10 more.
    for bias in [0, 10] {
        for sets in [10, 100] {
            assert_rate(format!("bench, bias {bias}, {sets} sets"), 1000, 93.5..=98.5, |rng| {
                let mut up_to = |most: u32| (rng.fraction() * f64::from(most + 1)) as u32;
                let (mut counts, mut sums) = (BTreeMap::new(), SetSums::default());
                for _ in 0..sets {
                    let least = 30 + up_to(bias);
                    let shots = Vec::from_iter((0..SET).map(|_| least + up_to(30)));
                    shots.iter().for_each(|&shots| *counts.entry(shots).or_default() += 1);
                    sums += SetSums::of(SET, shots.iter().sum::<u32>().into());
                }
                let SampleStats { mean, error, .. } = SampleStats::of(&counts, sums).unwrap();
                (mean - 45.0 - f64::from(bias) / 2.0).abs() < 1.96 * error.unwrap()
            });
        }
    }
}

#[test]
fn the_interval_of_a_rating_holds_the_truth() {
    const TRUTH: [f64; 8] = [90.0, -90.0, 60.0, -60.0, 30.0, -30.0, 10.0, -10.0];
    // Last, only the first player's games depend on each other.
    for (own, others) in ALL.into_iter().zip(ALL).chain([(Games::Drifting, Games::Independent)]) {
        for sets in [1, 5] {
            let name = format!("rating, {own:?} among {others:?}, {sets} sets a pairing");
            assert_rate(name, 1000, 92.0..=99.0, |rng| {
                let meet = |(a, b): (usize, usize)| {
                    let (games, mut record) = (if a == 0 { own } else { others }, no_games());
                    (0..sets)
                        .for_each(|_| add_set(&mut record, games.wins(TRUTH[a] - TRUTH[b], rng)));
                    let points = [record.wins as f64, record.losses as f64];
                    Meeting { players: [a, b], points, pairs: Pairs::default(), sets: record.sets }
                };
                let meetings =
                    Vec::from_iter((0..8).flat_map(|b| (0..b).map(move |a| (a, b))).map(meet));
                let rating = ratings::fit(&meetings, &[true; 8])[0].unwrap();
                (rating.elo - TRUTH[0]).abs() < rating.error
            });
        }
    }
}

#[test]
fn a_test_accepts_the_wrong_hypothesis_once_in_twenty() {
    // The more the games depend on each other, the wider the bounds that end soon enough.
    for (games, elo1) in ALL.into_iter().zip([10.0, 20.0, 60.0]) {
        let sprt = Sprt { elo0: 0.0, elo1 };
        for (truth, wrong) in [(0.0, Verdict::H1), (elo1, Verdict::H0)] {
            assert_rate(
                format!("SPRT 0,{elo1}, {games:?}, truly {truth}"),
                1000,
                2.0..=6.5,
                |rng| {
                    let mut record = no_games();
                    while sprt.verdict(record).is_none() {
                        add_set(&mut record, games.wins(truth, rng));
                    }
                    sprt.verdict(record) == Some(wrong)
                },
            );
        }
    }
}
