//! A replay as one HTML file. All is worked out here, and the page's scripts only draw it.

use serde::Serialize;

use crate::load;
use crate::page_data::PageData;
use crate::replay_view::{ViewOptions, compute_all_heat};

/// The colours and the type that every page of ours has.
pub const THEME: &str = include_str!("page/theme.css");
/// The script that draws a Battleship board, for any page.
pub const BOARD_SCRIPT: &str =
    concat!(include_str!("page/dom.js"), include_str!("page/board_svg.js"));
/// The styles that go with [`BOARD_SCRIPT`].
pub const BOARD_STYLE: &str = include_str!("page/board_svg.css");

const SCRIPTS: [&str; 6] = [
    BOARD_SCRIPT,
    include_str!("page/battleship.js"),
    include_str!("page/escape.js"),
    include_str!("page/filler.js"),
    include_str!("page/chart.js"),
    include_str!("page/replay.js"),
];

/// What a page holds, and how it opens.
#[derive(Default, Serialize)]
pub struct Page {
    /// Each with its number in the stream.
    pub games: Vec<(usize, PageData)>,
    /// The position, unless it is the first.
    pub at: Option<usize>,
    /// The view.
    pub view: ViewOptions,
    /// What is missing or wrong, if anything is.
    pub caveat: Option<String>,
}

impl Page {
    /// The first game of a `log`, with heat and analysis unless it has over `max_moves_with_heat` moves.
    pub fn of_log(log: &str, max_moves_with_heat: usize) -> Option<Self> {
        let replay = load::first_game(log)?;
        if replay.moves() <= max_moves_with_heat {
            compute_all_heat(&*replay);
        }
        let page_data = replay.page_data();
        let advice = "For heat and analysis, open the game's log in the visualizer.";
        let caveat = (!page_data.has_heat).then(|| advice.to_owned());
        Some(Self { games: vec![(1, page_data)], caveat, ..Self::default() })
    }

    /// The whole file.
    pub fn html(&self) -> String {
        // No `<` is left, so no text in it can end its element.
        let data =
            serde_json::to_string(self).expect("every key is a string").replace('<', "\\u003c");
        format!(
            include_str!("page/replay.html"),
            style = [THEME, BOARD_STYLE, include_str!("page/replay.css")].concat(),
            script = as_one_script(&SCRIPTS),
            data = data,
        )
    }
}

/// Joins modules that import only from each other, as a page that is one file cannot load any.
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
