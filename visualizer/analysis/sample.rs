//! A random sample of a log's turns or fleets, for the figures that are slow to work out. It is the
//! same every time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use arena_games::{Purpose, Rng};
use arena_render::on_every_core;
use arena_stats::{Mean, Place};

use super::figure::{Figure, SampledFigure};

/// Up to `size` of the items that are offered, each as likely as any other (reservoir sampling).
pub struct Sample<T> {
    size: usize,
    items: Vec<(Source, T)>,
    offered: usize,
    /// By the bot's index.
    offered_by: Vec<u64>,
    rng: Rng,
}

/// Whose an item is, and from which game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub bot: usize,
    pub place: Place,
}

/// What came of an item: a value, and its weight in the mean.
pub type Measurement = (Source, f64, f64);

impl<T> Sample<T> {
    pub fn new(size: usize) -> Self {
        let rng = Rng::new(0, Purpose::Search);
        Self { size, items: Vec::new(), offered: 0, offered_by: Vec::new(), rng }
    }

    /// The item is made only if it is taken.
    pub fn offer(&mut self, source: Source, make: impl FnOnce() -> T) {
        self.offered += 1;
        self.offered_by.resize(self.offered_by.len().max(source.bot + 1), 0);
        self.offered_by[source.bot] += 1;
        if self.items.len() < self.size {
            self.items.push((source, make()));
        } else if let Some(replaced) = self.items.get_mut(self.rng.below(self.offered)) {
            *replaced = (source, make());
        }
    }

    /// In a random order, so that their first are a sample too.
    pub fn shuffled(&mut self) -> &[(Source, T)] {
        self.rng.shuffle(&mut self.items);
        &self.items
    }

    /// For each bot that has offered anything, by its index.
    pub fn figures(&self, mut measurements: Vec<Measurement>) -> Vec<Option<SampledFigure>> {
        measurements.sort_by_key(|&(source, ..)| source);
        let mut means = vec![(Mean::default(), 0); self.offered_by.len()];
        for (Source { bot, place }, value, weight) in measurements {
            means[bot].0.add(place, value, weight);
            means[bot].1 += 1;
        }
        let figure = |((mean, sampled), &of)| {
            Some(SampledFigure { figure: Figure::of(&mean)?, sampled, of })
        };
        means.into_iter().zip(&self.offered_by).map(figure).collect()
    }
}

/// What `work` gives for each number below `count`, in their order.
pub fn in_parallel<R: Send + Sync>(count: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let (next, results) =
        (AtomicUsize::new(0), Vec::from_iter((0..count).map(|_| OnceLock::new())));
    on_every_core(|| {
        while let index = next.fetch_add(1, Relaxed)
            && let Some(result) = results.get(index)
        {
            result.get_or_init(|| work(index));
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
