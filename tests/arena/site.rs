//! `referee league serve`, on loopback: through its routes, and in a browser.

mod access;
mod contest;
mod durability;
mod host;
mod ladder;
mod limits;
mod pages;
mod privacy;
mod rosters;
mod uploads;

use serde_json::Value;

use crate::league::{RULES, bot, rows};
use crate::support::http::{self, Response};
use crate::support::processes::{Background, wait_until};
use crate::support::{Scratch, zip_of};

pub const MULTIPART: &str = "Content-Type: multipart/form-data; boundary=BOUNDARY";
const FORM: &str = "Content-Type: application/x-www-form-urlencoded";

/// The site of the league `term`.
pub struct Site<'a> {
    process: Background<'a>,
    pub address: String,
}

/// A folder with the league `term`, and a token for each of the `names`.
pub fn contest_of<const N: usize>(names: [&str; N]) -> (Scratch, [String; N]) {
    contest_under(RULES, names)
}

fn contest_under<const N: usize>(rules: &str, names: [&str; N]) -> (Scratch, [String; N]) {
    let scratch = Scratch::new();
    scratch.run(&format!("referee league init term {rules}")).ok();
    let tokens = invite(&scratch, &shell_words::join(names));
    (scratch, tokens.try_into().unwrap())
}

fn invite(scratch: &Scratch, words: &str) -> Vec<String> {
    let table = scratch.run(&format!("referee league invite term {words}")).ok();
    table.lines().skip(1).map(|row| row.rsplit_once(',').unwrap().1.to_owned()).collect()
}

pub fn multipart(file: &str, contents: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!(
        "--BOUNDARY\r\nContent-Disposition: form-data; name=\"bot\"; filename=\"{file}\"\r\n\r\n"
    );
    [head.as_bytes(), contents.as_ref(), b"\r\n--BOUNDARY--\r\n"].concat()
}

pub fn bearer(token: &str) -> String {
    format!("Authorization: Bearer {token}")
}

/// A zip whose `build` is this shell line.
fn built_by(build: &str, source: &str) -> Vec<u8> {
    let settings = "build = 'sh build.sh'\nrun = 'sh bot.sh'\n";
    zip_of(&[("bot.toml", settings), ("build.sh", build), ("bot.sh", source)])
}

/// A shell line that waits until the test has written `file`. Even the sandbox lets it see that.
fn wait_for_file(scratch: &Scratch, file: &str) -> String {
    format!("until [ -e '{}' ]; do sleep 0.02; done", scratch.path(file).display())
}

/// An entry whose build ends when the test writes `gate`.
fn held_back(scratch: &Scratch) -> Vec<u8> {
    built_by(&wait_for_file(scratch, "gate"), &bot(":"))
}

/// An upload's files are removed only after its verdict is stored.
#[track_caller]
fn await_no_uploads(scratch: &Scratch) {
    wait_until("no upload has files", || scratch.shell("ls -A term/uploads").ok().is_empty());
}

/// The addresses that a page links to, of those that start so.
fn links<'a>(page: &'a str, start: &str) -> Vec<&'a str> {
    let links = page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    links.filter(|link| link.starts_with(start)).collect()
}

impl<'a> Site<'a> {
    pub fn start(scratch: &'a Scratch, options: &str) -> Self {
        Self::start_by(scratch, &format!("referee league serve term --port 0 {options}"))
    }

    pub fn start_by(scratch: &'a Scratch, line: &str) -> Self {
        let process = Background::start(scratch, line);
        Self { address: process.address(), process }
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    fn origin(&self) -> String {
        format!("Origin: http://{}", self.address)
    }

    #[track_caller]
    pub fn get(&self, path: &str, headers: &[&str]) -> Response {
        http::send(&self.address, &format!("GET /{path}"), headers, b"")
    }

    #[track_caller]
    fn post(&self, path: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Response {
        http::send(&self.address, &format!("POST /{path}"), headers, body.as_ref())
    }

    #[track_caller]
    fn try_upload(&self, token: &str, file: &str, contents: impl AsRef<[u8]>) -> Response {
        self.post("api/submissions", &[&bearer(token), MULTIPART], multipart(file, contents))
    }

    /// Returns its id.
    #[track_caller]
    pub fn upload(&self, token: &str, file: &str, contents: impl AsRef<[u8]>) -> u64 {
        self.try_upload(token, file, contents).expect(202).json()["id"].as_u64().unwrap()
    }

    #[track_caller]
    fn submission(&self, token: &str, id: u64) -> Value {
        self.get(&format!("api/submissions/{id}"), &[&bearer(token)]).expect(200).json()
    }

    #[track_caller]
    pub fn verdict(&self, token: &str, id: u64) -> Value {
        wait_until("it has its verdict", || {
            matches!(self.submission(token, id)["status"].as_str(), Some("playing" | "rejected"))
        });
        self.submission(token, id)
    }

    /// Uploads, and waits for the verdict.
    #[track_caller]
    fn submit(&self, token: &str, file: &str, contents: impl AsRef<[u8]>) -> Value {
        self.verdict(token, self.upload(token, file, contents))
    }

    /// Uploads an entry that is [`held_back`], and waits until it is being built.
    #[track_caller]
    fn block_queue(&self, scratch: &Scratch, token: &str) -> u64 {
        let id = self.upload(token, "slow.zip", held_back(scratch));
        wait_until("it is being built", || self.submission(token, id)["status"] == "building");
        id
    }

    #[track_caller]
    fn standings(&self) -> Value {
        self.get("api/standings", &[]).expect(200).json()
    }

    /// The entry's row, or `null`.
    fn row(&self, name: &str) -> Value {
        rows(&self.standings()).find(|row| row["name"] == name).cloned().unwrap_or_default()
    }

    #[track_caller]
    fn await_games(&self, name: &str, games: u64) {
        wait_until("it has played", || self.row(name)["games"].as_u64() >= Some(games));
    }

    /// Waits for the games of this `version` to end. Until then, new replays replace old ones.
    #[track_caller]
    fn await_settled(&self, name: &str, version: u64) {
        wait_until("all have settled", || {
            self.row(name)["version"] == version && self.standings()["settled"] == true
        });
    }

    /// Returns the `Cookie` header of the session.
    #[track_caller]
    fn sign_in(&self, token: &str) -> String {
        let response = self.post("sign-in", &[&self.origin(), FORM], format!("token={token}"));
        let cookie = response.expect(303).header("set-cookie").unwrap().to_owned();
        format!("Cookie: other=1; {}", cookie.split(';').next().unwrap())
    }

    #[track_caller]
    fn restore(&self, cookie: &str, version: u64) -> Response {
        self.post("restore", &[cookie, &self.origin(), FORM], format!("version={version}"))
    }
}
