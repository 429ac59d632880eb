//! The folder that `scripts/site` writes, on a plain host and in a browser.
//!
//! Building it takes minutes, so these tests run only with `--ignored`.

mod folder;
mod games;
mod host;
mod logs;
mod offline;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::json;

use crate::support::browser::Browser;
use crate::support::{is_installed, root, skip};
pub use host::Host;

/// The site, built once for all tests. `None` if they are skipped.
static SITE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("static-site");
    let _ = std::fs::remove_dir_all(&folder);
    let output = build_into(&folder);
    let errors = String::from_utf8_lossy(&output.stderr);
    if errors.contains("rustup target add") {
        skip("Rust's WebAssembly target is not installed");
        return None;
    }
    assert!(output.status.success(), "{errors}");
    Some(folder)
});

/// With no time limit, as the first build is long.
fn build_into(folder: &Path) -> Output {
    Command::new(root().join("scripts/site")).arg(folder).output().unwrap()
}

/// Builds the site and serves it at [`Host::url`], unless the test is skipped.
pub fn serve_site() -> Option<Host> {
    SITE.as_deref().map(Host::start)
}

/// Runs `test` on the first screen.
fn on_the_site(size: (u32, u32), test: impl FnOnce(&Host, &mut Browser)) {
    if is_installed("chromium")
        && let Some(host) = serve_site()
    {
        test(&host, &mut Browser::open(&host.url(), size));
    }
}

fn reload(browser: &mut Browser) {
    browser.eval("window.isOld = true");
    browser.call("Page.reload", json!({}));
    browser.wait_until("!window.isOld && document.readyState == 'complete'");
}

/// The document in the viewer's frame, as a script finds it.
const REPLAY: &str = "document.querySelector('#log-viewer iframe')?.contentDocument";

#[track_caller]
fn wait_for_replay(browser: &mut Browser, words: &str) {
    browser.wait_until(&format!("{REPLAY}?.body?.innerText.includes({})", json!(words)));
}
