//! Starter kits: one short, working bot in each language.

#[derive(Clone, Copy, Debug)]
pub struct Kit {
    /// The name that `referee new` knows it by.
    pub language: &'static str,
    /// Other names that people would try.
    pub aliases: &'static [&'static str],
    /// The name of the kit's one source file.
    pub file: &'static str,
    pub source: &'static str,
    pub launch: Launch,
}

/// How a kit's source becomes a running bot.
#[derive(Clone, Copy, Debug)]
pub enum Launch {
    /// This program runs the source.
    Interpreter(&'static str),
    /// This command, followed by the bot's path and the source's, builds the bot.
    Compiler(&'static str),
}

macro_rules! kit {
    ($game:literal, $language:literal, $aliases:expr, $file:literal, $launch:expr) => {
        Kit {
            language: $language,
            aliases: &$aliases,
            file: $file,
            source: include_str!(concat!("../kits/", $game, "/", $file)),
            launch: $launch,
        }
    };
}

pub const BATTLESHIP: [Kit; 7] = [
    kit!("battleship", "python", ["py", "python3"], "bot.py", Launch::Interpreter("python3")),
    kit!("battleship", "javascript", ["js", "node"], "bot.js", Launch::Interpreter("node")),
    kit!("battleship", "c", [], "bot.c", Launch::Compiler("cc -O2 -o")),
    kit!("battleship", "rust", ["rs"], "bot.rs", Launch::Compiler("rustc --edition 2021 -O -o")),
    kit!("battleship", "java", [], "Bot.java", Launch::Interpreter("java")),
    kit!("battleship", "go", ["golang"], "bot.go", Launch::Compiler("go build -o")),
    kit!("battleship", "sh", ["shell", "bash"], "bot.sh", Launch::Interpreter("sh")),
];

pub const FILLER: [Kit; 2] = [
    kit!("filler", "python", ["py", "python3"], "bot.py", Launch::Interpreter("python3")),
    kit!("filler", "c", [], "bot.c", Launch::Compiler("cc -O2 -o")),
];

pub const ESCAPE: [Kit; 1] =
    [kit!("escape", "python", ["py", "python3"], "bot.py", Launch::Interpreter("python3"))];
