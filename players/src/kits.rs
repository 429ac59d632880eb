//! Starter kits: one short, working bot in each language.

#[derive(Clone, Copy, Debug)]
pub struct Kit {
    /// The name of the kit's one source file, whose extension tells its language.
    pub file: &'static str,
    pub source: &'static str,
}

macro_rules! kits {
    ($game:literal: $($file:literal),+) => {
        [$(Kit { file: $file, source: include_str!(concat!("../kits/", $game, "/", $file)) }),+]
    };
}

pub const BATTLESHIP: [Kit; 10] = kits!("battleship":
    "bot.py", "bot.js", "bot.c", "bot.cpp", "Bot.cs", "bot.rs", "Bot.java", "bot.go", "bot.rb",
    "bot.sh"
);

pub const FILLER: [Kit; 2] = kits!("filler": "bot.py", "bot.c");

pub const ESCAPE: [Kit; 1] = kits!("escape": "bot.py");
