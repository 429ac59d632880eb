//! Links to the games that anybody may watch.

use arena_competition::league::export::page::title;
use arena_competition::league::{Replay, Standings};
use maud::{Markup, html};

const GAMES_SHOWN: usize = 12;

/// The newest of those that are `wanted`. Nothing if there is none.
pub fn recent(standings: &Standings, root: &str, wanted: impl Fn(&Replay) -> bool) -> Markup {
    let version = |id| standings.row(id).map(|row| &row.version);
    let games = standings.replays().filter(|game| game.fault.is_none() && wanted(game));
    let games = games.filter_map(|game| Some((game, version(game.opponent)?, version(game.id)?)));
    let mut games = Vec::from_iter(games.filter(|(_, a, b)| !a.is_removed && !b.is_removed));
    games.sort_by_key(|(game, ..)| std::cmp::Reverse(game.number));
    html! {
        @if !games.is_empty() {
            section {
                h2 { "Games to watch" }
                ul.replays { @for (game, winner, loser) in games.into_iter().take(GAMES_SHOWN) {
                    li { a href={ (root) "replays/" (game.number) } { span {
                        b { (title(winner)) }
                        @if game.winner.is_some() { " beats " } @else { " forfeits, as does " }
                        (title(loser))
                    } } }
                } }
                p.note { "The newest first. A replay has each move's heat and analysis, and nobody's notes." }
            }
        }
    }
}
