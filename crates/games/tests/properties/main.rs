//! What must hold on every map, tried on seeded random ones.

mod brute_force;
mod driver;
mod escape;
mod heat;
mod layouts;
mod maps;
mod parsers;
mod whole_games;

use proptest::test_runner::{Config, RngSeed};

/// The seed is fixed, so a failure repeats without a regression file.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
