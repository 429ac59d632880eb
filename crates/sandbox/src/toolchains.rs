//! Finds the compilers that a build may use. Every path that comes out has its links resolved.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use arena_files::on_path;

use crate::runtimes::{folder_of, of_program, part_of, prefix_of};

/// Any build may call on these, wherever the `PATH` finds them.
#[rustfmt::skip]
const TOOLS: [&str; 13] = [
    "cc", "c++", "gcc", "g++", "clang", "clang++", "make", "cmake", "rustc", "cargo", "go", "javac",
    "mcs",
];

/// The parts of an installation that compilers read besides its code, each with a path that marks
/// such an installation.
const PARTS: [(&str, &[&str]); 3] = [
    ("include", &["include"]),
    ("src/runtime", &["src", "pkg", "VERSION", "go.env"]),
    ("conda-meta", &["share", "go"]),
];

/// Beside these lie rustup's downloads.
const RUSTUP_PARTS: [&str; 2] = ["settings.toml", "toolchains"];

pub fn installed() -> Vec<PathBuf> {
    let tools = TOOLS.into_iter().filter_map(on_path);
    let mut paths = Vec::from_iter(tools.flat_map(|tool| of_program(&tool, Path::new(""))));
    let folders = paths.iter().filter(|path| path.is_file()).filter_map(|file| folder_of(file));
    let parts = Vec::from_iter(folders.flat_map(|folder| prefix_of(&folder).map(parts_of)));
    paths.extend(parts.into_iter().flatten());
    let of_rustup = rustup_home().into_iter().flat_map(|home| RUSTUP_PARTS.map(|it| home.join(it)));
    paths.extend(of_rustup.filter_map(|part| part.canonicalize().ok()));
    paths
}

/// The variables that a build gets besides those of a bot.
pub fn environment() -> impl Iterator<Item = (&'static str, OsString)> {
    let fixed = [
        // Compilers then take names with accents, whatever the host's locale is.
        ("LC_ALL", "C.UTF-8"),
        // With no network, these would only wait, or give a worse message.
        ("CARGO_NET_OFFLINE", "true"),
        ("RUSTUP_AUTO_INSTALL", "0"),
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
    ];
    let kept = ["RUSTUP_TOOLCHAIN", "GOROOT"].map(|name| Some((name, env::var_os(name)?)));
    let rustup = rustup_home().map(|home| ("RUSTUP_HOME", home.into()));
    let fixed = fixed.into_iter().map(|(name, value)| (name, value.into()));
    fixed.chain(kept.into_iter().flatten()).chain(rustup)
}

fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let marked = PARTS.iter().filter(|(mark, _)| prefix.join(mark).is_dir());
    let names = marked.flat_map(|(_, parts)| parts.iter().map(|&part| part.to_owned()));
    // A compiler keeps its C library in a folder such as `x86_64-conda-linux-gnu`.
    let all = fs::read_dir(prefix).into_iter().flatten().flatten();
    let targets = all.filter_map(|item| item.file_name().into_string().ok());
    let targets = targets.filter(|name| name.starts_with(&format!("{}-", env::consts::ARCH)));
    names.chain(targets).filter_map(|name| part_of(prefix, &name)).collect()
}

fn rustup_home() -> Option<PathBuf> {
    let usual = || Some(env::home_dir()?.join(".rustup"));
    env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(usual)?.canonicalize().ok()
}
