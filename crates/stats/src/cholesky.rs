//! Solves the linear equations of a fit by Newton's method.

const LANES: usize = 8;

/// The Cholesky factor of a positive definite matrix. Each row ends at the diagonal, and leaves out
/// any zeros at its start, as the factor has zeros there too.
#[derive(Default)]
pub struct Factored(Vec<Vec<f64>>);

impl Factored {
    pub fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for index in 0..rows.len() {
            let (done, rest) = rows.split_at_mut(index);
            let length = rest[0].len() - 1;
            let (left, diagonal) = rest[0].split_at_mut(length);
            substitute(&done[index - length..], left);
            diagonal[0] = (diagonal[0] - dot(left, left)).sqrt();
        }
        Self(rows)
    }

    /// The vector that the matrix turns into `product`.
    pub fn solve(&self, product: &[f64]) -> Vec<f64> {
        let mut vector = product.to_vec();
        substitute(&self.0, &mut vector);
        for (index, row) in self.0.iter().enumerate().rev() {
            let (left, diagonal) = row.split_at(row.len() - 1);
            vector[index] /= diagonal[0];
            let (solved, above) = (vector[index], &mut vector[index - left.len()..index]);
            above.iter_mut().zip(left).for_each(|(x, factor)| *x -= factor * solved);
        }
        vector
    }

    pub fn inverse(&self) -> Vec<Vec<f64>> {
        let unit = |one| Vec::from_iter((0..self.0.len()).map(|other| f64::from(one == other)));
        (0..self.0.len()).map(|row| self.solve(&unit(row))).collect()
    }
}

/// Forward substitution, in place.
fn substitute(rows: &[Vec<f64>], vector: &mut [f64]) {
    for (index, row) in rows.iter().enumerate() {
        let (left, diagonal) = row.split_at(row.len() - 1);
        vector[index] = (vector[index] - dot(left, &vector[..index])) / diagonal[0];
    }
}

/// The shorter one lacks zeros at its start.
///
/// Several sums are kept side by side, as with one each addition would wait for the one before.
pub(crate) fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    let ((left, left_rest), (right, right_rest)) = (
        left[left.len() - length..].as_chunks::<LANES>(),
        right[right.len() - length..].as_chunks::<LANES>(),
    );
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        (0..LANES).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    sums.into_iter().chain(left_rest.iter().zip(right_rest).map(|(left, right)| left * right)).sum()
}
