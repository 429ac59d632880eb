//! Writes options as the keys of a file that [`OptionsFile`](super::OptionsFile) reads.

use arena_text::{joined, push_line};
use clap::{Arg, ArgAction, Command};

/// `words` are options of `command` as they would be typed, each value in a word of its own.
pub fn to_toml(command: &Command, mut words: impl Iterator<Item = String>) -> String {
    let mut options: Vec<(&Arg, Vec<String>)> = Vec::new();
    while let Some(flag) = words.next() {
        let is_named = |option: &&Arg| {
            option.get_long().is_some_and(|long| flag == format!("--{long}"))
                || option.get_short().is_some_and(|short| flag == format!("-{short}"))
        };
        let option = command.get_arguments().find(is_named).expect("the words are our own");
        let value = match option.get_action().takes_values() {
            true => words.next().as_deref().map(value).unwrap_or_default(),
            false => "true".to_owned(),
        };
        match options.last_mut() {
            Some((last, values)) if *last == option => values.push(value),
            _ => options.push((option, vec![value])),
        }
    }
    let mut text = String::new();
    for (option, values) in options {
        let (key, values) = (option.get_long().unwrap_or_default(), joined(&values, ", "));
        match option.get_action() {
            ArgAction::Append => push_line!(text, "{key} = [{values}]"),
            _ => push_line!(text, "{key} = {values}"),
        }
    }
    text
}

/// JSON's escapes are TOML's too.
pub fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn value(word: &str) -> String {
    let is_number = word.parse::<f64>().is_ok_and(|it| it.is_finite() && it.to_string() == word);
    if is_number { word.to_owned() } else { toml_string(word) }
}
