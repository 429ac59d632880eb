//! An entry's rating over time: a line for each of its versions, in the band of its error.

use arena_text::joined;
use maud::{Markup, html};

use crate::league::standings::{Row, Standings};
use crate::publish::signed_elo;

const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 140.0;
/// The room for the labels.
const LEFT: f64 = 42.0;
const RIGHT: f64 = WIDTH - 8.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = HEIGHT - 20.0;

/// Charts that share these can be compared by eye.
pub struct Axes<'a> {
    standings: &'a Standings,
    low: f64,
    high: f64,
}

struct Point {
    league_games: u64,
    elo: f64,
    error: f64,
}

impl<'a> Axes<'a> {
    pub fn around<'b>(standings: &'a Standings, rows: impl Iterator<Item = &'b Row>) -> Self {
        let (mut low, mut high) = (-50.0, 50.0);
        for Point { elo, .. } in rows.flat_map(|row| points(standings, row)) {
            (low, high) = (f64::min(low, elo - 30.0), f64::max(high, elo + 30.0));
        }
        Self { standings, low: (low / 50.0).floor() * 50.0, high: (high / 50.0).ceil() * 50.0 }
    }

    /// Nothing if the entry has no rating yet.
    pub fn chart(&self, name: &str) -> Markup {
        let lines = self.standings.versions_of(name).map(|row| (row, points(self.standings, row)));
        let lines = Vec::from_iter(lines.filter(|(_, points)| !points.is_empty()));
        let describe = |(row, points): &(&Row, Vec<Point>)| {
            format!("v{} at {}", row.version.number, signed_elo(points[points.len() - 1].elo))
        };
        let ends = lines.iter().map(|(_, points)| &points[points.len() - 1]);
        let ends = Vec::from_iter(ends.map(|end| (self.x(end.league_games), self.y(end.elo))));
        // Of labels that would overlap, the later version's stays.
        let has_room = |index: usize| {
            let (x, y) = ends[index];
            ends[index + 1..]
                .iter()
                .all(|other| (other.0 - x).abs() > 22.0 || (other.1 - y).abs() > 11.0)
        };
        let label = format!("Rating over time: {}", joined(lines.iter().map(describe), ", "));
        html! {
            @if !lines.is_empty() {
                svg.history viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label=(label) {
                    (self.grid())
                    @for (index, (row, points)) in lines.iter().enumerate() { (self.line(row, points, has_room(index))) }
                }
            }
        }
    }

    fn grid(&self) -> Markup {
        let has_room = |elo: f64| elo == 0.0 || (self.y(elo) - self.y(0.0)).abs() > 11.0;
        html! {
            @for elo in [self.low, 0.0, self.high] {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(self.y(elo)) y2=(self.y(elo)) {}
                @if has_room(elo) {
                    text x=(LEFT - 4.0) y=(self.y(elo) + 3.5) text-anchor="end" {
                        @if elo == 0.0 { "0" } @else { (signed_elo(elo)) }
                    }
                }
            }
            text x=(LEFT) y=(HEIGHT - 5.0) { (day(&self.standings.rows[0].version.added)) }
            text x=(RIGHT) y=(HEIGHT - 5.0) text-anchor="end" { (self.standings.games) " games later" }
        }
    }

    fn line(&self, row: &Row, points: &[Point], has_label: bool) -> Markup {
        let edge = |side: f64| {
            points.iter().map(move |point| {
                format!("{},{}", self.x(point.league_games), self.y(point.elo + side * point.error))
            })
        };
        let last = &points[points.len() - 1];
        let (x, y) = (self.x(last.league_games), self.y(last.elo));
        html! {
            g.retired[!row.version.is_playing()] {
                polygon points=(joined(edge(1.0).chain(edge(-1.0).rev()), " ")) {}
                polyline points=(joined(edge(0.0), " ")) {}
                circle cx=(x) cy=(y) r="3" {}
                @if has_label && !row.version.is_baseline {
                    text x=(x + 3.0) y=(y - 6.0) text-anchor="end" { "v" (row.version.number) }
                }
            }
        }
    }

    fn x(&self, league_games: u64) -> f64 {
        let share = league_games as f64 / self.standings.games.max(1) as f64;
        (LEFT + (RIGHT - LEFT) * share.min(1.0)).round()
    }

    fn y(&self, elo: f64) -> f64 {
        let share = (elo - self.low) / (self.high - self.low);
        (BOTTOM + (TOP - BOTTOM) * share.clamp(0.0, 1.0)).round()
    }
}

/// Its history, which for a version that plays goes on to the present.
fn points(standings: &Standings, row: &Row) -> Vec<Point> {
    let point = |league_games, elo, error| Point { league_games, elo, error };
    let history = &row.details.history;
    let now = row.rating.filter(|_| row.version.is_playing() || history.is_empty());
    let past = history.iter().map(|past| point(past.league_games, past.elo, past.error));
    past.chain(now.map(|rating| point(standings.games, rating.elo, rating.error))).collect()
}

/// The date of a stored time.
fn day(time: &str) -> &str {
    time.split(' ').next().unwrap_or(time)
}
