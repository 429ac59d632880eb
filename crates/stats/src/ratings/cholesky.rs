//! Solves the linear equations of the fit.

const LANES: usize = 8;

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

/// Several sums are kept side by side, as with one each addition would wait for the one before.
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    let ((left, left_rest), (right, right_rest)) =
        (left[..length].as_chunks::<LANES>(), right[..length].as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        (0..LANES).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.into_iter().chain(left_rest.iter().zip(right_rest).map(|(left, right)| left * right)).sum()
}
