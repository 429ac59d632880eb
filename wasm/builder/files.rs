//! The files of the site.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::ensure;
use arena_render::page::as_one_script;
use arena_room::page;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

/// It lists the other files with their hashes.
pub const SERVICE_WORKER: &str = "service_worker.js";
/// The first line of that file.
pub const SIGNATURE: &str = "// Written by scripts/site of battleship-arena.\n";

const MODULES: [&str; 5] = [
    include_str!("../page/engine.js"),
    include_str!("../page/local_channel.js"),
    include_str!("../page/game_picker.js"),
    include_str!("../page/log_viewer.js"),
    include_str!("../page/backend.js"),
];

/// The name and the contents of each, in the order in which to write them.
pub fn build(compiled: &Path) -> anyhow::Result<Vec<(&'static str, Vec<u8>)>> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(compiled).no_modules(true)?.omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).generate_output()?;
    let worker = output.js().to_owned() + &as_one_script(&[include_str!("../workers/worker.js")]);
    let mut files = vec![
        ("arena.wasm", output.wasm_mut().emit_wasm()),
        ("worker.js", worker.into()),
        ("game.js", page::script(&MODULES).into()),
        ("game.css", (page::style() + include_str!("../page/site.css")).into()),
    ];
    let mut digest = Sha256::new_with_prefix(page::HTML);
    files.iter().for_each(|(_, contents)| digest.update(contents));
    let version = arena_text::hex(&digest.finalize()[..8]);
    files.push(("index.html", html(&version)?.into()));
    files.push((SERVICE_WORKER, service_worker(&version, &files).into()));
    Ok(files)
}

/// As `fetch` takes it for its `integrity`.
pub fn hash(contents: &[u8]) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(contents)))
}

/// Addresses have the `version`, so that a browser's cache cannot mix the files of two.
fn html(version: &str) -> anyhow::Result<String> {
    ["game.js", "game.css"].iter().try_fold(page::HTML.to_owned(), |html, name| {
        let quoted = format!("\"{name}\"");
        ensure!(html.contains(&quoted), "the page no longer loads {name}");
        Ok(html.replace(&quoted, &format!("\"{name}?v={version}\"")))
    })
}

fn service_worker(version: &str, files: &[(&str, Vec<u8>)]) -> String {
    let hashes = BTreeMap::from_iter(files.iter().map(|(name, contents)| (name, hash(contents))));
    let site = json!({"version": version, "hashes": hashes});
    let script = as_one_script(&[include_str!("../workers/service_worker.js")]);
    format!("{SIGNATURE}const SITE = {site:#};\n\n{script}")
}
