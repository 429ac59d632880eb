//! A contest site in a temporary folder.

use std::fs;
use std::io::BufRead;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::client::Client;
use crate::support;

pub const ENTRANTS: usize = 100;

pub struct Server {
    server: support::Server,
    pub tokens: Vec<String>,
    folder: TempDir,
}

impl Server {
    /// For a league with these `rules`.
    pub fn start(rules: &str) -> Self {
        Self::start_after(rules, |_| {})
    }

    /// `prepare` is given the league's folder.
    pub fn start_after(rules: &str, prepare: impl FnOnce(&Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let league = |words: &str| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_referee"));
            command.current_dir(&folder).arg("league").args(words.split_whitespace());
            command
        };
        assert!(league(&format!("init cup -q {rules}")).status().unwrap().success());
        let names = (0..ENTRANTS).map(|number| format!("entrant-{number}"));
        let table = league("invite cup").args(names).output().unwrap().stdout;
        let rows = table.lines().skip(1).map(Result::unwrap);
        let tokens = rows.map(|row| row.split_once(',').unwrap().1.to_owned()).collect();
        prepare(&folder.path().join("cup"));
        let log = fs::File::create(folder.path().join("log")).unwrap();
        Self { server: support::Server::start(league("serve cup").stderr(log)), tokens, folder }
    }

    pub fn client(&self) -> Client {
        Client::connect(&self.server.address)
    }

    /// How many games it has played, and whether all ratings have settled.
    pub fn progress(&self) -> (u64, bool) {
        let table = self.client().json("/api/standings", "");
        (table["games"].as_u64().unwrap(), table["settled"] == true)
    }

    /// A `figure` of its memory, such as `VmRSS`, in MB.
    pub fn memory(&self, figure: &str) -> f64 {
        self.server.megabytes(figure)
    }

    /// Fails if it has warned the host of anything.
    pub fn check_log(&self) {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap();
        assert!(!log.contains("warning"), "{log}");
    }
}
