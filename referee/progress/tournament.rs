//! How far a tournament has come: live standings in a terminal, and elsewhere a line now and then.

use arena_competition::tournament::standings::Standings;
use arena_competition::tournament::{Scoreboard, Tournament, pairing};
use arena_text::push_line;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::lines::ProgressLines;
use crate::console;

const TEMPLATE: &str = "{msg}{prefix}{pos}/{len} games  {wide_bar}  {eta} left";

const LEADERS: usize = 10;

pub struct TournamentProgress<'a> {
    tournament: &'a Tournament,
    bar: ProgressBar,
    lines: Option<ProgressLines>,
}

impl<'a> TournamentProgress<'a> {
    pub fn new(tournament: &'a Tournament, scoreboard: &Scoreboard, is_quiet: bool) -> Self {
        let target =
            if is_quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let bar = ProgressBar::with_draw_target(Some(pairing::games(tournament)), target)
            .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
            .with_position(scoreboard.games());
        // Without a tick first, the games of earlier runs would count as played in no time.
        bar.tick();
        bar.reset_eta();
        console::keep_at_bottom(Some(bar.clone()));
        let lines = (!is_quiet && bar.is_hidden()).then(ProgressLines::new);
        Self { tournament, bar, lines }
    }

    pub fn add(&self, games: u64) {
        self.bar.inc(games);
    }

    pub fn show(&self, scoreboard: &Scoreboard) {
        let standings = || Standings::unrated(self.tournament, scoreboard);
        if !self.bar.is_hidden() {
            self.bar.set_prefix(self.round(scoreboard));
            self.bar.set_message(leaders(&standings()));
        } else if let Some(lines) = &self.lines {
            lines.say_if_due(|| {
                let (played, planned) =
                    (self.bar.position(), self.bar.length().unwrap_or_default());
                let (round, leader) = (self.round(scoreboard), &standings().rows[0].entry.name);
                format!("{round}{played} of {planned} games; {leader} leads")
            });
        }
    }

    fn round(&self, scoreboard: &Scoreboard) -> String {
        let (round, last) = (scoreboard.rounds().max(1), pairing::rounds(self.tournament));
        let has_rounds = self.tournament.format.has_rounds();
        if has_rounds { format!("Round {round} of {last}, ") } else { String::new() }
    }
}

fn leaders(standings: &Standings<'_>) -> String {
    let rows = &standings.rows[..standings.rows.len().min(LEADERS)];
    let names = console::aligned(rows.iter().map(|row| row.entry.name.as_str()));
    let mut text = String::new();
    for (row, name) in rows.iter().zip(names) {
        let (rank, points, most) = (row.rank, row.points, standings.points_at_stake(row));
        push_line!(text, "{rank:>3}  {name} {points:>9} of {most}");
    }
    text
}

impl Drop for TournamentProgress<'_> {
    fn drop(&mut self) {
        console::keep_at_bottom(None);
        self.bar.finish_and_clear();
    }
}
