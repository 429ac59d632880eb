//! Each bot over a whole log. Scripts rely on these keys, so they may only be added to.

use arena_games::Seat;
use serde::Serialize;

use super::figure::{Figure, SampledFigure};
use super::record::{BotRecord, Counts, PoorGame};

#[derive(Default, Serialize)]
pub struct LogSummary {
    pub bots: Vec<BotSummary>,
    /// The shots that `density` needs for those.
    pub random_fleets: Option<Figure>,
    /// They are left out of aim and hiding.
    pub games_on_other_maps: u64,
}

#[derive(Serialize)]
pub struct BotSummary {
    pub name: String,
    #[serde(flatten)]
    pub all: Rates,
    pub by_seat: Vec<SeatRates>,
    pub by_place: Vec<PlaceRates>,
    pub aim: Option<SampledFigure>,
    pub hiding: Option<SampledFigure>,
    pub worst_games: Vec<PoorGame>,
}

#[derive(Serialize)]
pub struct Rates {
    pub games: u64,
    pub score: Option<Figure>,
    pub hit_rate: Option<Figure>,
    pub hit_rate_against: Option<Figure>,
}

#[derive(Serialize)]
pub struct SeatRates {
    pub seat: &'static str,
    #[serde(flatten)]
    pub rates: Rates,
}

/// Of the games at these places in their sets.
#[derive(Serialize)]
pub struct PlaceRates {
    pub from: u64,
    pub to: u64,
    #[serde(flatten)]
    pub rates: Rates,
}

impl BotSummary {
    pub fn of(
        record: BotRecord,
        aim: Option<SampledFigure>,
        hiding: Option<SampledFigure>,
    ) -> Self {
        let BotRecord { name, all, by_seat, by_place, worst_games } = record;
        let seats = Seat::all(Seat::MAX).zip(&by_seat).filter(|(_, counts)| counts.games > 0);
        let of_seat =
            |(seat, counts): (Seat, _)| SeatRates { seat: seat.name(), rates: Rates::of(counts) };
        let of_places = |(&from, (to, counts)): (_, &(_, _))| PlaceRates {
            from,
            to: *to,
            rates: Rates::of(counts),
        };
        Self {
            name,
            all: Rates::of(&all),
            by_seat: seats.map(of_seat).collect(),
            by_place: by_place.iter().map(of_places).collect(),
            aim,
            hiding,
            worst_games,
        }
    }
}

impl Rates {
    fn of(counts: &Counts) -> Self {
        let [score, hit_rate, hit_rate_against] =
            [&counts.score, &counts.hit_rate, &counts.hit_rate_against].map(Figure::of);
        Self { games: counts.games, score, hit_rate, hit_rate_against }
    }
}
