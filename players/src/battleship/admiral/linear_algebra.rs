//! The few operations on vectors and matrices that the models need.
//!
//! Of two vectors of unequal length, the longer is cut short.

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

/// Solves `matrix` × x = `values` by Cholesky's method. The matrix is positive definite, and given
/// as its lower triangle.
pub fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for index in 0..values.len() {
        let (above, rest) = matrix.split_at_mut(index);
        let row = &mut rest[0];
        for (column, other) in above.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], other)) / other[column];
        }
        row[index] = (row[index] - dot(&row[..index], row)).max(1e-12).sqrt();
        values[index] = (values[index] - dot(&row[..index], &values)) / row[index];
    }
    for (index, row) in matrix.iter().enumerate().rev() {
        values[index] /= row[index];
        let value = values[index];
        add_scaled(&mut values[..index], row, -value);
    }
    values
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
