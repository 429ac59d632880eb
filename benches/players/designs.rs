//! The opponents that adapt, in two groups.
//!
//! `admiral` is tuned on the first group alone. Tuning on one of the second moves it to the first.

use crate::hiding::Hiding::{self, *};
use crate::past_games::Memory::{Decay, Latest};
use crate::prior::Prior::{self, *};
use crate::search::Search::{self, *};

pub struct Design {
    pub name: &'static str,
    pub search: Search,
    /// Several are mixed, each by how well it foresaw the recent fleets.
    pub priors: &'static [Prior],
    pub hiding: Hiding,
}

pub const TUNING: &[Design] = &[
    Design { name: "long", search: Density, priors: &[Cells(Decay(1.0))], hiding: Random },
    Design { name: "short", search: Density, priors: &[Cells(Decay(0.8))], hiding: Random },
    Design {
        name: "least-shot",
        search: Density,
        priors: &[Cells(Decay(0.97))],
        hiding: LeastShot(Decay(1.0)),
    },
    Design {
        name: "best-of-50",
        search: Chessboard,
        priors: &[Places(Decay(0.97))],
        hiding: FewEarlyShots { memory: Decay(0.9), draws: 50 },
    },
    Design { name: "styles", search: Noisy(0.1), priors: &[Rim, Apart], hiding: StyleBandit },
    Design { name: "even", search: Density, priors: &[HitRate], hiding: LeastUsed },
    Design {
        name: "last-ship",
        search: Density,
        priors: &[Uniform, Cells(Decay(1.0)), Cells(Decay(0.7)), Places(Decay(0.9)), Rim],
        hiding: LastShip(Decay(1.0)),
    },
    Design {
        name: "hedged",
        search: Noisy(0.15),
        priors: &[Uniform, Cells(Decay(1.0)), Rim, Unsearched(Decay(0.9))],
        hiding: Random,
    },
];

pub const HELD_OUT: &[Design] = &[
    Design {
        name: "simulator",
        search: Sampled,
        priors: &[Cells(Decay(0.93))],
        hiding: SimulatedSearch,
    },
    Design {
        name: "exact",
        search: Exact,
        priors: &[Uniform, Places(Latest(20)), Rim],
        hiding: LateCells(Decay(0.95)),
    },
    Design { name: "mover", search: Density, priors: &[Nearby(Latest(10))], hiding: MoveIfFound },
    Design {
        name: "lines",
        search: Chessboard,
        priors: &[Lines(Decay(0.9))],
        hiding: LeastShot(Latest(3)),
    },
    Design {
        name: "pool",
        search: ShortestFirst,
        priors: &[Cells(Latest(25))],
        hiding: LayoutBandit,
    },
    Design {
        name: "wary",
        search: Noisy(0.05),
        priors: &[Uniform, Nearby(Decay(0.98)), Unused(Latest(5)), Places(Decay(1.0)), Apart],
        hiding: LateCells(Latest(30)),
    },
    Design {
        name: "second-guess",
        search: Chessboard,
        priors: &[Uniform, Unsearched(Latest(3)), Unsearched(Decay(1.0)), Places(Decay(0.95)), Rim],
        hiding: StyleBandit,
    },
];
