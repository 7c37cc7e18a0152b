//! Opens a page in headless Chromium.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::Output;

const FLAGS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// Runs `script`, the body of a function, once `page` has loaded, and gives what it returns.
///
/// Gives `None` on a machine with no Chromium, except in CI, where that is a failure.
pub fn evaluate(page: &Path, width: u32, script: &str) -> Option<Value> {
    let profile = tempfile::tempdir().unwrap();
    let mut command = chromium(profile.path(), width)?;
    let runner = format!(
        "<script>addEventListener('load', () => {{
           let answer;
           try {{ answer = (() => {{ {script} }})(); }} catch (error) {{ answer = String(error); }}
           document.body.dataset.answer = encodeURIComponent(JSON.stringify(answer));
         }})</script>"
    );
    let driven = page.with_extension("driven.html");
    fs::write(&driven, fs::read_to_string(page).unwrap() + &runner).unwrap();

    let dom = Output::of(command.arg("--dump-dom").arg(&driven)).succeeded();
    let (_, rest) = dom.stdout.split_once(" data-answer=\"").unwrap();
    let encoded = rest.split('"').next().unwrap();
    let (answer, _) = url::form_urlencoded::parse(encoded.as_bytes())
        .next()
        .unwrap();
    Some(serde_json::from_str(&answer).unwrap())
}

/// A tab that is driven as a person would drive it: with keys, clicks, reloads and Back.
///
/// It speaks Chromium's debugging protocol over a pipe to a browser of its own.
pub struct Tab {
    browser: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    sent: u32,
    _profile: TempDir,
}

impl Tab {
    /// `None` as for `evaluate`.
    pub fn new(width: u32) -> Option<Self> {
        let profile = tempfile::tempdir().unwrap();
        let chromium = chromium(profile.path(), width)?;
        // Chromium reads commands from descriptor 3, and replies on 4.
        let mut browser = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null"#, "sh"])
            .arg(chromium.get_program())
            .args(chromium.get_args())
            .arg("--remote-debugging-pipe")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut tab = Self {
            replies: BufReader::new(browser.stdout.take().unwrap()),
            browser,
            session: None,
            sent: 0,
            _profile: profile,
        };
        tab.send(
            "Browser.grantPermissions",
            &json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}),
        );
        let target = tab.send("Target.createTarget", &json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        tab.session = Some(tab.send("Target.attachToTarget", &attach)["sessionId"].take());
        tab.send("Page.enable", &json!({}));
        tab.send(
            "Emulation.setFocusEmulationEnabled",
            &json!({"enabled": true}),
        );
        // A window cannot be as narrow as a phone.
        let screen =
            json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        tab.send("Emulation.setDeviceMetricsOverride", &screen);
        Some(tab)
    }

    /// Loads `page`, whose address ends in `fragment`.
    pub fn open(&mut self, page: &Path, fragment: &str) {
        let address = url::Url::from_file_path(page).unwrap();
        self.load(
            "Page.navigate",
            &json!({"url": format!("{address}{fragment}")}),
        );
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", &json!({}));
    }

    /// Runs `script`, which changes the address's fragment, and waits until the page has heard of it.
    pub fn navigate(&mut self, script: &str) {
        self.value(&format!(
            "new Promise((done, fail) => {{
               addEventListener('hashchange', () => done(true), {{ once: true }});
               setTimeout(fail, 60000, 'the address did not change');
               {script};
             }})"
        ));
    }

    /// Clicks the middle of the first element that `selector` matches.
    pub fn click(&mut self, selector: &str) {
        let place = self.value(&format!(
            "{{ const target = document.querySelector({selector:?});
                target.scrollIntoView({{ block: 'center' }});
                const box = target.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": 1});
            self.send("Input.dispatchMouseEvent", &event);
        }
        self.settle();
    }

    /// One key at a time. `\r` is Enter.
    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = if key == '\r' { 13 } else { 0 };
            let event = json!({"type": "keyDown", "text": key, "windowsVirtualKeyCode": code});
            self.send("Input.dispatchKeyEvent", &event);
        }
        self.settle();
    }

    /// Of a JavaScript expression, which is awaited if it is a promise.
    #[track_caller]
    pub fn value(&mut self, expression: &str) -> Value {
        let request =
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut reply = self.send("Runtime.evaluate", &request);
        assert!(
            reply["exceptionDetails"].is_null(),
            "{expression}: {reply:#}"
        );
        reply["result"]["value"].take()
    }

    /// Lets the events run that an input has queued, such as `toggle`.
    fn settle(&mut self) {
        self.value("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    }

    fn load(&mut self, method: &str, parameters: &Value) {
        self.write(method, parameters);
        while self.read()["method"] != "Page.loadEventFired" {}
        self.settle();
    }

    fn send(&mut self, method: &str, parameters: &Value) -> Value {
        self.write(method, parameters);
        loop {
            let mut reply = self.read();
            if reply["id"] == self.sent {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
        }
    }

    fn write(&mut self, method: &str, parameters: &Value) {
        self.sent += 1;
        let mut message = json!({"id": self.sent, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        let pipe = self.browser.stdin.as_mut().unwrap();
        pipe.write_all(format!("{message}\0").as_bytes()).unwrap();
    }

    fn read(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert_eq!(message.pop(), Some(0), "Chromium has ended");
        serde_json::from_slice(&message).unwrap()
    }
}

impl Drop for Tab {
    /// Chromium quits when its pipe is closed, which `wait` does first.
    fn drop(&mut self) {
        drop(self.browser.wait());
    }
}

fn chromium(profile: &Path, width: u32) -> Option<Command> {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let Some(browser) = names.iter().find_map(|name| which::which(name).ok()) else {
        assert!(std::env::var_os("CI").is_none(), "CI must install Chromium");
        eprintln!("skipped: install Chromium to test the pages in a browser");
        return None;
    };
    let mut command = Command::new(browser);
    command
        .args(FLAGS)
        .arg(format!("--window-size={width},900"));
    command.arg(format!("--user-data-dir={}", profile.display()));
    // SAFETY: a plain query. Chromium will not start as root with its own sandbox on.
    if unsafe { libc::geteuid() } == 0 {
        command.arg("--no-sandbox");
    }
    Some(command)
}
