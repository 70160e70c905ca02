//! Just enough of WebDriver to drive a page in headless Chromium.

use std::io::{BufRead, BufReader, Write, stderr};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Codes of keys, from the WebDriver specification.
pub const TAB: char = '\u{e004}';
pub const END: char = '\u{e010}';
pub const HOME: char = '\u{e011}';
pub const LEFT: char = '\u{e012}';
pub const RIGHT: char = '\u{e014}';

pub struct Browser {
    driver: Child,
    /// The address of the session.
    url: String,
    folder: TempDir,
}

impl Browser {
    /// `None`, with a notice, where chromedriver is not installed.
    pub fn start() -> Option<Self> {
        let mut command = Command::new("chromedriver");
        let Ok(driver) = command.arg("--port=0").stdout(Stdio::piped()).spawn() else {
            assert!(std::env::var_os("CSP_REQUIRE_TOOLS").is_none(), "chromedriver is missing");
            // Unlike `eprintln!`, this is shown for a test that passes.
            stderr().write_all(b"LEFT OUT: the trace page's tests need chromedriver\n").unwrap();
            return None;
        };
        let mut browser = Self { driver, url: String::new(), folder: TempDir::new().unwrap() };
        let port = BufReader::new(browser.driver.stdout.as_mut().unwrap())
            .lines()
            .find_map(|line| {
                line.ok()?.split_once("successfully on port ").map(|it| it.1.replace('.', ""))
            })
            .expect("chromedriver to tell its port");
        browser.url = format!("http://127.0.0.1:{port}/session");

        let mut arguments = vec![
            "--headless",
            "--window-size=1200,900",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ];
        // Chromium does not start as root otherwise.
        if Command::new("id").arg("-u").output().is_ok_and(|it| it.stdout == b"0\n") {
            arguments.push("--no-sandbox");
        }
        let wishes = json!({"goog:chromeOptions": {"args": arguments}, "goog:loggingPrefs": {"browser": "ALL"}});
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wishes}}));
        browser.url = format!("{}/{}", browser.url, session["sessionId"].as_str().unwrap());
        Some(browser)
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let request = minreq::post(format!("{}{path}", self.url)).with_body(body.to_string());
        let response = request.with_timeout(120).send().unwrap();
        let mut reply: Value = serde_json::from_slice(response.as_bytes()).unwrap();
        assert_eq!(response.status_code, 200, "{path} {body}: {}", reply["value"]["message"]);
        reply["value"].take()
    }

    pub fn open(&self, html: &str) {
        let path = self.folder.path().join("page.html");
        std::fs::write(&path, html).unwrap();
        self.post("/url", json!({"url": format!("file://{}", path.display())}));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// The value of an expression, once the page has been drawn.
    pub fn evaluate(&self, expression: &str) -> Value {
        let script = format!(
            "const frame = () => new Promise(requestAnimationFrame);
             return frame().then(frame).then(frame).then(() => {expression});"
        );
        self.post("/execute/sync", json!({"script": script, "args": []}))
    }

    /// The text of each element that a selector matches.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({selector:?})].map(it => it.textContent)");
        serde_json::from_value(self.evaluate(&all)).unwrap()
    }

    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).concat()
    }

    /// Clicks the middle of an element with the mouse.
    pub fn click(&self, selector: &str) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/click"), json!({}));
    }

    pub fn press(&self, keys: &[char]) {
        let stroke = |key| ["keyDown", "keyUp"].map(|half| json!({"type": half, "value": key}));
        let actions: Vec<_> = keys.iter().flat_map(stroke).collect();
        self.post(
            "/actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}),
        );
    }

    /// Where an element's middle is on the screen.
    pub fn middle_of(&self, selector: &str) -> [i64; 2] {
        let middle = format!(
            "(it => [it.x + it.width / 2, it.y + it.height / 2].map(Math.round))
                (document.querySelector({selector:?}).getBoundingClientRect())"
        );
        serde_json::from_value(self.evaluate(&middle)).unwrap()
    }

    /// Touches one place on the screen so many times, whatever is there.
    pub fn tap(&self, [x, y]: [i64; 2], times: usize) {
        for _ in 0..times {
            for (half, points) in
                [("touchStart", json!([{"x": x, "y": y}])), ("touchEnd", json!([]))]
            {
                self.devtools(
                    "Input.dispatchTouchEvent",
                    json!({"type": half, "touchPoints": points}),
                );
            }
        }
    }

    /// From now on the screen is a phone's, less the room that its browser takes.
    pub fn become_phone(&self) {
        let screen = json!({"width": 390, "height": 664, "deviceScaleFactor": 1, "mobile": true});
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        self.devtools("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
    }

    fn devtools(&self, command: &str, params: Value) {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": params}));
    }

    pub fn prefer(&self, scheme: &str) {
        let params = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        self.devtools("Emulation.setEmulatedMedia", params);
    }

    /// What has reached the console since the last call: errors, and anything the page was refused.
    pub fn console(&self) -> Value {
        self.post("/se/log", json!({"type": "browser"}))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Ending the session closes Chromium. Failures here would only hide the test's own.
        let _ = minreq::delete(&self.url).with_timeout(30).send();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
