//! How many standard errors a 95% interval reaches to each side.

/// The 97.5th percentile of the standard normal distribution.
pub const Z_95: f64 = 1.959964;

/// The 97.5th percentile of Student's t distribution, with 1 or more degrees of `freedom`.
pub fn t_95(freedom: f64) -> f64 {
    // Fisher's series in 1/ν. The last two terms are fitted, to make it right at ν = 1 and 2.
    let terms = [Z_95, 2.37227, 2.82250, 2.55585, 1.58953, 0.68, 0.726];
    terms.iter().rev().fold(0.0, |sum, term| sum / freedom + term)
}

#[test]
fn it_agrees_with_the_tables() {
    for (freedom, expected) in
        [(1.0, 12.706), (2.0, 4.303), (3.0, 3.182), (9.0, 2.262), (100.0, 1.984)]
    {
        assert!((t_95(freedom) - expected).abs() < 0.005, "{freedom}: {}", t_95(freedom));
    }
    assert_eq!(t_95(f64::INFINITY), Z_95);
}
