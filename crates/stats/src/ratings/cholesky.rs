//! Solves the linear equations of the fit.

/// The Cholesky factor of a positive definite matrix. Each row ends at the diagonal.
#[derive(Default)]
pub struct Factored(Vec<Vec<f64>>);

impl Factored {
    pub fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for index in 0..rows.len() {
            let (done, rest) = rows.split_at_mut(index);
            let (left, diagonal) = rest[0].split_at_mut(index);
            substitute(done, left);
            diagonal[0] = (diagonal[0] - dot(left, left)).sqrt();
        }
        Self(rows)
    }

    /// The vector that the matrix turns into `product`.
    pub fn solve(&self, product: &[f64]) -> Vec<f64> {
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

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
