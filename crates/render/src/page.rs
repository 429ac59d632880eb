//! A replay as one HTML file. Everything is computed in Rust, and the scripts only draw it.

use serde::Serialize;

use crate::load;
use crate::page_data::PageData;
use crate::replay_view::ViewOptions;

/// The colours and fonts that all our pages share.
pub const THEME: &str = include_str!("page/theme.css");
/// The script that draws a Battleship board, for any page.
pub const BOARD_SCRIPT: &str =
    concat!(include_str!("page/dom.js"), include_str!("page/board_svg.js"));
pub const BOARD_STYLE: &str = include_str!("page/board_svg.css");

const STYLES: [&str; 4] =
    [THEME, BOARD_STYLE, include_str!("page/replay.css"), include_str!("page/small_screens.css")];

const SCRIPTS: [&str; 10] = [
    BOARD_SCRIPT,
    include_str!("page/battleship.js"),
    include_str!("page/escape.js"),
    include_str!("page/filler.js"),
    include_str!("page/chart.js"),
    include_str!("page/game_list.js"),
    include_str!("page/heat_choices.js"),
    include_str!("page/address.js"),
    include_str!("page/boards_pane.js"),
    include_str!("page/replay.js"),
];

#[derive(Default, Serialize)]
pub struct Page {
    /// Each with its number in the log, from 1.
    pub games: Vec<(usize, PageData)>,
    /// The position to open at, if not the first.
    pub at: Option<usize>,
    pub view: ViewOptions,
    /// A warning of what is missing or wrong.
    pub caveat: Option<String>,
    /// Which of the log's games it holds, unless that is all.
    pub contents: Option<String>,
    /// The log's games from its first, also those that it does not hold.
    pub list: Vec<ListedGame>,
}

#[derive(Serialize)]
pub struct ListedGame {
    pub players: String,
    pub result: String,
    pub moves: u32,
    pub faults: u32,
}

impl Page {
    /// The first game of a `log`, and the steps that were spent on its heat. If that needs more than
    /// `heat_steps`, it has no heat or analysis.
    pub fn of_log(log: &str, heat_steps: u64) -> Option<(Self, u64)> {
        let (page_data, spent) = load::first_game(log)?.page_data_within(heat_steps);
        let advice = "For heat and analysis, open the game's log in the visualizer.";
        let caveat = (!page_data.has_heat).then(|| advice.to_owned());
        Some((Self { games: vec![(1, page_data)], caveat, ..Self::default() }, spent))
    }

    pub fn html(&self) -> String {
        // With every `<` escaped, no text in the data can close its `<script>`.
        let data =
            serde_json::to_string(self).expect("every key is a string").replace('<', "\\u003c");
        format!(
            include_str!("page/replay.html"),
            style = STYLES.concat(),
            script = as_one_script(&SCRIPTS),
            data = data,
        )
    }
}

/// Joins modules into one scope, as a one-file page cannot load any. Top-level names must differ.
pub fn as_one_script(modules: &[&str]) -> String {
    let mut lines = modules.iter().flat_map(|module| module.lines());
    let mut script = String::new();
    while let Some(line) = lines.next() {
        if !line.starts_with("import ") {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        } else if !line.ends_with(';') {
            lines.find(|line| line.ends_with(';'));
        }
    }
    script
}
