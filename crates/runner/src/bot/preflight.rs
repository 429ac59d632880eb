//! Finds out before any game why a program would not start, and says how to cure it.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use arena_files::{on_path, start_of};
use arena_players::registry;
use arena_text::{closest, one_of, printable};
use rustix::fs::{Access, access};

/// File extensions, and the programs that run such files.
const INTERPRETERS: [(&str, &str); 9] = [
    ("py", "python3"),
    ("js", "node"),
    ("mjs", "node"),
    ("sh", "sh"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("lua", "lua"),
    ("java", "java"),
    ("jar", "java -jar"),
];

const COMPILED: [&str; 5] = ["c", "cc", "cpp", "rs", "go"];
const SHELLS: [&str; 4] = ["sh", "bash", "dash", "zsh"];

const NO_BOT_YET: &str = "If you have no bot yet, `referee new python mybot` writes one";

/// The path by which to start `program`. The paths in its command lead from `base`.
pub fn check(program: &str, arguments: &[String], base: &Path) -> anyhow::Result<PathBuf> {
    let path = locate(program, arguments, base)?;
    if path.is_dir() {
        bail!("{} is a folder; name the program in it", show(&path));
    }
    let start = first_bytes(&path);
    if !is_executable(&path) {
        let chmod = format!("run `chmod +x {}`", show(&path));
        match other_cure(&path) {
            Some(cure) if start.starts_with(b"#!") => {
                bail!("it is not executable; {chmod}, or {cure}")
            }
            Some(cure) => bail!("it is not executable; {cure}"),
            None if path.extension().is_some() && !is_program(&start) => {
                bail!("it is no program; give one, or a source file, a folder, a .zip or a .tar.gz")
            }
            None => bail!("it is not executable; {chmod}"),
        }
    }
    check_first_line(&path, &start)?;
    check_script_argument(&path, arguments, base)?;
    Ok(path)
}

fn locate(program: &str, arguments: &[String], base: &Path) -> anyhow::Result<PathBuf> {
    let path = &base.join(program);
    if program.contains('/') {
        return match path.try_exists() {
            Ok(true) => Ok(path.to_owned()),
            Ok(false) => {
                bail!(
                    "there is no file {}; check the path, or build it first. {NO_BOT_YET}",
                    show(path)
                )
            }
            Err(error) => bail!("{}: {}", show(path), arena_text::cause(&error)),
        };
    }
    // A bare word by itself is a file if there is one; before arguments it is a command first.
    let here = Some(Path::new(".").join(path));
    let file_here = here.clone().filter(|path| path.is_file() && arguments.is_empty());
    let found = file_here.or_else(|| on_path(program)).or(here.filter(|path| path.exists()));
    found.ok_or_else(|| {
        let missing = format!("there is no file `{}` here or on the PATH", printable(program, 100));
        match closest(program, &registry::all_names()) {
            Some(player) if player == program => anyhow!("a built-in player takes no arguments"),
            Some(player) => anyhow!("{missing}; did you mean the built-in player `{player}`?"),
            None if program.contains('=') => {
                anyhow!("{missing}; to set a variable, put `env` first")
            }
            None => anyhow!(
                "{missing}; install it, give its path, or take a built-in player: {}. {NO_BOT_YET}",
                one_of(&registry::all_names())
            ),
        }
    })
}

/// A script needs a clean `#!` line that names a program which is there.
fn check_first_line(path: &Path, start: &[u8]) -> anyhow::Result<()> {
    if start.starts_with(b"\xef\xbb\xbf#!") || start.starts_with(b"\xff\xfe#\0!") {
        bail!("it has a byte-order mark before its `#!`; save it as UTF-8 without one");
    }
    let Some(script) = start.strip_prefix(b"#!") else {
        let is_binary = start.contains(&0);
        let is_unreadable = start.is_empty() && access(path, Access::READ_OK).is_err();
        if is_binary || is_unreadable {
            return Ok(());
        }
        let cure = other_cure(path).map(|cure| format!(", or {cure}")).unwrap_or_default();
        bail!("it is a script with no `#!` line; start it with one such as `#!/bin/sh`{cure}");
    };
    let line = script.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if line.ends_with(b"\r") {
        return Err(crlf(path));
    }
    let line = String::from_utf8_lossy(line);
    let missing = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] => bail!("its `#!` line names no program; write one such as `#!/bin/sh`"),
        [runner, ..] if !Path::new(runner).is_file() => runner,
        [env, runner] if env.ends_with("/env") && !runner.starts_with('-') && !is_found(runner) => {
            runner
        }
        _ => return Ok(()),
    };
    bail!(
        "its `#!` line needs `{}`, which is missing; install it, or mend the line",
        printable(missing, 100)
    )
}

/// In `python3 bot.py` the script must be there, and a shell cannot read it with CRLF.
fn check_script_argument(program: &Path, arguments: &[String], base: &Path) -> anyhow::Result<()> {
    let runner = program.file_name().unwrap_or_default().to_string_lossy();
    let Some(script) = arguments.iter().find(|word| !word.starts_with('-')) else {
        return Ok(());
    };
    let script = &base.join(script);
    let is_shell = SHELLS.contains(&&*runner);
    let is_its_script = interpreter(script).is_some_and(|usual| {
        let family = usual.split(' ').next().unwrap_or(usual).trim_end_matches('3');
        runner.starts_with(family) || (is_shell && usual == "sh")
    });
    if is_its_script && !script.exists() && !arguments.iter().any(|word| word == "-c") {
        bail!("there is no file {}; check the path. {NO_BOT_YET}", show(script));
    }
    if is_shell && script.is_file() && first_bytes(script).windows(2).any(|pair| pair == b"\r\n") {
        return Err(crlf(script));
    }
    Ok(())
}

fn crlf(path: &Path) -> anyhow::Error {
    let path = show(path);
    anyhow!("{path} has Windows line ends (CRLF); save it with LF, or run `dos2unix {path}`")
}

/// How to run a source file that is no program by itself.
fn other_cure(path: &Path) -> Option<String> {
    if COMPILED.contains(&path.extension()?.to_str()?) {
        return Some("compile it, and name the program that comes out".to_owned());
    }
    Some(format!("name what runs it, in quotes: \"{} {}\"", interpreter(path)?, show(path)))
}

fn interpreter(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    INTERPRETERS.iter().find(|(known, _)| extension == *known).map(|&(_, program)| program)
}

fn is_program(start: &[u8]) -> bool {
    start.starts_with(b"#!") || start.starts_with(b"\x7fELF")
}

fn is_found(program: &str) -> bool {
    on_path(program).is_some() || Path::new(program).is_file()
}

fn is_executable(path: &Path) -> bool {
    path.is_file() && access(path, Access::EXEC_OK).is_ok()
}

/// Nothing if it cannot be read: a binary may be executable and no more.
fn first_bytes(path: &Path) -> Vec<u8> {
    start_of(path, 512)
}

fn show(path: &Path) -> String {
    printable(&shell_words::quote(&path.to_string_lossy()), 200)
}
