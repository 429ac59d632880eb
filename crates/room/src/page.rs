//! The page on which a room is played, whether the room is on a server or in the browser.

use arena_render::page::{BOARD_SCRIPT, BOARD_STYLE, THEME, as_one_script};

/// It loads `game.css` and `game.js` from beside itself.
pub const HTML: &str = include_str!("page/index.html");

macro_rules! modules {
    ($($name:literal),*) => {
        &[BOARD_SCRIPT, $(include_str!(concat!("page/", $name, ".js"))),*]
    };
}

/// Each after those whose values it needs as it loads.
const MODULES: &[&str] = modules![
    "app",
    "storage",
    "connection",
    "notices",
    "requests",
    "record",
    "leaving",
    "seat",
    "dom_patch",
    "focus",
    "tap_guard",
    "sound",
    "theme",
    "fleet_draft",
    "board",
    "bar",
    "home",
    "settings",
    "lobby",
    "placing",
    "shot_list",
    "banner",
    "battle",
    "result",
    "announce",
    "main"
];

/// The page's script, followed by `modules`, of which one calls `start` with a backend.
pub fn script(modules: &[&str]) -> String {
    as_one_script(&[MODULES, modules].concat())
}

pub fn style() -> String {
    [THEME, BOARD_STYLE, include_str!("page/game.css")].concat()
}
