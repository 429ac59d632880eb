//! Options in a TOML file. They become words of the command line, so that each option is defined
//! once.

use std::error::Error;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use arena_files::Source;
use arena_text::{FileError, Lines, closest, one_of, printable};
use clap::error::ContextKind;
use clap::{Arg, ArgAction, Command, ValueHint};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::registry;

const MAX_FILE_BYTES: usize = 1 << 20;

/// It comes with text that is copied from a web page, and looks like any other space.
const NO_BREAK_SPACE: char = '\u{a0}';
const RETYPE_SPACES: &str = "this line has a no-break space, so type its spaces again";

const USE_SLASHES: &str = "write `/` in paths, not `\\`";

pub type Key<'a> = Spanned<DeString<'a>>;
pub type Value<'a> = Spanned<DeValue<'a>>;

pub struct OptionsFile {
    /// What to call it in a message.
    pub name: String,
    /// Its paths lead from here.
    pub folder: PathBuf,
    text: String,
    command: Command,
}

impl OptionsFile {
    /// Its keys are the long options of `command`. `kind` is what such a file is called.
    pub fn open(path: &Path, command: Command, kind: &str) -> anyhow::Result<Self> {
        let Source { name, reader } =
            Source::open(Some(path)).map_err(|problem| anyhow!(problem))?;
        let too_long = || FileError::of_file(format!("{kind} can have at most 1 MiB"));
        let text = Lines::new(reader).into_text(MAX_FILE_BYTES);
        let text = text.and_then(|text| text.ok_or_else(too_long)).context(name.clone())?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        // Each option is tried by itself.
        Ok(Self { name, folder, text, command: command.mut_args(|it| it.required(false)) })
    }

    pub fn table(&self) -> Result<DeTable<'_>, FileError> {
        DeTable::parse(&self.text).map(Spanned::into_inner).map_err(|it| self.syntax_error(&it))
    }

    /// The words of a file that has nothing but options.
    pub fn options(&self) -> anyhow::Result<Vec<OsString>> {
        let words = self.table().and_then(|table| {
            table.iter().map(|(key, value)| self.option(key, value, &[])).collect()
        });
        words.map(|words: Vec<_>| words.concat()).context(self.name.clone())
    }

    /// In a command, it would not part two words.
    pub fn refuse_no_break_spaces(&self, written: Range<usize>) -> Result<(), FileError> {
        let has_one = self.text.get(written.clone()).is_some_and(|it| it.contains(NO_BREAK_SPACE));
        if has_one { Err(self.error(written, RETYPE_SPACES)) } else { Ok(()) }
    }

    /// The words that say on the command line what this line of the file says.
    pub fn option(
        &self,
        key: &Key<'_>,
        value: &Value<'_>,
        other_keys: &[&str],
    ) -> Result<Vec<OsString>, FileError> {
        let Some((long, option)) = self.find_option(key.get_ref()) else {
            let keys: Vec<&str> =
                self.arguments().map(|(long, _)| long).chain(other_keys.iter().copied()).collect();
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
            match self.command.clone().try_get_matches_from([&word]) {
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
    pub fn refuse_escapes(&self, value: &Value<'_>) -> Result<(), FileError> {
        let written = self.text.get(value.span()).unwrap_or_default();
        let has_control =
            value.get_ref().as_str().is_some_and(|text| text.contains(char::is_control));
        if has_control && written.starts_with('"') && written.contains('\\') {
            let problem = format!("this has a control character; {USE_SLASHES}");
            return Err(self.error(value.span(), problem));
        }
        Ok(())
    }

    fn arguments(&self) -> impl Iterator<Item = (&str, &Arg)> {
        let options =
            self.command.get_arguments().filter_map(|option| Some((option.get_long()?, option)));
        options.filter(|(long, _)| *long != "names")
    }

    pub fn find_option(&self, key: &str) -> Option<(&str, &Arg)> {
        self.arguments().find(|(long, _)| *long == key.replace('_', "-"))
    }

    /// A path that was written on Windows has backslashes.
    pub fn path(&self, written: &str) -> PathBuf {
        self.folder.join(written.replace('\\', "/"))
    }

    pub fn unknown(&self, key: &Key<'_>, known: &[&str]) -> FileError {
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

    pub fn error(&self, span: Range<usize>, message: impl ToString) -> FileError {
        FileError::at(&self.text, span.start, message)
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
