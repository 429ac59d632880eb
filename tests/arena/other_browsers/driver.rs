//! Firefox and WebKit, driven by WebDriver with real clicks and keys.

use std::fs::File;
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Value, json};

use crate::support::processes::wait_until;
use crate::support::{Scratch, ci_tool, http, is_installed};

/// The key under which WebDriver names an element.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// The middle of a selector's element or of the button with that text, if a click would reach it.
const LOCATE: &str = "
    const [target] = arguments;
    const buttons = [...document.querySelectorAll('button')];
    const element = buttons.find(button => button.innerText.trim() == target)
        ?? document.querySelector(target);
    if (!element || element.disabled || document.body.hasAttribute('data-guarded')) return null;
    element.scrollIntoView({block: 'center', behavior: 'instant'});
    const box = element.getClientRects()[0];
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : [-1, -1];
    // WebKit's driver takes a point in a frame for one in the window.
    const top = navigator.userAgent.includes('Firefox') ? 0 : frameElement?.getBoundingClientRect().y;
    return element.contains(document.elementFromPoint(x, y)) ? [x, y + Math.round(top ?? 0)] : null;
";

/// A browser with a new profile. It ends when this is dropped.
pub struct Driver {
    process: Child,
    address: String,
    session: String,
    home: Scratch,
}

impl Driver {
    pub fn firefox() -> Option<Self> {
        let geckodriver = ci_tool("geckodriver/bin/geckodriver")?;
        let binary = is_installed("firefox-esr").then(|| which::which("firefox-esr").unwrap())?;
        let options = json!({"moz:firefoxOptions": {"binary": binary, "args": ["-headless"]}});
        let program = shell_words::quote(&geckodriver);
        Some(Self::start(&format!("{program} --websocket-port=0"), options))
    }

    /// Safari's engine. It needs a display.
    pub fn webkit() -> Option<Self> {
        (is_installed("WebKitWebDriver") && is_installed("xvfb-run"))
            .then(|| Self::start("xvfb-run -a WebKitWebDriver", json!({})))
    }

    fn start(line: &str, capabilities: Value) -> Self {
        // WebKit's driver does not tell which port it got, so it cannot be left to pick one.
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let home = Scratch::new();
        let output = File::create(home.path("output")).unwrap();
        let mut command = home.command(&format!("{line} --port={}", address.port()));
        command.env("HOME", home.path("")).env("TMPDIR", home.path("")).process_group(0);
        command.stdin(Stdio::null()).stdout(output.try_clone().unwrap()).stderr(output);
        let (process, address) = (command.spawn().unwrap(), address.to_string());
        let mut driver = Self { process, address, session: String::new(), home };
        wait_until("the driver listens", || TcpStream::connect(&driver.address).is_ok());
        let session = driver.post("", json!({"capabilities": {"alwaysMatch": capabilities}}));
        driver.session = format!("/{}", session["sessionId"].as_str().unwrap());
        driver
    }

    #[track_caller]
    fn request(&self, method: &str, path: &str, body: &str) -> Value {
        let request = format!("{method} /session{}{path}", self.session);
        let headers = ["Content-Type: application/json"];
        http::send(&self.address, &request, &headers, body.as_bytes()).expect(200).json()["value"]
            .take()
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        self.request("POST", path, &body.to_string())
    }

    pub fn visit(&self, url: &str) {
        self.post("/url", json!({"url": url}));
    }

    /// Waits until a second tab is open, and goes on in that one.
    pub fn switch_to_new_tab(&self) {
        let current = self.request("GET", "/window", "");
        let other = || {
            let tabs = self.request("GET", "/window/handles", "");
            tabs.as_array().unwrap().iter().find(|&tab| *tab != current).cloned()
        };
        wait_until("a new tab is open", || other().is_some());
        self.post("/window", json!({"handle": other()}));
    }

    /// Waits until the page has a frame, and goes on in that.
    pub fn switch_to_frame(&self) {
        self.wait_for("iframe");
        self.post("/frame", json!({"id": 0}));
    }

    #[track_caller]
    fn run(&self, script: &str, argument: &str) -> Value {
        self.post("/execute/sync", json!({"script": script, "args": [argument]}))
    }

    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        self.run(&format!("return {expression}"), "")
    }

    #[track_caller]
    pub fn has(&self, selector: &str) -> bool {
        self.run("return document.querySelector(arguments[0]) != null", selector) == true
    }

    #[track_caller]
    pub fn wait_for(&self, selector: &str) {
        wait_until(&format!("the page has {selector}"), || self.has(selector));
    }

    /// Empty while there is no such element.
    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        let text = self.run("return document.querySelector(arguments[0])?.innerText", selector);
        text.as_str().unwrap_or_default().to_owned()
    }

    /// Clicks what a selector finds, or the button with that text, once a click can reach it.
    #[track_caller]
    pub fn click(&self, target: &str) {
        let mut point = Value::Null;
        wait_until(&format!("{target} can be clicked"), || {
            point = self.run(LOCATE, target);
            point.is_array()
        });
        let actions = json!([
            {"type": "pointerMove", "x": point[0], "y": point[1], "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]);
        self.act(json!({"type": "pointer", "id": "mouse", "actions": actions}));
    }

    /// Picks from a `<select>`, once the page takes clicks.
    #[track_caller]
    pub fn choose(&self, selector: &str, value: &str) {
        let option = format!("body:not([data-guarded]) {selector} option[value='{value}']");
        self.wait_for(&option);
        let found = self.post("/element", json!({"using": "css selector", "value": option}));
        self.post(&format!("/element/{}/click", found[ELEMENT].as_str().unwrap()), json!({}));
    }

    #[track_caller]
    pub fn press(&self, key: char) {
        let actions = ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        self.act(json!({"type": "key", "id": "keyboard", "actions": actions}));
    }

    #[track_caller]
    fn act(&self, source: Value) {
        self.post("/actions", json!({"actions": [source]}));
    }

    /// WebDriver tells of no errors, so the page is made to keep its own from here on.
    pub fn watch_for_errors(&self) {
        let script = "window.errors = [];
            window.addEventListener('error', event => window.errors.push(event.message));
            window.addEventListener('unhandledrejection', event => window.errors.push(`${event.reason}`));";
        self.run(script, "");
    }

    #[track_caller]
    pub fn assert_no_errors(&self) {
        assert_eq!(self.eval("window.errors"), json!([]));
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The browser printed:\n{}", self.home.read("output"));
        } else {
            // A browser that is killed goes on writing to its folder while that is removed.
            self.request("DELETE", "", "");
        }
        let _ = kill_process_group(Pid::from_child(&self.process), Signal::TERM);
        let _ = self.process.wait();
    }
}
