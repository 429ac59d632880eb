//! A real terminal, which tmux provides.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{LOG, Scratch};

/// Longer than any screen takes to appear.
const TIMEOUT: Duration = Duration::from_secs(30);

/// A terminal with a tmux server of its own, in which one shell line runs.
pub struct Terminal(pub Scratch);

impl Terminal {
    pub fn running(scratch: Scratch, line: &str) -> Self {
        scratch.write("game.log", LOG);
        // The last `read` keeps the window open, so that it can be looked at.
        let script = format!(
            "stty -g > before\n{line}\nstatus=$?\nstty -g > after\n\
             echo \"status $status.\"\nread -r _\n"
        );
        scratch.write("session.sh", script);
        let terminal = Self(scratch);
        terminal.tmux("new-session -d -x 80 -y 24 sh session.sh");
        terminal
    }

    pub fn tmux(&self, arguments: &str) -> String {
        self.0.run(&format!("tmux -u -S socket -f /dev/null {arguments}")).ok()
    }

    pub fn press(&self, keys: &str) {
        self.tmux(&format!("send-keys {keys}"));
    }

    /// The screen, once it shows all of `parts`.
    #[track_caller]
    pub fn wait_for(&self, parts: &[&str]) -> String {
        self.capture_with("", parts)
    }

    /// The same, with the codes of its styles.
    #[track_caller]
    pub fn wait_for_styled(&self, parts: &[&str]) -> String {
        self.capture_with("-e", parts)
    }

    #[track_caller]
    fn capture_with(&self, options: &str, parts: &[&str]) -> String {
        let start = Instant::now();
        loop {
            let screen = self.tmux(&format!("capture-pane -p {options}"));
            if parts.iter().all(|part| screen.contains(part)) {
                return screen;
            }
            assert!(start.elapsed() < TIMEOUT, "expected {parts:?} on:\n{screen}");
            sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn assert_restored(&self, status: i32) -> String {
        let screen = self.wait_for(&[&format!("status {status}.")]);
        assert_eq!(self.0.read("after"), self.0.read("before"));
        assert_eq!(self.tmux("display -p '#{alternate_on} #{cursor_flag}'"), "0 1\n");
        screen
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.0.run("tmux -S socket kill-server");
    }
}
