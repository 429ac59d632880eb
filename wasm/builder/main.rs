//! Writes the static site. `scripts/site` compiles the WebAssembly, and then runs this.

mod files;
mod folder;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(env::args_os().skip(1).map(PathBuf::from));
    let [wasm, folder] = &arguments[..] else { bail!("run `scripts/site DIR`") };
    folder::write(folder, &files::build(wasm)?)
}
