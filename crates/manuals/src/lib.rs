//! Manual pages and shell completions, from the definition that a command's `--help` comes from.

use std::env;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arena_text::cause;
use clap::Command;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;

const FLAG: &str = "--write-manuals";

/// Each with the folder in which that shell looks, under a prefix such as `/usr/local/share`.
const SHELLS: [(Shell, &str); 4] = [
    (Shell::Bash, "bash-completion/completions"),
    (Shell::Zsh, "zsh/site-functions"),
    (Shell::Fish, "fish/vendor_completions.d"),
    (Shell::PowerShell, "powershell"),
];

/// If the program was started as `COMMAND --write-manuals FOLDER`, writes them and returns its exit
/// status.
pub fn write_if_asked(command: impl FnOnce() -> Command) -> Option<ExitCode> {
    let mut words = env::args_os().skip(1);
    words.next().filter(|word| word == FLAG)?;
    let written = match (words.next(), words.next()) {
        (Some(folder), None) => write_all(command(), Path::new(&folder)).map_err(|it| (1, it)),
        _ => Err((2, format!("{FLAG} takes one folder, such as ~/.local/share"))),
    };
    Some(written.map_or_else(
        |(status, problem)| {
            let _ = writeln!(io::stderr(), "error: {problem}");
            ExitCode::from(status)
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn write_all(command: Command, folder: &Path) -> Result<(), String> {
    let mut command = command.disable_help_subcommand(true);
    let mut files = Vec::from(SHELLS.map(|shell| completions(&mut command, shell)));
    add_pages(&command, &mut files);
    files.into_iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, file_contents(&text)));
        written.map_err(|error| format!("cannot write {}: {}", path.display(), cause(&error)))
    })
}

fn completions(command: &mut Command, (shell, folder): (Shell, &str)) -> (PathBuf, Vec<u8>) {
    let (name, mut text) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, command, &name, &mut text);
    (Path::new(folder).join(shell.file_name(&name)), text)
}

/// One for the command, and one for each of its subcommands.
fn add_pages(command: &Command, files: &mut Vec<(PathBuf, Vec<u8>)>) {
    let source = concat!("Battleship Arena ", env!("CARGO_PKG_VERSION"));
    let (page, mut text) = (Man::new(command.clone()).source(source), Vec::new());
    page.render(&mut text).expect("writing to memory cannot fail");
    files.push((Path::new("man/man1").join(page.get_filename()), text));
    let shown = command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set());
    shown.for_each(|subcommand| add_pages(subcommand, files));
}

/// clap knows `-p1` only as `--p1`, so what it writes needs the dash taken off again.
pub fn with_seat_flags(text: &str) -> String {
    respelled(text, "--p", "-p")
}

/// roff and fish each spell those flags in their own way.
fn file_contents(text: &[u8]) -> String {
    let text = with_seat_flags(&String::from_utf8_lossy(text));
    respelled(&respelled(&text, r"\-\-p", r"\-p"), "-l p", "-o p")
}

fn respelled(text: &str, long: &str, short: &str) -> String {
    (1..=4).fold(text.to_owned(), |text, seat| {
        text.replace(&format!("{long}{seat}"), &format!("{short}{seat}"))
    })
}
