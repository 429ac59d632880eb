//! Links to replays. Each says who won.

use std::collections::BTreeSet;
use std::path::Path;

use maud::{Markup, html};

use crate::publish::link_to;
use crate::tournament::definition::Tournament;
use crate::tournament::export::replays::file_name;
use crate::tournament::selection::{GameId, GameSummary, Reason, Selection};

pub struct Links<'a> {
    pub tournament: &'a Tournament,
    pub selection: &'a Selection,
    /// The way from the report to its replays.
    pub folder: &'a Path,
    /// The games that have a page.
    pub written: &'a BTreeSet<GameId>,
}

impl Links<'_> {
    pub fn game(&self, id: GameId) -> Option<&GameSummary> {
        self.selection.game(id).filter(|_| self.written.contains(&id))
    }

    pub fn earliest(&self, reason: Reason) -> Option<&GameSummary> {
        self.game(self.selection.get(reason)?.id)
    }

    /// A loss of each of the `entries` in turn, and the pairing's first game, each once.
    pub fn of_pairing(&self, pairing: usize, entries: [usize; 2]) -> Vec<&GameSummary> {
        let losses = entries.map(|entry| Reason::LossInPairing { pairing, entry });
        let reasons = losses.into_iter().chain([Reason::FirstInPairing { pairing }]);
        let mut seen = BTreeSet::new();
        reasons.filter_map(|it| self.earliest(it)).filter(|game| seen.insert(game.id)).collect()
    }

    /// As `Game 3: heron beat egret`.
    pub fn in_full(&self, game: &GameSummary) -> Markup {
        let ([one, other], verb, rest) = self.outcome(game);
        html! {
            a href=(self.address(game)) {
                "Game " (game.id.number) ": " bdi { (one) } (verb) bdi { (other) } (rest)
            }
        }
    }

    /// As `Game 3: heron won`, where both names are in sight.
    pub fn by_winner(&self, game: &GameSummary) -> Markup {
        let ([one, _], ..) = self.outcome(game);
        html! {
            a href=(self.address(game)) {
                "Game " (game.id.number) ": "
                @match game.has_lost {
                    [false, false] => "a draw",
                    [true, true] => "both forfeited",
                    _ => { bdi { (one) } " won" }
                }
            }
        }
    }

    /// What the game was for one `entry`, in a word.
    pub fn in_a_word(&self, game: &GameSummary, entry: usize) -> Markup {
        let side = usize::from(game.entries[1] == entry);
        let word = match [game.has_lost[side], game.has_lost[1 - side]] {
            [false, false] => "draw",
            [false, true] => "win",
            [true, _] => "loss",
        };
        let ([one, other], verb, rest) = self.outcome(game);
        html! {
            a href=(self.address(game)) title={ "Game " (game.id.number) ": " (one) (verb) (other) (rest) } { (word) }
        }
    }

    fn address(&self, game: &GameSummary) -> String {
        link_to(self.folder, &file_name(game.id))
    }

    /// The names, a winner's first, and the words that go between and after them.
    fn outcome(&self, game: &GameSummary) -> ([&str; 2], &'static str, &'static str) {
        let [first, second] = game.entries.map(|entry| &*self.tournament.entries[entry].name);
        match game.has_lost {
            [false, true] => ([first, second], " beat ", ""),
            [true, false] => ([second, first], " beat ", ""),
            [false, false] => ([first, second], " drew with ", ""),
            [true, true] => ([first, second], " and ", " both forfeited"),
        }
    }
}
