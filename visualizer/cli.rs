//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use arena_games::Seat;
use arena_render::{HeatView, ReplayView, ViewOptions};
use arena_text::counted;
use clap::{ArgAction, Parser};

use crate::failure::{Failure, Outcome};

const MORE_HELP: &str = "\
In a terminal, ? shows the keys and q quits.

Examples:
  referee -p1 hunter -p2 density | visualizer -h
  visualizer match.log --nth 7 --html replay.html
  visualizer match.log --analyse
  visualizer game.log --heat --at 12 --json";

/// Shows a game's log, saved or live.
#[derive(Debug, Parser)]
#[command(name = "visualizer", version, after_help = MORE_HELP, max_term_width = 100)]
#[command(disable_help_flag = true)]
pub struct Cli {
    /// The log, of one game or many; standard input if left out
    pub log: Option<PathBuf>,
    /// Show the heat map. In Battleship: for each cell, the chance that a ship lies there
    #[arg(short, long)]
    heat: bool,
    /// For Battleship, show the heat that a bot sent with its move, beside the true one
    #[arg(short, long, conflicts_with = "heat")]
    bot_heat: bool,
    /// For Battleship, show only what this seat knows: p1 to p4
    #[arg(long, value_parser = |text: &str| Seat::named(text).ok_or("expected p1, p2, p3 or p4"))]
    seat: Option<Seat>,
    /// Also record what was read, in visu.txt unless a file is named
    #[arg(short, long, value_name = "FILE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "visu.txt")]
    pub save: Option<PathBuf>,
    /// Which game of the stream, from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| text.parse::<NonZeroUsize>().or(Err("games count from 1")))]
    pub nth: Option<NonZeroUsize>,
    /// The position after N shots or moves
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub at: Option<usize>,
    /// Print the position as text, and exit; the default when output is not a terminal
    #[arg(long, conflicts_with = "json")]
    pub plain: bool,
    /// Print the position or the analysis as JSON, and exit
    #[arg(long)]
    pub json: bool,
    /// For Battleship, judge one game's shots, and how each bot shoots, hides and scores over the whole log
    #[arg(long, alias = "analyze", conflicts_with_all = ["at", "seat", "bot_heat"])]
    pub analyse: bool,
    /// Write a page that replays the game, or without --nth the first 10 and a list of all
    #[arg(long, value_name = "FILE", conflicts_with_all = ["plain", "json", "analyse"])]
    pub html: Option<PathBuf>,
    /// Print help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,
}

impl Cli {
    /// The game to start with, from 1.
    pub fn game(&self) -> usize {
        self.nth.map_or(1, NonZeroUsize::get)
    }

    pub fn view(&self) -> ViewOptions {
        let heat = match (self.heat, self.bot_heat) {
            (_, true) => HeatView::Compared,
            (true, _) => HeatView::True,
            _ => HeatView::Off,
        };
        ViewOptions { seat: self.seat, heat, analysis: false }
    }

    /// Makes sure that a whole game has the position and the seat that were asked for.
    pub fn check(&self, replay: &dyn ReplayView) -> Outcome {
        let (moves, seats) = (replay.moves(), replay.players().len());
        Err(Failure::BadInput(match (self.at, self.seat) {
            (Some(at), _) if at > moves => format!(
                "--at {at}: the game has {}; leave out --at for its last position",
                counted(moves, replay.game_info().move_word)
            ),
            (_, Some(seat)) if seat.index() >= seats => {
                format!("--seat {seat}: the game has p1 to p{seats}")
            }
            _ => return Ok(()),
        }))
    }
}
