//! Leagues of simulated players, whose strengths are known and whose games are independent.
//!
//! `cargo test -p battleship-arena-stats --test matchmaking -- --nocapture` prints the figures.

use std::collections::VecDeque;
use std::time::Duration;

use arena_games::{Purpose, Rng};
use arena_stats::matchmaker::{MAX_GAMES_TO_SETTLE, Matchmaker, Role, SETTLED_ERROR};
use arena_stats::ratings::Meeting;
use arena_stats::{Pairs, SetSums};

const SET: u64 = 50;
/// As many sets as two jobs have under way, each chosen before the others' results are known.
const UNDER_WAY: usize = 4;
/// A large league is fitted only now and then.
const SETS_PER_FIT: usize = 10;

/// About as far apart as `hunter`, `parity` and `density`.
const BASELINES: [f64; 3] = [-130.0, -40.0, 170.0];

#[derive(Clone)]
struct League {
    strengths: Vec<f64>,
    sets: Vec<Meeting>,
}

impl League {
    fn of(entries: impl IntoIterator<Item = f64>) -> Self {
        Self { strengths: BASELINES.into_iter().chain(entries).collect(), sets: Vec::new() }
    }

    /// Plays so many games, or with none until all have settled.
    fn run(&mut self, games: Option<u64>, rng: &mut Rng) -> Matchmaker {
        let role = |player| Role { is_baseline: player < BASELINES.len(), is_playing: true };
        let so_far = self.sets.iter().map(|&set| (set, SET));
        let mut matchmaker = Matchmaker::new((0..self.strengths.len()).map(role), so_far, SET);
        let (mut sets_left, mut under_way) = (games.unwrap_or(u64::MAX) / SET, VecDeque::new());
        loop {
            while under_way.len() < UNDER_WAY
                && sets_left > 0
                && let Some(pair) = matchmaker.next_pair(games.is_none())
            {
                matchmaker.book(pair, SET);
                under_way.push_back(pair);
                sets_left -= 1;
            }
            match under_way.pop_front() {
                Some(pair) => {
                    matchmaker.release(pair, SET);
                    matchmaker.add(self.play(pair, rng), SET);
                }
                None if matchmaker.is_fitted() => return matchmaker,
                None => matchmaker.fit(),
            }
            if self.sets.len().is_multiple_of(SETS_PER_FIT) {
                matchmaker.fit();
            }
        }
    }

    fn play(&mut self, players @ [a, b]: [usize; 2], rng: &mut Rng) -> Meeting {
        let chance = 1.0 / (1.0 + 10_f64.powf((self.strengths[b] - self.strengths[a]) / 400.0));
        let wins = (0..SET).filter(|_| rng.fraction() < chance).count() as u64;
        let (points, sets) =
            ([wins as f64, (SET - wins) as f64], SetSums::of_points(wins, SET - wins, 0));
        let set = Meeting { players, points, pairs: Pairs::default(), sets };
        self.sets.push(set);
        set
    }

    fn opponents_of(&self, player: usize) -> Vec<usize> {
        let own = self.sets.iter().filter(|set| set.players.contains(&player));
        own.map(|set| set.players[0] + set.players[1] - player).collect()
    }
}

fn strength(rng: &mut Rng) -> f64 {
    800.0 * rng.fraction() - 400.0
}

#[test]
fn a_newcomer_to_a_league_of_100_is_placed_to_30_elo_within_1000_games() {
    let (mut games, mut placed) = (Vec::new(), Vec::new());
    for seed in 0..2 {
        let mut rng = Rng::new(seed, Purpose::Search);
        let mut league = League::of(Vec::from_iter((0..100).map(|_| strength(&mut rng))));
        assert_eq!(league.run(None, &mut rng).unsettled(), 0);
        for _ in 0..50 {
            let (mut league, truth) = (league.clone(), strength(&mut rng));
            let newcomer = league.strengths.len();
            league.strengths.push(truth);
            let rating = league.clone().run(Some(1000), &mut rng).ratings()[newcomer].unwrap();
            placed.push(((rating.elo - truth).abs(), rating.error));
            league.run(None, &mut rng);
            games.push(league.opponents_of(newcomer).len() as u64 * SET);
        }
    }
    games.sort_unstable();
    let count = |test: fn(f64, f64) -> bool| placed.iter().filter(|it| test(it.0, it.1)).count();
    let near = count(|miss, _| miss <= SETTLED_ERROR);
    let narrow = count(|_, error| error <= SETTLED_ERROR);
    let covered = count(|miss, error| miss <= error);
    println!(
        "Of 100 newcomers after 1000 games, {near} were within 30 Elo of the truth, {narrow} had an \
         error of at most 30, and {covered} were within their error. Left to settle, the median one \
         took {} games, and the slowest {}",
        games[50], games[99]
    );
    assert!(near >= 95 && narrow >= 75 && covered >= 92 && games[50] <= 1000);
}

#[test]
fn a_newcomer_gets_the_games_against_each_baseline_and_mostly_near_rivals() {
    let mut rng = Rng::new(1, Purpose::Search);
    let mut league = League::of((0..40).map(|entry| f64::from(entry * 20 - 400)));
    league.run(None, &mut rng);
    league.strengths.push(-300.0);
    league.run(Some(12 * SET), &mut rng);
    let opponents = league.opponents_of(43);
    assert_eq!(opponents.len(), 12);
    assert!((0..3).all(|baseline| opponents[..3].contains(&baseline)), "{opponents:?}");
    let is_near = |&&other: &&usize| (league.strengths[other] + 300.0).abs() <= 150.0;
    assert!(opponents[3..].iter().filter(is_near).count() >= 5, "{opponents:?}");
}

#[test]
fn a_league_comes_to_rest_though_one_wins_and_one_loses_every_game() {
    let mut league = League::of([5000.0, -5000.0]);
    let matchmaker = league.run(None, &mut Rng::new(1, Purpose::Search));
    assert_eq!(matchmaker.unsettled(), 0);
    for player in [3, 4] {
        let games = league.opponents_of(player).len() as u64 * SET;
        assert!((MAX_GAMES_TO_SETTLE..2 * MAX_GAMES_TO_SETTLE).contains(&games), "{games}");
    }
}

#[test]
fn a_slow_player_waits_until_the_quick_ones_have_settled() {
    const SLOW: usize = 3;
    let sets_of_slow_before_the_others_settle = |seconds: u64| {
        let (mut league, rng) = (League::of([0.0; 5]), &mut Rng::new(1, Purpose::Search));
        let role = |player| Role { is_baseline: player < BASELINES.len(), is_playing: true };
        let (mut matchmaker, mut sets) = (Matchmaker::new((0..8).map(role), [], SET), 0);
        while let Some(pair) = matchmaker.next_pair(true) {
            let are_others_settled = (0..8).all(|it| it == SLOW || matchmaker.is_settled(it));
            sets += u64::from(pair.contains(&SLOW) && !are_others_settled);
            matchmaker.add(league.play(pair, rng), SET);
            let time = |player| Duration::from_secs(if player == SLOW { seconds } else { 1 });
            matchmaker.add_thinking(pair, pair.map(time));
            matchmaker.fit();
        }
        assert!(matchmaker.is_settled(SLOW));
        sets
    };
    assert_eq!(sets_of_slow_before_the_others_settle(500), 1);
    assert!(sets_of_slow_before_the_others_settle(1) > 10);
}
