//! A tournament file. Its options become words of the command line, so that each option is
//! defined once, and those that were typed come later and win.

use std::error::Error;
use std::ffi::{OsStr, OsString};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use arena_competition::tournament::EntrySpec;
use arena_files::Source;
use arena_games::distinct_names;
use arena_text::{FileError, Lines, closest, one_of, printable};
use clap::error::ContextKind;
use clap::{Arg, ArgAction, Args as _, Command, FromArgMatches, ValueHint};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::args::Args;
use crate::registry;

const MAX_FILE_BYTES: usize = 1 << 20;

const BOT_EXAMPLE: &str = "`[bots.heron]`, and below it `command = \"python3 bot.py\"`";

/// It comes with text that is copied from a web page, and looks like any other space.
const NO_BREAK_SPACE: char = '\u{a0}';
const RETYPE_SPACES: &str = "this line has a no-break space, so type its spaces again";

const USE_SLASHES: &str = "write `/` in paths, not `\\`";

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

/// The options of the file and the command line together, and the file's entries.
pub fn read(path: &Path) -> anyhow::Result<(Args, Vec<EntrySpec>)> {
    let Source { name, reader } = Source::open(Some(path)).map_err(|problem| anyhow!(problem))?;
    let text = decode(Lines::new(reader)).context(name.clone())?;
    let command = Args::augment_args(Command::new("tournament")).no_binary_name(true);
    let file =
        File { text: &text, folder: path.parent().unwrap_or(Path::new("")), command: &command };
    let (mut words, specs) = file.read().context(name)?;
    let parse = |words: &[OsString]| {
        let typed = std::env::args_os().skip_while(|word| word != "tournament").skip(1);
        let words = words.iter().cloned().chain(typed);
        Args::from_arg_matches(&command.clone().try_get_matches_from(words)?)
    };
    if parse(&words)?.shard.is_some() {
        // Every shard would write its part over the others', and over the whole tournament's.
        words.retain(|word| !is_for_the_whole_tournament(word));
    }
    Ok((parse(&words)?, specs))
}

fn is_for_the_whole_tournament(word: &OsStr) -> bool {
    ["--report=", "--csv="].iter().any(|flag| word.as_encoded_bytes().starts_with(flag.as_bytes()))
}

fn decode(lines: Lines<impl std::io::Read>) -> Result<String, FileError> {
    let too_long = || FileError::of_file("a tournament file can have at most 1 MiB");
    lines.into_text(MAX_FILE_BYTES)?.ok_or_else(too_long)
}

struct File<'a> {
    text: &'a str,
    /// Its paths lead from here.
    folder: &'a Path,
    command: &'a Command,
}

impl File<'_> {
    fn read(&self) -> Result<(Vec<OsString>, Vec<EntrySpec>), FileError> {
        let table = DeTable::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        let (mut words, mut specs) = (Vec::new(), Vec::new());
        for (key, value) in table.get_ref() {
            match (key.get_ref().as_ref(), value.get_ref()) {
                ("bots", DeValue::Table(bots)) => {
                    let read = bots.iter().map(|(name, bot)| self.bot(name, bot));
                    specs = read.collect::<Result<_, _>>()?;
                }
                ("bots" | "names", _) => {
                    return Err(self.error(key.span(), format!("write each bot as {BOT_EXAMPLE}")));
                }
                _ => words.extend(self.option(key, value)?),
            }
        }
        if specs.is_empty() {
            return Err(FileError::of_file(format!("it has no bots; write each as {BOT_EXAMPLE}")));
        }
        let names = distinct_names(specs.iter().map(|spec: &EntrySpec| &spec.name));
        specs.iter_mut().zip(names).for_each(|(spec, name)| spec.name = name);
        Ok((words, specs))
    }

    fn bot(&self, name: &Key<'_>, bot: &Value<'_>) -> Result<EntrySpec, FileError> {
        self.refuse_escapes(bot)?;
        let (mut command, mut dir) = (bot.get_ref().as_str(), None);
        for (key, value) in bot.get_ref().as_table().into_iter().flatten() {
            let slot = match key.get_ref().as_ref() {
                "command" => &mut command,
                "dir" => &mut dir,
                word if self.find_option(word).is_some() => {
                    let problem =
                        format!("`{word}` is for the whole tournament; put it above the first bot");
                    return Err(self.error(key.span(), problem));
                }
                _ => return Err(self.unknown(key, &["command", "dir"])),
            };
            self.refuse_escapes(value)?;
            let text = value.get_ref().as_str();
            *slot = Some(text.ok_or_else(|| self.error(value.span(), "expected text in quotes"))?);
        }
        let written = bot.get_ref().get("command").unwrap_or(bot).span();
        if self.text.get(written.clone()).is_some_and(|text| text.contains(NO_BREAK_SPACE))
            && command.is_some()
        {
            return Err(self.error(written, RETYPE_SPACES));
        }
        let lacks_command = || {
            self.error(name.span(), "this bot needs a line such as `command = \"python3 bot.py\"`")
        };
        let working_dir = dir.map_or(self.folder.to_owned(), |dir| self.path(dir));
        Ok(EntrySpec {
            name: name.get_ref().to_string(),
            command: command.ok_or_else(lacks_command)?.to_owned(),
            dir: dir.map(str::to_owned),
            working_dir: Some(working_dir).filter(|dir| !dir.as_os_str().is_empty()),
            prepared: None,
        })
    }

    /// The words that say on the command line what this line of the file says.
    fn option(&self, key: &Key<'_>, value: &Value<'_>) -> Result<Vec<OsString>, FileError> {
        let Some((long, option)) = self.find_option(key.get_ref()) else {
            let keys: Vec<&str> = self.options().map(|(long, _)| long).chain(["bots"]).collect();
            return Err(self.unknown(key, &keys));
        };
        if !option.get_action().takes_values() {
            let flag = match (long, value.get_ref().as_bool()) {
                (_, None) => return Err(self.error(value.span(), "expected `true` or `false`")),
                (_, Some(true)) => Some(long),
                ("sandbox", Some(false)) => Some("no-sandbox"),
                (_, Some(false)) => None,
            };
            return Ok(flag.map(|flag| format!("--{flag}").into()).into_iter().collect());
        }
        let takes_path =
            matches!(option.get_value_hint(), ValueHint::AnyPath | ValueHint::FilePath);
        if takes_path && value.get_ref().is_bool() {
            return Err(self.error(value.span(), "expected a path in quotes"));
        }
        let mut values = self.values(value)?;
        if !matches!(option.get_action(), ArgAction::Append) {
            values = vec![values.join(",")];
        }
        let word = |text: String| {
            let is_path = takes_path || (long == "map" && registry::of_map(&text).is_none());
            let text = if is_path { self.path(&text).into() } else { OsString::from(text) };
            let word = OsString::from_iter([format!("--{long}=").into(), text]);
            match self.command.clone().try_get_matches_from([word.clone(), "BOT".into()]) {
                Ok(_) => Ok(word),
                Err(error) => Err(self.error(value.span(), expectation(&error))),
            }
        };
        values.into_iter().map(word).collect()
    }

    /// One value, those of a list, or a table's as `NAME=VALUE`.
    fn values(&self, value: &Value<'_>) -> Result<Vec<String>, FileError> {
        let single = |value: &Value<'_>| match value.get_ref() {
            DeValue::String(text) => self.refuse_escapes(value).map(|()| text.to_string()),
            DeValue::Integer(number) => Ok(u64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string())),
            DeValue::Float(number) => Ok(number.to_string()),
            DeValue::Boolean(is_so) => Ok(if *is_so { "yes" } else { "no" }.to_owned()),
            _ => Err(self.error(value.span(), "expected a number, or text in quotes")),
        };
        match value.get_ref() {
            DeValue::Array(values) => values.iter().map(single).collect(),
            DeValue::Table(table) => table
                .iter()
                .map(|(name, value)| Ok(format!("{}={}", name.get_ref(), single(value)?)))
                .collect(),
            _ => Ok(vec![single(value)?]),
        }
    }

    /// In double quotes, the `\t` of `entries\tern` is a tab.
    fn refuse_escapes(&self, value: &Value<'_>) -> Result<(), FileError> {
        let written = self.text.get(value.span()).unwrap_or_default();
        let has_control =
            value.get_ref().as_str().is_some_and(|text| text.contains(char::is_control));
        if has_control && written.starts_with('"') && written.contains('\\') {
            let problem = format!("this has a control character; {USE_SLASHES}");
            return Err(self.error(value.span(), problem));
        }
        Ok(())
    }

    fn options(&self) -> impl Iterator<Item = (&str, &Arg)> {
        let options =
            self.command.get_arguments().filter_map(|option| Some((option.get_long()?, option)));
        options.filter(|(long, _)| *long != "names")
    }

    fn find_option(&self, key: &str) -> Option<(&str, &Arg)> {
        self.options().find(|(long, _)| *long == key.replace('_', "-"))
    }

    /// A path that was written on Windows has backslashes.
    fn path(&self, written: &str) -> PathBuf {
        self.folder.join(written.replace('\\', "/"))
    }

    fn unknown(&self, key: &Key<'_>, known: &[&str]) -> FileError {
        let cure = match closest(key.get_ref(), known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("expected {}", one_of(known)),
        };
        let name = printable(key.get_ref(), 40);
        self.error(key.span(), format!("there is no key `{name}`; {cure}"))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> FileError {
        let mut error =
            self.error(error.span().unwrap_or_default(), printable(error.message(), 200));
        match &error.line {
            Some(line) if line.text.contains('\\') => error.message += &format!("; {USE_SLASHES}"),
            Some(line) if line.text.contains(['“', '”']) => {
                error.message += "; write plain quotes: \""
            }
            Some(line) if line.text.contains(NO_BREAK_SPACE) => {
                error.message += &format!("; {RETYPE_SPACES}")
            }
            _ => {}
        }
        error
    }

    fn error(&self, span: Range<usize>, message: impl ToString) -> FileError {
        FileError::at(self.text, span.start, message)
    }
}

/// What clap would have taken for a value that it refused.
fn expectation(error: &clap::Error) -> String {
    let choices =
        error.get(ContextKind::ValidValue).map(ToString::to_string).filter(|list| !list.is_empty());
    match (error.source(), choices) {
        (Some(reason), _) => reason.to_string(),
        (None, Some(choices)) => format!("expected one of {choices}"),
        (None, None) => "expected a value".to_owned(),
    }
}
