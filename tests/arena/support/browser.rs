//! Headless Chromium, driven over its DevTools protocol with real clicks, taps and keys.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};
use tungstenite::WebSocket;

use crate::support::chromium::{CHROMIUM, Chromium};
use crate::support::processes::pause_since;
use crate::support::socket::Socket;

/// Longer than anything takes to appear.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The game ignores a tap just after its screen has changed. Input is dated this much later, as
/// that of somebody who has looked first, so that no test has to wait.
const TIME_TO_LOOK: Duration = Duration::from_secs(5);

pub const DESKTOP: (u32, u32) = (1280, 800);
/// At this size the browser has a touch screen, and [`Browser::click`] taps.
pub const PHONE: (u32, u32) = (360, 780);
/// The same on its side, less the browser's own bars.
pub const PHONE_ON_ITS_SIDE: (u32, u32) = (780, 300);

/// One tab, with storage and cookies of its own. A script error or a request to another host fails
/// the test.
pub struct Browser {
    socket: WebSocket<Socket>,
    session: Option<String>,
    calls: u64,
    context: Value,
    size: (u32, u32),
}

impl Browser {
    pub fn open(url: &str, size: (u32, u32)) -> Self {
        Self::open_in(None, url, size)
    }

    /// One that shares this one's local storage.
    pub fn another_tab(&self, url: &str) -> Self {
        Self::open_in(Some(self.context.clone()), url, self.size)
    }

    fn open_in(context: Option<Value>, url: &str, size: (u32, u32)) -> Self {
        let Chromium { address, path, .. } = &*CHROMIUM;
        let stream = Socket::connect(address);
        let (socket, _) = tungstenite::client(format!("ws://{address}{path}"), stream).unwrap();
        let mut browser = Self { socket, session: None, calls: 0, context: Value::Null, size };
        let ((width, height), is_phone) = (size, browser.is_phone());
        browser.context = context.unwrap_or_else(|| {
            browser.call("Target.createBrowserContext", json!({"disposeOnDetach": true}))
        });
        let mut tab = browser.context.clone();
        tab["url"] = json!("about:blank");
        let tab = browser.call("Target.createTarget", tab);
        let attached = browser
            .call("Target.attachToTarget", json!({"targetId": tab["targetId"], "flatten": true}));
        browser.session = attached["sessionId"].as_str().map(str::to_owned);
        let metrics =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone});
        browser.call("Emulation.setDeviceMetricsOverride", metrics);
        browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": is_phone}));
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.call("Runtime.enable", json!({}));
        browser.call("Network.enable", json!({}));
        browser.visit(url);
        browser
    }

    fn is_phone(&self) -> bool {
        [PHONE, PHONE_ON_ITS_SIDE].contains(&self.size)
    }

    /// Loads a page afresh, even if only the part after its `#` differs.
    pub fn visit(&mut self, url: &str) {
        self.call("Page.navigate", json!({"url": "about:blank"}));
        self.call("Page.navigate", json!({"url": url}));
        self.wait_until("location.href != 'about:blank' && document.readyState == 'complete'");
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = json!(session);
        }
        self.socket.send(request.to_string().into()).unwrap();
        loop {
            let mut message: Value =
                serde_json::from_slice(&self.socket.read().unwrap().into_data()).unwrap();
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message:#}");
            if let Some(url) = message["params"]["request"]["url"].as_str() {
                assert!(
                    ["file:", "data:", "blob:", "http://127.0.0.1:", "https://127.0.0.1:"]
                        .iter()
                        .any(|own| url.starts_with(own)),
                    "{url}"
                );
            }
            if message["id"] == self.calls {
                return message["result"].take();
            }
        }
    }

    /// The value of some JavaScript, or `null` if it throws.
    pub fn eval(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_until(&mut self, condition: &str) {
        let started = Instant::now();
        while self.eval(&format!("Boolean({condition})")) != true {
            assert!(
                started.elapsed() < TIMEOUT,
                "waited in vain for {condition} on:\n{}",
                self.text("body")
            );
            pause_since(started);
        }
    }

    /// Waits until the page shows these words.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(&format!("document.body.innerText.includes({})", json!(words)));
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({}).innerText", json!(selector)));
        text.as_str().unwrap_or_default().to_owned()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({}).length", json!(selector)))
            .as_u64()
            .unwrap()
    }

    /// The middle of what a selector finds, or of the enabled button with that text, once it shows.
    #[track_caller]
    pub fn locate(&mut self, target: &str) -> (f64, f64) {
        let script = format!(
            "(target => {{
                const shows = element => element.checkVisibility() && !element.disabled && !element.closest('[inert]');
                const buttons = [...document.querySelectorAll('button')].filter(shows);
                const element = buttons.find(button => button.innerText.trim() == target)
                    ?? [...document.querySelectorAll(target)].find(shows);
                element.scrollIntoView({{block: 'nearest'}});
                let box = element.getBoundingClientRect();
                const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
                if (!element.contains(top)) element.scrollIntoView({{block: 'center'}});
                box = element.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})({})",
            json!(target)
        );
        self.wait_until(&script);
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, target: &str) {
        let point = self.locate(target);
        self.drag(point, point);
    }

    pub fn drag(&mut self, from: (f64, f64), to: (f64, f64)) {
        self.drag_at(SystemTime::now() + TIME_TO_LOOK, from, to);
    }

    /// The page is told that this was done at `time`.
    pub fn drag_at(&mut self, time: SystemTime, from: (f64, f64), to: (f64, f64)) {
        let steps = [
            ("mousePressed", "touchStart", from),
            ("mouseMoved", "touchMove", to),
            ("mouseReleased", "touchEnd", to),
        ];
        for (mouse, touch, (x, y)) in
            steps.into_iter().filter(|step| step.0 != "mouseMoved" || from != to)
        {
            if self.is_phone() {
                let points =
                    if touch == "touchEnd" { json!([]) } else { json!([{"x": x, "y": y}]) };
                self.call(
                    "Input.dispatchTouchEvent",
                    json!({"type": touch, "touchPoints": points, "timestamp": seconds(time)}),
                );
            } else {
                let event = json!({"type": mouse, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": seconds(time)});
                self.call("Input.dispatchMouseEvent", event);
            }
        }
    }

    /// Picks from a `<select>`, whose native menu cannot be clicked.
    #[track_caller]
    pub fn choose(&mut self, selector: &str, value: &str) {
        let list = format!("document.querySelector({})", json!(selector));
        self.wait_until(&list);
        self.eval(&format!(
            "{list}.value = {}; {list}.dispatchEvent(new Event('change'))",
            json!(value)
        ));
    }

    /// Fills an `<input type="file">`, whose native dialog cannot be clicked.
    #[track_caller]
    pub fn choose_file(&mut self, selector: &str, file: &Path) {
        self.wait_until("document.readyState == 'complete'");
        let expression = format!("document.querySelector({})", json!(selector));
        let input = self.call("Runtime.evaluate", json!({"expression": expression}));
        let choice = json!({"objectId": input["result"]["objectId"], "files": [file]});
        self.call("DOM.setFileInputFiles", choice);
    }

    /// Pastes a token into a contest site's form, and sends it.
    #[track_caller]
    pub fn sign_in(&mut self, token: &str) {
        self.wait_until("document.activeElement.matches('#token')");
        self.call("Input.insertText", json!({"text": token}));
        self.press("Enter");
    }

    #[track_caller]
    fn tab_to(&mut self, selector: &str) {
        self.locate(selector);
        let has_focus = format!("document.activeElement.matches({})", json!(selector));
        let mut step = || {
            self.eval(&has_focus) == true || {
                self.press("Tab");
                false
            }
        };
        assert!((0..100).any(|_| step()), "Tab does not reach {selector}");
    }

    /// Goes to an element with Tab, and presses `keys` there.
    #[track_caller]
    pub fn press_on(&mut self, selector: &str, keys: &str) {
        self.tab_to(selector);
        self.press(keys);
    }

    /// Presses keys, named as in a `KeyboardEvent` with spaces between.
    pub fn press(&mut self, keys: &str) {
        self.press_at(SystemTime::now() + TIME_TO_LOOK, keys);
    }

    pub fn press_at(&mut self, time: SystemTime, keys: &str) {
        for key in keys.split(' ') {
            let (key, text, code) = match key {
                "Space" => (" ", " ", 32),
                "Enter" => (key, "\r", 13),
                "Tab" => (key, "", 9),
                "Escape" => (key, "", 27),
                _ => (key, if key.len() == 1 { key } else { "" }, 0),
            };
            for (kind, text) in [("keyDown", text), ("keyUp", "")] {
                let event = json!({"type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "timestamp": seconds(time)});
                self.call("Input.dispatchKeyEvent", event);
            }
        }
    }

    #[track_caller]
    pub fn assert_fits_its_width(&mut self) {
        let (width, _) = self.size;
        assert!(
            self.eval("document.documentElement.scrollWidth").as_u64().unwrap() <= width.into()
        );
    }
}

fn seconds(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs_f64()
}
