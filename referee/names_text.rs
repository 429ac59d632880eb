//! Which bot is which, where they are called `bot`, `bot-2` and `bot-3`.

use arena_games::namesakes;
use arena_runner::Bot;
use arena_text::{printable, push_line};

use crate::console::aligned;

/// A paragraph, which is empty if every name is clear.
pub fn of_bots(bots: &[Bot]) -> String {
    let commands = bots.iter().map(|bot| (&*bot.name, printable(&bot.command, usize::MAX)));
    paragraph(&namesakes(&Vec::from_iter(commands)))
}

/// For these names, each with its command.
pub fn paragraph(namesakes: &[(String, String)]) -> String {
    let names = aligned(namesakes.iter().map(|(name, _)| name.as_str()));
    let mut text = String::new();
    for (name, (_, command)) in names.iter().zip(namesakes) {
        push_line!(text, "{name} is {command}");
    }
    if text.is_empty() { text } else { text + "\n" }
}
