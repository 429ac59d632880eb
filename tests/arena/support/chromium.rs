//! One headless Chromium for all tests, as starting it costs more than most of them do.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use rustix::process::geteuid;

use crate::support::processes::wait_until;

/// The last one saves three processes for each window.
const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --force-prefers-reduced-motion --disable-extensions --mute-audio --no-startup-window \
    --disable-background-networking --disable-component-update --remote-debugging-port=0 \
    --disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess";

/// Nothing is dropped when the tests end, but this shell's input is closed.
const SUPERVISOR: &str = r#"
    chromium --user-data-dir="$0" "$@" </dev/null &
    read -r _
    trap '' TERM
    kill -s TERM 0
    wait
    rm -rf "$0"
"#;

pub struct Chromium {
    /// Those of its DevTools socket.
    pub address: String,
    pub path: String,
    _supervisor: Child,
}

pub static CHROMIUM: LazyLock<Chromium> = LazyLock::new(|| {
    let profile = tempfile::tempdir().unwrap().keep();
    let mut command = Command::new("sh");
    command.args(["-c", SUPERVISOR]).arg(&profile).args(FLAGS.split_whitespace());
    // It refuses to run as root otherwise.
    command.args(geteuid().is_root().then_some("--no-sandbox"));
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let _supervisor = command.process_group(0).spawn().unwrap();
    let read = || std::fs::read_to_string(profile.join("DevToolsActivePort")).unwrap_or_default();
    wait_until("Chromium listens", || read().contains("\n/devtools"));
    let text = read();
    let (port, path) = text.split_once('\n').unwrap();
    Chromium { address: format!("127.0.0.1:{port}"), path: path.to_owned(), _supervisor }
});
