//! The few operations on vectors that the models need.
//!
//! Of two vectors of unequal length, the longer is cut short.

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// With a mean of 0 and a standard deviation of 1, or all 0 if they are all the same.
pub fn standardised(mut values: Vec<f64>) -> Vec<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    values.iter_mut().for_each(|value| *value -= mean);
    let spread = (dot(&values, &values) / count).sqrt();
    values.iter_mut().for_each(|value| *value /= spread.max(1e-6));
    values
}
