//! How an opponent's next fleet depends on the games so far.
//!
//! A bot that hides goes where the shots came seldom or late, or away from its earlier fleets. We
//! know all of that too, so each is a feature of a placement, and their weights are learnt.

use arena_games::battleship::{CellSet, CellValues, Layout, Placements, ShipClass};

use super::board_history::BoardHistory;
use super::choice_model::{Belief, Choice, ChoiceModel, softmax};
use super::vectors::{dot, standardised};

/// The weight that past games keep after each new one.
const DECAY: f64 = 0.98;
/// With more placements than this, over all classes, learning would take too long.
const MAX_PLACEMENTS: usize = 8_000;
/// The share of ships that are taken to be placed at random whatever the features say.
const AT_RANDOM: f64 = 0.02;
/// Before any game, opponents are thought to avoid our shots a little.
const AVOIDED: f64 = -0.03;

pub struct HidingModel {
    model: ChoiceModel,
    /// For each class of ship, the features of each placement in turn.
    features: Vec<Vec<f64>>,
    /// By ship class and placement, the likelihood ratio against uniform placement.
    ratios: Vec<Vec<f64>>,
}

/// One feature, for the placements of a class.
struct Column {
    /// Of its weight, before any game.
    mean: f64,
    values: Vec<f64>,
}

impl HidingModel {
    /// `habits` has the ratios of a model that pays no heed to the shots. A larger `deviation` of
    /// the weights learns from fewer games. `None` on a map that is too large.
    pub fn new(
        history: &BoardHistory,
        habits: &[Vec<f64>],
        placements: &Placements,
        deviation: f64,
    ) -> Option<Self> {
        if habits.iter().map(Vec::len).sum::<usize>() > MAX_PLACEMENTS {
            return None;
        }
        let columns = columns(history, placements.classes().first()?, &habits[0]);
        let mut priors: Vec<_> =
            columns.iter().map(|column| Belief { mean: column.mean, deviation }).collect();
        priors[0].deviation = 0.3;
        // Each feature has a second weight, which is added for the shortest ship.
        priors.resize(2 * columns.len(), Belief { mean: 0.0, deviation: 0.7 * deviation });
        let model = ChoiceModel::new(priors, DECAY);
        let mut new = Self { model, features: Vec::new(), ratios: Vec::new() };
        new.predict(history, habits, placements);
        Some(new)
    }

    pub fn ratios(&self) -> &[Vec<f64>] {
        &self.ratios
    }

    /// Learns from a layout, and returns the likelihood ratio that the model gave it beforehand.
    pub fn add(&mut self, layout: &Layout, placements: &Placements) -> f64 {
        let (mut choices, mut bayes_factor) = (Vec::new(), 1.0);
        for (index, class) in placements.classes().iter().enumerate() {
            let taken = class.placements.iter().filter(|p| layout.hulls().contains(&p.cells));
            let chosen: Vec<usize> = taken.map(|p| p.number).collect();
            bayes_factor *=
                chosen.iter().map(|&number| self.ratios[index][number]).product::<f64>();
            let slopes = self.features[index].clone();
            choices.push(Choice { scores: self.scores(&slopes), slopes, chosen });
        }
        self.model.learn(&choices);
        bayes_factor
    }

    /// Works out the ratios for the game that follows `history`.
    pub fn predict(
        &mut self,
        history: &BoardHistory,
        habits: &[Vec<f64>],
        placements: &Placements,
    ) {
        let shortest = placements.classes().iter().map(|class| class.length).min();
        let features = |(class, habits): (&ShipClass, &Vec<f64>)| {
            let (columns, mut features) = (columns(history, class, habits), Vec::new());
            for number in 0..class.placements.len() {
                // The shortest ship matters most, so it is often hidden with more care.
                for scale in [1.0, f64::from(Some(class.length) == shortest)] {
                    features.extend(columns.iter().map(|column| scale * column.values[number]));
                }
            }
            features
        };
        self.features = placements.classes().iter().zip(habits).map(features).collect();
        let ratios = |features: &Vec<f64>| {
            let probabilities = softmax(self.scores(features));
            let scale = (1.0 - AT_RANDOM) * probabilities.len() as f64;
            probabilities.iter().map(|p| AT_RANDOM + scale * p).collect()
        };
        self.ratios = self.features.iter().map(ratios).collect();
    }

    fn scores(&self, features: &[f64]) -> Vec<f64> {
        let weights = self.model.weights();
        features.chunks(weights.len()).map(|features| dot(features, weights)).collect()
    }
}

/// The first is the log of the `habits`.
fn columns(history: &BoardHistory, class: &ShipClass, habits: &[f64]) -> Vec<Column> {
    let by_placement = |value: &dyn Fn(&CellSet) -> f64| {
        standardised(class.placements.iter().map(|p| value(&p.cells)).collect())
    };
    let sum = |values: &CellValues| by_placement(&|cells| values.sum_on(cells));
    let most = |values: &CellValues| by_placement(&|cells| values.max_on(cells));
    let mut columns = vec![(0.3, habits.iter().map(|&ratio| libm::log(ratio)).collect())];
    for record in &history.records {
        let found_early = most(&record.early);
        // A bot that takes the best of many layouts heeds only the very latest placements.
        let very_late = found_early.iter().map(|early| 2.0 * (-early - 1.0).max(0.0)).collect();
        columns.extend([
            (AVOIDED, sum(&record.shot)),
            (AVOIDED, sum(&record.early)),
            (AVOIDED, found_early),
            (0.0, very_late),
            (0.0, sum(&record.opening)),
            (0.0, most(&record.searched)),
            (0.0, sum(&record.used)),
        ]);
    }
    columns.into_iter().map(|(mean, values)| Column { mean, values }).collect()
}
